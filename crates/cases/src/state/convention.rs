//! When a target's FEN has an en passant square. Correct libraries keep to one of three ways.

use raydiff_board::Position;

use super::{line::Line, rules::EnPassant};

/// A double push with no pawn beside it, and one beside a pawn that is pinned.
const TELLING_LINES: [&str; 2] =
    ["4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 moves e2e4", "3k4/8/8/8/3p4/8/4P3/3RK3 w - - 0 1 moves e2e4"];

/// When the square is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// After every double push.
    Always,
    /// Where a pawn stands ready to take.
    WithTaker,
    /// Where a pawn may take.
    WhenLegal,
}

impl Convention {
    /// The two lines whose FENs tell a target's convention.
    pub fn telling_lines(chess960: bool) -> [Line; 2] {
        TELLING_LINES.map(|text| {
            let line: Line = text.parse().expect("these lines are well formed");
            Line { start: Position { chess960, ..line.start }, ..line }
        })
    }

    /// The convention of a target that does, or does not, write a square after each of those.
    pub fn seen(writes_without_taker: bool, writes_when_pinned: bool) -> Self {
        match (writes_without_taker, writes_when_pinned) {
            (true, _) => Self::Always,
            (false, true) => Self::WithTaker,
            (false, false) => Self::WhenLegal,
        }
    }

    /// Whether it writes a square of this use.
    pub fn writes(self, en_passant: EnPassant) -> bool {
        let least = match self {
            Self::Always => EnPassant::NoTaker,
            Self::WithTaker => EnPassant::Illegal,
            Self::WhenLegal => EnPassant::Legal,
        };
        en_passant >= least
    }

    /// The end of "it writes the en passant square".
    pub fn words(self) -> &'static str {
        match self {
            Self::Always => "after every double step",
            Self::WithTaker => "where a pawn stands ready to take, legally or not",
            Self::WhenLegal => "only where a pawn can legally take",
        }
    }
}
