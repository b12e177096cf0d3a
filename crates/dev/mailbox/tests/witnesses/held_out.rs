//! Test positions that expose the held-out half of the planted bugs.

use raydiff_mailbox::Bug;

use crate::Witness;

/// One witness for each bug, in the order of their names.
pub const WITNESSES: [Witness; 20] = [
    (Bug::BlackKingDropsOtherRight, "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1", "e8e7", 1),
    (Bug::UnmakeLongCastleLeavesRook, "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "", 2),
    (Bug::PinMissedOnOneDiagonal, "4k3/8/8/b7/8/8/3N4/4K3 w - - 0 1", "", 1),
    (Bug::EnPassantOutlivesPieceMoves, "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d7d5 e1e2 e8e7", 1),
    (Bug::LongCastleJumpsPiece, "4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1", "", 1),
    (Bug::RayPassesCapture, "4k3/8/8/8/p7/8/8/R3K3 w - - 0 1", "", 1),
    (Bug::RayOneShort, "8/8/4k3/8/8/8/8/R3K3 w - - 0 1", "", 1),
    (Bug::ScanSkipsLastSquare, "4k2r/8/8/8/8/8/8/4K3 b - - 0 1", "", 1),
    (Bug::CastlingLeavesKingSquare, "k5r1/7p/8/8/8/8/6P1/4K2R w K - 0 1", "e1g1 g8e8", 1),
    (Bug::PerftCountsGameOver, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "", 2),
    (Bug::CornerToCornerDropsOneRight, "r3k2r/8/8/8/8/8/8/B3K3 w kq - 0 1", "a1h8", 1),
    (Bug::PawnCaptureEdgeGuard, "4k3/8/8/p7/1P6/8/8/4K3 w - - 0 1", "", 1),
    (Bug::PromotedPieceAlwaysWhite, "4k3/8/8/8/8/8/p7/4K3 b - - 0 1", "a2a1q", 1),
    (Bug::BlackPawnsAttackBackwards, "4k3/8/8/8/8/4p3/8/4K3 w - - 0 1", "", 1),
    (Bug::CapturedRookKeepsRight, "4k2r/8/8/8/8/8/1B6/4K3 w k - 0 1", "b2h8", 1),
    (Bug::ParserEnPassantNeedsVictim, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", 1),
    (Bug::CastlesOutOfCheck, "k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "", 1),
    (Bug::CaptureDoesNotPromote, "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1", "", 1),
    (Bug::ParserKnightLetter, "8/P7/7k/8/8/8/8/4K3 w - - 0 1", "a7a8n h6h5", 1),
    (Bug::KingAttackMissed, "8/8/8/8/8/4k3/8/4K3 w - - 0 1", "", 1),
];
