//! The format of one engine's perft output.

use super::{label::Label, line::LineStyle};

/// Where the divide lines and the total of an answer are, and where it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// How each line is read.
    pub style: LineStyle,
    /// Whether the engine prints a divide that raydiff can read.
    pub has_rows: bool,
    /// Whether each divide line at depth 1 has the count 1. A count of 0 then marks a move that the
    /// engine found illegal.
    pub counts_rows_at_depth_one: bool,
    /// Where the total is, if the engine prints a total that raydiff can read.
    pub total: Option<TotalPlace>,
    /// What marks the end of an answer.
    pub end: End,
    /// The first words, in the form of `shape_of`, of the other lines that the engine prints with
    /// an answer.
    pub remarks: Vec<String>,
}

/// Which number of an answer is its total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TotalPlace {
    /// The words around the total.
    pub label: Label,
    /// How many numbers with the same label come before the total. For example, a bare time looks
    /// like a bare count.
    pub lookalikes_before: usize,
    /// How many numbers with the same label come after the total.
    pub lookalikes_after: usize,
    /// Whether the totals of all lower depths are printed first.
    pub follows_lower_depths: bool,
}

impl TotalPlace {
    /// Returns the total's index among the numbers with its label.
    pub fn index(&self, depth: u32) -> usize {
        if self.follows_lower_depths {
            return self.lookalikes_before + depth as usize - 1;
        }
        self.lookalikes_before
    }

    /// Returns how many numbers have the total's label in a whole answer.
    pub fn occurrences(&self, depth: u32) -> usize {
        self.index(depth) + 1 + self.lookalikes_after
    }
}

/// What marks the end of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// The last number with the total's label.
    Total,
    /// A line that starts with this word (in the form of `shape_of`), such as `time`.
    Line(String),
    /// No marker. The engine is asked whether it is ready, if its protocol allows that.
    Silence,
    /// The end of the engine's output.
    Exit,
    /// The end of the engine's output, and the total is on the first line after a blank one, as in
    /// perftree.
    ExitAsPerftree,
}
