//! Orders cases by how simple they are, and by how likely an engine is to accept them.

use raydiff_board::Role;
use raydiff_cases::legal::{case::LegalCase, compare::features::features};

use super::shorten::lookalike_plies;

/// How complex a case is. The fields are compared in order, so the first matters most.
///
/// Every step that is accepted makes this smaller, so shrinking ends.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Complexity {
    depth: u32,
    pieces: u32,
    moves: usize,
    /// The number of played moves that have the squares of a special move. A report names such
    /// moves.
    lookalikes: usize,
    /// Castling rights, and the en passant square.
    rights: u32,
    named_features: usize,
    /// A pawn weighs least, then a knight, a bishop, a rook and a queen.
    weight_of_pieces: u32,
    halfmove: u16,
    fullmove: u16,
}

impl Complexity {
    pub(super) fn of(case: &LegalCase) -> Self {
        let start = &case.start;
        let weight = |role: Role| role as u32 * start.board.role(role).len();
        Self {
            depth: case.depth,
            pieces: start.board.occupied().len(),
            moves: case.moves.len(),
            lookalikes: lookalike_plies(case).len(),
            rights: start.castling.len() + u32::from(start.en_passant.is_some()),
            named_features: features(case).named_count(),
            weight_of_pieces: Role::ALL.into_iter().map(weight).sum(),
            halfmove: start.halfmove,
            fullmove: start.fullmove,
        }
    }
}

/// How much reason an engine has to refuse a case's FEN. No shrink step may increase this.
///
/// Only a user's own case can start as anything but `Strict`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Oddness {
    /// Every correct engine must accept it.
    Strict,
    /// No game reaches it, but no engine can tell.
    Harmless,
    /// A correct engine may refuse it.
    Refusable,
}

impl Oddness {
    pub(super) fn of(case: &LegalCase) -> Self {
        if case.strict().is_ok() {
            return Self::Strict;
        }
        if raydiff_naive::harmless(&case.start).is_ok() {
            return Self::Harmless;
        }
        Self::Refusable
    }
}
