//! The list of planted bugs.

/// A planted bug: one mistake in one function. Any set of them can be on together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bug {
    /// Planted in the attack test.
    AttackPassesOwnPieces,
    /// Planted in making a move.
    BlackEnPassantVictimSquare,
    /// Planted in castling.
    BlackKingDropsOtherRight,
    /// Planted in the attack test.
    BlackPawnsAttackBackwards,
    /// Planted in pawn moves.
    CaptureDoesNotPromote,
    /// Planted in making a move.
    CapturedRookKeepsRight,
    /// Planted in castling.
    CastlesOutOfCheck,
    /// Planted in castling.
    CastlesThroughAttack,
    /// Planted in making a move.
    CastlingLeavesKingSquare,
    /// Planted in castling.
    CornerToCornerDropsOneRight,
    /// Planted in pawn moves.
    DoublePushJumps,
    /// Planted in pawn moves.
    EnPassantOneCapturer,
    /// Planted in making a move.
    EnPassantOutlivesPieceMoves,
    /// Planted in the FEN reader.
    FenBlackRightsSwapped,
    /// Planted in the FEN reader.
    FenDashKeepsRights,
    /// Planted in the FEN reader.
    FenEnPassantRankFixed,
    /// Planted in the legality test.
    FilterSkipsAfterRemoval,
    /// Planted in the attack test.
    KingAttackMissed,
    /// Planted in move generation.
    KingCannotCapture,
    /// Planted in the legality test.
    KingShieldsItself,
    /// Planted in move generation.
    KnightJumpSignLost,
    /// Planted in castling.
    LongCastleJumpsPiece,
    /// Planted in castling.
    LongCastleTooCareful,
    /// Planted in pawn moves.
    NoBishopPromotion,
    /// Planted in the move parser.
    ParserCastlesAnyPiece,
    /// Planted in the move parser.
    ParserEnPassantNeedsVictim,
    /// Planted in the move parser.
    ParserKnightLetter,
    /// Planted in pawn moves.
    PawnCaptureEdgeGuard,
    /// Planted in perft.
    PerftCountsGameOver,
    /// Planted in perft.
    PerftStopsAtFiftyMoves,
    /// Planted in the legality test.
    PinMissedOnOneDiagonal,
    /// Planted in making a move.
    PromotedPieceAlwaysWhite,
    /// Planted in the attack test.
    QueenDiagonalAttackMissed,
    /// Planted in move generation.
    RayOneShort,
    /// Planted in move generation.
    RayPassesCapture,
    /// Planted in move generation.
    ScanSkipsLastSquare,
    /// Planted in taking a move back.
    UnmakeEnPassantOnTarget,
    /// Planted in taking a move back.
    UnmakeKeepsPromotedPiece,
    /// Planted in taking a move back.
    UnmakeLongCastleLeavesRook,
    /// Planted in taking a move back.
    UnmakeLosesCapturedRight,
}
