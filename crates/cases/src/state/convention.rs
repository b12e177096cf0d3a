//! When a target writes an en passant square in its FEN. Correct libraries use one of three rules.

use raydiff_board::Position;

use super::{line::Line, rules::EnPassant};

/// Two test lines: a double push with no enemy pawn beside it, and one beside a pinned pawn.
const TELLING_LINES: [&str; 2] =
    ["4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 moves e2e4", "3k4/8/8/8/3p4/8/4P3/3RK3 w - - 0 1 moves e2e4"];

/// When the square is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// After every double push.
    Always,
    /// Only if an enemy pawn stands beside the pushed pawn.
    WithTaker,
    /// Only if an en passant capture is legal.
    WhenLegal,
}

impl Convention {
    /// Returns the two lines whose FENs reveal a target's convention.
    pub fn telling_lines(chess960: bool) -> [Line; 2] {
        TELLING_LINES.map(|text| {
            let line: Line = text.parse().expect("these lines are well formed");
            Line { start: Position { chess960, ..line.start }, ..line }
        })
    }

    /// Infers the convention from whether the target writes a square after each of the two test
    /// lines.
    pub fn seen(writes_without_taker: bool, writes_when_pinned: bool) -> Self {
        match (writes_without_taker, writes_when_pinned) {
            (true, _) => Self::Always,
            (false, true) => Self::WithTaker,
            (false, false) => Self::WhenLegal,
        }
    }

    /// Whether this convention writes an en passant square of this kind.
    pub fn writes(self, en_passant: EnPassant) -> bool {
        let least = match self {
            Self::Always => EnPassant::NoTaker,
            Self::WithTaker => EnPassant::Illegal,
            Self::WhenLegal => EnPassant::Legal,
        };
        en_passant >= least
    }

    /// Returns the text that completes "it writes the en passant square ...".
    pub fn words(self) -> &'static str {
        match self {
            Self::Always => "after every double step",
            Self::WithTaker => "where a pawn stands ready to take, legally or not",
            Self::WhenLegal => "only where a pawn can legally take",
        }
    }
}
