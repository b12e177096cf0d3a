//! All that an engine printed for one easy case, while its layout is unknown.

use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{oracle::Oracle, text::parse_count, traits::Judge};

use super::{
    layout::Layout,
    line::{EngineLine, read_engine_line},
    notation::Notation,
    reading::Reading,
    row::WrittenMove,
};

/// One line that looks like a row may be a remark about a move.
const LEAST_ROWS: usize = 2;

/// A case, and what was printed for it.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// What was asked.
    pub case: LegalCase,
    /// The right answer.
    pub right: Perft,
    /// The whole lines, without the replies to whether it is ready.
    pub lines: Vec<String>,
    /// What followed the last line break.
    pub unfinished_line: String,
    /// Whether the output ended there, because the program did.
    pub has_ended: bool,
    /// Whether the program was run for this case alone, and meant to end.
    pub runs_to_exit: bool,
    /// Whether a line was sent after the case whose reply, if any, is among the lines.
    pub may_have_reply_to_nudge: bool,
}

impl Transcript {
    /// One with no output yet.
    pub fn new(case: LegalCase) -> Self {
        let right = case.right(Oracle::Fast);
        Self {
            case,
            right,
            lines: Vec::new(),
            unfinished_line: String::new(),
            has_ended: false,
            runs_to_exit: false,
            may_have_reply_to_nudge: false,
        }
    }

    /// All of its lines, read by a layout.
    pub fn reading<'a>(&'a self, layout: &'a Layout) -> Reading<'a> {
        let mut reading = Reading::new(layout, &self.case);
        for line in &self.lines {
            reading.add(line);
        }
        reading
    }

    /// What it means by a layout.
    pub fn perft(&self, layout: &Layout) -> Option<Perft> {
        self.reading(layout).perft(Notation::default())
    }

    /// Whether it is the right answer, by a layout.
    pub fn is_right(&self, layout: &Layout) -> bool {
        self.perft(layout).is_some_and(|perft| perft.agrees(&self.right))
    }

    /// Whether the right count is in it.
    pub fn has_right_count(&self) -> bool {
        self.glance().has_count(self.right.total)
    }

    /// Whether it has the right count, or rows of which most are legal moves.
    pub fn seems_to_count(&self) -> bool {
        let glance = self.glance();
        let is_legal =
            |mv: &&WrittenMove| matches!(mv, WrittenMove::Squares(mv) if self.right.lists(*mv));
        let legal_rows = glance.moves.iter().filter(is_legal).count();
        glance.has_count(self.right.total)
            || (glance.has_rows() && legal_rows * 2 > glance.moves.len())
    }

    /// What can be seen in it without a layout.
    pub fn glance(&self) -> Glance {
        Glance::at(self.lines.iter().map(String::as_str))
    }
}

/// The rows and numbers in some output.
#[derive(Default)]
pub struct Glance {
    moves: Vec<WrittenMove>,
    leaves: u64,
    numbers: Vec<u64>,
    /// Whether a line reports on a search.
    pub has_search_report: bool,
    has_best_move: bool,
}

impl Glance {
    /// A glance at these lines.
    pub fn at<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut glance = Self::default();
        for line in lines {
            glance.add(line);
        }
        glance
    }

    /// Takes in one more line.
    pub fn add(&mut self, line: &str) {
        match read_engine_line(line) {
            EngineLine::Row(row) => {
                self.moves.push(row.mv);
                self.leaves = self.leaves.saturating_add(row.leaves);
            }
            EngineLine::Words(words) => {
                self.numbers.extend(words.iter().filter_map(|word| parse_count(word)));
            }
            EngineLine::Searching => self.has_search_report = true,
            EngineLine::BestMove => self.has_best_move = true,
            EngineLine::Progress | EngineLine::Blank | EngineLine::Drawing => {}
        }
    }

    /// Whether a line comes from a search, or ends one.
    pub fn has_search(&self) -> bool {
        self.has_search_report || self.has_best_move
    }

    /// Whether it has a list of rows.
    pub fn has_rows(&self) -> bool {
        self.moves.len() >= LEAST_ROWS
    }

    /// Whether it has a number outside the rows that is greater than this.
    pub fn has_number_above(&self, limit: u64) -> bool {
        self.numbers.iter().any(|&number| number > limit)
    }

    /// Whether this count stands outside the rows.
    pub fn has_number(&self, count: u64) -> bool {
        self.numbers.contains(&count)
    }

    /// Whether it has this count, as a number or as the sum of its rows.
    pub fn has_count(&self, count: u64) -> bool {
        self.has_number(count) || (self.has_rows() && self.leaves == count)
    }

    /// Whether it has rows, and their sum as a number of its own.
    pub fn has_sum_of_rows(&self) -> bool {
        self.has_rows() && self.has_number(self.leaves)
    }
}
