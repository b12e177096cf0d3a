//! What targets say, or do in place of saying it.

use raydiff_board::{Bitboard, Move, Square};
use serde::{Deserialize, Serialize};

/// A slider's list of moves, without its order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveSet {
    /// Where the moves go.
    pub squares: Bitboard,
    /// The squares that were listed more than once.
    pub repeated: Bitboard,
    /// Moves from another square, and promotions.
    pub strays: Vec<Move>,
}

impl MoveSet {
    /// Each of these squares once.
    #[inline]
    pub fn of(squares: Bitboard) -> Self {
        Self { squares, ..Self::default() }
    }

    /// Adds a move of the slider.
    #[inline]
    pub fn add(&mut self, to: Square) {
        self.repeated |= self.squares & to.bit();
        self.squares |= to.bit();
    }

    /// What a list of moves says about the slider on `from`.
    pub fn from_moves(from: Square, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut set = Self::default();
        for mv in moves {
            if mv == Move::new(from, mv.to) { set.add(mv.to) } else { set.strays.push(mv) }
        }
        set
    }
}

/// A perft result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Perft {
    /// The number of leaves.
    pub total: u64,
    /// The leaves under each move, sorted, unless the target gives totals only.
    pub rows: Option<Vec<(Move, u64)>>,
}

impl Perft {
    /// A result move by move.
    pub fn divided(rows: impl IntoIterator<Item = (Move, u64)>) -> Self {
        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_unstable();
        let total = rows.iter().fold(0, |sum: u64, row| sum.saturating_add(row.1));
        Self { total, rows: Some(rows) }
    }

    /// The moves of its rows.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.rows.iter().flatten().map(|row| row.0)
    }

    /// The leaves under a move, if it has a row.
    pub fn under(&self, mv: Move) -> Option<u64> {
        self.rows.as_ref()?.iter().find(|row| row.0 == mv).map(|row| row.1)
    }

    /// Whether it says nothing that `right` does not.
    pub fn agrees(&self, right: &Self) -> bool {
        self.total == right.total && (self.rows.is_none() || self.rows == right.rows)
    }
}

/// How a target went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It gave a wrong answer.
    Mismatch,
    /// It panicked or exited.
    Crash,
    /// It did not answer in time.
    Timeout,
    /// It printed what is no answer.
    Garbled,
    /// It was wrong once, and right when asked again in a fresh process.
    Flaky,
}

/// A crash, a hang or garbage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Which of them.
    pub kind: Kind,
    /// What happened, as the end of a sentence that starts "The target".
    pub what: String,
    /// The end of its standard error.
    pub stderr: String,
}

impl Failure {
    /// A failure with nothing on standard error.
    pub fn new(kind: Kind, what: impl Into<String>) -> Self {
        Self { kind, what: what.into(), stderr: String::new() }
    }

    /// What happened, and the last lines of standard error under it.
    pub fn described(&self) -> String {
        match self.last_words() {
            words if words.is_empty() => self.what.clone(),
            words => format!("{}, after printing:\n{words}", self.what),
        }
    }

    /// The last lines of standard error, safe to print.
    pub fn last_words(&self) -> String {
        let lines: Vec<_> = self.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(12)..].iter();
        // The bar keeps a line of theirs from passing for one of ours, or for a command to CI.
        crate::text::printable_lines(&crate::text::join(last.map(|line| format!("| {line}")), "\n"))
    }
}

/// What came of one question at any level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// At either slider level.
    Squares(MoveSet),
    /// At the `legal` level.
    Perft(Perft),
    /// No answer.
    Failed(Failure),
}

impl Answer {
    /// The squares, if it is that kind of answer.
    pub fn squares(&self) -> Option<&MoveSet> {
        if let Self::Squares(set) = self { Some(set) } else { None }
    }

    /// The perft result, if it is that kind of answer.
    pub fn perft(&self) -> Option<&Perft> {
        if let Self::Perft(perft) = self { Some(perft) } else { None }
    }

    /// The failure, if it is one.
    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    /// Whether it is as good as `right`.
    pub fn agrees(&self, right: &Self) -> bool {
        match (self, right) {
            (Self::Perft(got), Self::Perft(right)) => got.agrees(right),
            _ => self == right,
        }
    }
}
