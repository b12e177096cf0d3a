//! Test positions that expose the tuning half of the planted bugs.

use raydiff_mailbox::Bug;

use crate::Witness;

/// One witness for each bug, in the order of their names.
pub const WITNESSES: [Witness; 20] = [
    (Bug::KnightJumpSignLost, "4k3/8/8/8/N7/8/8/4K3 w - - 0 1", "", 1),
    (Bug::CastlesThroughAttack, "k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "", 1),
    (Bug::FilterSkipsAfterRemoval, "3rk3/8/8/8/8/8/8/4K3 w - - 0 1", "", 1),
    (Bug::ParserCastlesAnyPiece, "k7/8/8/8/8/8/4K3/4R2N w - - 0 1", "e1g1 a8b8", 1),
    (Bug::FenBlackRightsSwapped, "r3k1nr/8/8/8/8/8/8/4K3 b q - 0 1", "", 1),
    (Bug::KingCannotCapture, "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", "", 1),
    (Bug::FenDashKeepsRights, "4k3/8/8/8/8/8/8/4K2R w - - 0 1", "", 1),
    (Bug::UnmakeEnPassantOnTarget, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "", 2),
    (Bug::DoublePushJumps, "4k3/8/8/8/8/n7/P7/4K3 w - - 0 1", "", 1),
    (Bug::EnPassantOneCapturer, "4k3/8/8/2PpP3/8/8/8/4K3 w - d6 0 1", "", 1),
    (Bug::BlackEnPassantVictimSquare, "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1", "d4e3", 1),
    (Bug::KingShieldsItself, "k3r3/8/8/8/4K3/8/8/8 w - - 0 1", "", 1),
    (Bug::NoBishopPromotion, "4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "", 1),
    (Bug::AttackPassesOwnPieces, "3rk3/3p4/8/8/8/8/8/4K3 w - - 0 1", "", 1),
    (Bug::PerftStopsAtFiftyMoves, "4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "", 2),
    (Bug::UnmakeKeepsPromotedPiece, "8/P7/7k/8/8/8/8/4K3 w - - 0 1", "", 3),
    (Bug::LongCastleTooCareful, "1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "", 1),
    (Bug::FenEnPassantRankFixed, "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1", "", 1),
    (Bug::QueenDiagonalAttackMissed, "4k3/8/8/8/q7/8/8/4K3 w - - 0 1", "", 1),
    (Bug::UnmakeLosesCapturedRight, "4k2r/8/8/8/8/8/1B6/4K3 w k - 0 1", "", 2),
];
