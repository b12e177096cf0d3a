//! How one engine lays out a perft answer.

use super::{label::Label, line::LineStyle};

/// Where the rows and the total of an answer are, and where it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// How each line is read.
    pub style: LineStyle,
    /// Whether it prints a row for each move, in a way that is understood.
    pub has_rows: bool,
    /// Whether a row at depth 1 says 1. Then one that says 0 is of a move that it found illegal.
    pub counts_rows_at_depth_one: bool,
    /// Its total, if it prints one that is understood.
    pub total: Option<TotalPlace>,
    /// What marks the end.
    pub end: End,
    /// The shapes of the first words of the other lines that it prints with an answer.
    pub remarks: Vec<String>,
}

/// Which number of an answer is its total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TotalPlace {
    /// The words around it.
    pub label: Label,
    /// How many numbers with that label come before it: a bare time looks like a bare count.
    pub lookalikes_before: usize,
    /// How many come after it.
    pub lookalikes_after: usize,
    /// Whether the total of each lower depth comes before it too.
    pub follows_lower_depths: bool,
}

impl TotalPlace {
    /// Its index among the numbers that bear its label.
    pub fn index(&self, depth: u32) -> usize {
        if self.follows_lower_depths {
            return self.lookalikes_before + depth as usize - 1;
        }
        self.lookalikes_before
    }

    /// How many numbers bear its label in a whole answer.
    pub fn occurrences(&self, depth: u32) -> usize {
        self.index(depth) + 1 + self.lookalikes_after
    }
}

/// What marks the end of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// The last number with the total's label.
    Total,
    /// A line whose first word has this shape, such as `time`.
    Line(String),
    /// Nothing that the engine prints by itself. It is asked whether it is ready, if it can be.
    Silence,
    /// The end of its output.
    Exit,
    /// The end of its output, and the total is on the first line after a blank one, as in perftree.
    ExitAsPerftree,
}
