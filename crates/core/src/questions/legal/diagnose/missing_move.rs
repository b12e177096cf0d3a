//! What sets a missing move apart from other legal moves, in words. No target is asked.

use raydiff_board::{Move, Position, Role, Square};
use raydiff_naive::Game;

use crate::{
    diagnosis::Diagnosis,
    explanation::{Explanation, the_piece_on},
    geometry::{Castle, Event, attackers, checkers},
    questions::legal::wrong_move::WrongMove,
};

/// Why a move is legal, and what it is called to miss such a move.
pub(super) struct WhyLegal {
    diagnosis: Diagnosis,
    /// The end of a sentence that starts "e2e4 is legal:".
    reason: String,
    /// The checker, pinner or attacker that the reason names, if it names one.
    pub(super) attacker: Option<Square>,
}

impl WhyLegal {
    fn new(diagnosis: Diagnosis, reason: impl Into<String>) -> Self {
        Self { diagnosis, reason: reason.into(), attacker: None }
    }

    fn naming(attacker: Square, diagnosis: Diagnosis, reason: String) -> Self {
        Self { diagnosis, reason, attacker: Some(attacker) }
    }

    /// The explanation for a target that misses the move.
    pub(super) fn explanation(&self, mv: Move) -> Explanation {
        self.diagnosis.because(format!("{mv} is legal: {}.", self.reason))
    }
}

/// The rarest thing about a legal move, which is the likeliest cause for missing it.
pub(super) fn why_legal(position: &Position, mv: Move) -> WhyLegal {
    if let Some(rook) = Game::from(position).castling_rook(mv) {
        return castling(position, mv, rook);
    }
    let board = &position.board;
    let us = position.turn;
    let king = board.king(us).unwrap_or(mv.from);
    let checkers = checkers(board, us);
    if let Some(checker) = checkers.first()
        && mv.from != king
    {
        return evasion(position, mv, checker);
    }
    if let Some(pinner) = WrongMove::missing(*position, mv).pinners().first() {
        let mover = the_piece_on(board, mv.from);
        let pinning_piece = the_piece_on(board, pinner);
        let reason = format!("{mover} is pinned by {pinning_piece}, and stays on that line");
        return WhyLegal::naming(pinner, Diagnosis::PinnedMissing, reason);
    }
    unhindered(position, mv)
}

/// A move that answers a check, by a piece other than the king.
fn evasion(position: &Position, mv: Move, checker: Square) -> WhyLegal {
    let checking_piece = the_piece_on(&position.board, checker);
    if Event::of(position, mv) == Event::EnPassant {
        let reason = format!("it takes {checking_piece}, which gives check, en passant");
        return WhyLegal::naming(checker, Diagnosis::EnPassantNoEvasion, reason);
    }
    let mut reason = if checker == mv.to {
        format!("it captures {checking_piece}, which gives check")
    } else {
        format!("it blocks the check by {checking_piece}")
    };
    match Event::of(position, mv) {
        Event::Promotion(..) => reason += ", with a promotion",
        Event::DoubleStep => reason += ", with a double step",
        _ => {}
    }
    WhyLegal::naming(checker, Diagnosis::EvasionMissing, reason)
}

/// A move of the king, or one that no check and no pin bears on.
fn unhindered(position: &Position, mv: Move) -> WhyLegal {
    match Event::of(position, mv) {
        Event::EnPassant => WhyLegal::new(Diagnosis::EnPassantMissing, "it takes en passant"),
        Event::Promotion(Role::Queen, _) => {
            WhyLegal::new(Diagnosis::PromotionMissing, "it promotes")
        }
        Event::Promotion(role, _) => {
            WhyLegal::new(Diagnosis::UnderpromotionMissing, format!("it promotes to a {role}"))
        }
        Event::DoubleStep => {
            WhyLegal::new(Diagnosis::DoublePushMissing, "it is a double step over empty squares")
        }
        Event::Quiet(Role::Pawn) => {
            WhyLegal::new(Diagnosis::PawnPushMissing, "the square ahead of the pawn is empty")
        }
        Event::Capture(Role::Pawn) => {
            let victim = the_piece_on(&position.board, mv.to);
            WhyLegal::new(Diagnosis::PawnCaptureMissing, format!("the pawn captures {victim}"))
        }
        Event::Quiet(Role::King) | Event::Capture(Role::King) => {
            WhyLegal::new(Diagnosis::KingMissing, format!("nothing attacks {}", mv.to))
        }
        Event::Quiet(Role::Knight) | Event::Capture(Role::Knight) => {
            WhyLegal::new(Diagnosis::KnightMissing, "the knight is not pinned")
        }
        _ => {
            let slider = the_piece_on(&position.board, mv.from);
            let reason = format!("{slider} is not pinned, and its way is clear");
            WhyLegal::new(Diagnosis::SliderMissing, reason)
        }
    }
}

fn castling(position: &Position, mv: Move, rook: Square) -> WhyLegal {
    let board = &position.board;
    let us = position.turn;
    let castle = Castle::new(mv.from, rook);
    let off_the_kings_path = (castle.room | rook.bit()) & !castle.path;
    for square in off_the_kings_path {
        let Some(attacker) = attackers(board, square, !us, board.occupied()).first() else {
            continue;
        };
        // The enemy king cannot be shrunk away, so its attacks say nothing.
        if board.role(Role::King).has(attacker) {
            continue;
        }
        let piece = the_piece_on(board, attacker);
        let reason = format!("{piece} attacks {square}, but the king does not cross that square");
        return WhyLegal::naming(attacker, Diagnosis::CastlingHarmless, reason);
    }
    let reason = format!("{us} has the right, the way is empty and the king's path is safe");
    WhyLegal::new(Diagnosis::CastlingMissing, reason)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::questions::legal::{
        case::LegalCase,
        diagnose::planted::{case, uci},
    };

    fn explained(fen: &str, mv: &str) -> Explanation {
        why_legal(&case(fen).start, uci(mv)).explanation(uci(mv))
    }

    #[test]
    fn a_check_or_a_pin_counts_for_more_than_the_sort_of_move() {
        let blocks = explained("7k/8/8/8/K6r/8/3P4/8 w - - 0 1", "d2d4");
        assert_eq!(blocks.diagnosis, Diagnosis::EvasionMissing);
        assert_eq!(
            blocks.why,
            "d2d4 is legal: it blocks the check by the rook on h4, with a double step."
        );

        let pinned = explained("3r3k/8/8/8/8/8/3P4/3K4 w - - 0 1", "d2d4");
        assert_eq!(pinned.diagnosis, Diagnosis::PinnedMissing);

        let free = explained("7k/8/8/8/8/8/3P4/3K4 w - - 0 1", "d2d4");
        assert_eq!(free.diagnosis, Diagnosis::DoublePushMissing);
    }

    #[test]
    fn a_king_that_steps_out_of_check_blocks_nothing() {
        let explanation = explained("7k/8/8/8/K6r/8/8/8 w - - 0 1", "a4a3");
        assert_eq!(explanation.diagnosis, Diagnosis::KingMissing);
    }

    #[test]
    fn an_attack_beside_the_castling_path_is_blamed_unless_it_is_the_kings() {
        let by_rook = explained("1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1");
        assert_eq!(by_rook.diagnosis, Diagnosis::CastlingHarmless);

        // In Chess960 the enemy king can attack the rook's path and leave castling legal.
        let near_king = LegalCase::parse("8/8/8/8/8/8/4k3/RK6 w A - 0 1", true, 1).unwrap();
        let by_king = why_legal(&near_king.start, uci("b1a1"));
        assert_eq!(by_king.diagnosis, Diagnosis::CastlingMissing);
    }
}
