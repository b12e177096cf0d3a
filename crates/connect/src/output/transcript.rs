//! All that an engine printed for one simple test case, while its output format (layout) is
//! unknown.

use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{oracle::Oracle, text::parse_count, traits::Judge};

use super::{
    layout::Layout,
    line::{EngineLine, read_engine_line},
    notation::Notation,
    reading::Reading,
    row::WrittenMove,
};

/// The fewest divide lines that count as a divide. A single line may be only a remark about a move.
const LEAST_ROWS: usize = 2;

/// A case, and what was printed for it.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// What was asked.
    pub case: LegalCase,
    /// The correct answer.
    pub right: Perft,
    /// The complete lines, without ready replies such as `readyok`.
    pub lines: Vec<String>,
    /// What followed the last line break.
    pub unfinished_line: String,
    /// Whether the output ended because the program exited.
    pub has_ended: bool,
    /// Whether the program was run for this case alone, and was expected to exit.
    pub runs_to_exit: bool,
    /// Whether the lines may include a reply to a nudge: a line sent after the case to make the
    /// engine flush.
    pub may_have_reply_to_nudge: bool,
}

impl Transcript {
    /// Creates a transcript with no output yet.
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

    /// Reads all the lines with a layout.
    pub fn reading<'a>(&'a self, layout: &'a Layout) -> Reading<'a> {
        let mut reading = Reading::new(layout, &self.case);
        for line in &self.lines {
            reading.add(line);
        }
        reading
    }

    /// Parses the output with a layout.
    pub fn perft(&self, layout: &Layout) -> Option<Perft> {
        self.reading(layout).perft(Notation::default())
    }

    /// Returns whether the output, read with a layout, is the correct answer.
    pub fn is_right(&self, layout: &Layout) -> bool {
        self.perft(layout).is_some_and(|perft| perft.agrees(&self.right))
    }

    /// Returns whether the output contains the correct count.
    pub fn has_right_count(&self) -> bool {
        self.glance().has_count(self.right.total)
    }

    /// Returns whether the output has the correct count, or divide lines of which most are legal
    /// moves.
    pub fn seems_to_count(&self) -> bool {
        let glance = self.glance();
        let is_legal =
            |mv: &&WrittenMove| matches!(mv, WrittenMove::Squares(mv) if self.right.lists(*mv));
        let legal_rows = glance.moves.iter().filter(is_legal).count();
        glance.has_count(self.right.total)
            || (glance.has_rows() && legal_rows * 2 > glance.moves.len())
    }

    /// Returns what can be seen in the output without a layout.
    pub fn glance(&self) -> Glance {
        Glance::at(self.lines.iter().map(String::as_str))
    }
}

/// The divide lines and numbers found in some output, without knowing its layout.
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
    /// Scans these lines.
    pub fn at<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut glance = Self::default();
        for line in lines {
            glance.add(line);
        }
        glance
    }

    /// Scans one more line.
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

    /// Returns whether a line comes from a search, or ends one.
    pub fn has_search(&self) -> bool {
        self.has_search_report || self.has_best_move
    }

    /// Returns whether the output has a list of divide lines.
    pub fn has_rows(&self) -> bool {
        self.moves.len() >= LEAST_ROWS
    }

    /// Returns whether the output has a number outside the divide lines that is greater than
    /// `limit`.
    pub fn has_number_above(&self, limit: u64) -> bool {
        self.numbers.iter().any(|&number| number > limit)
    }

    /// Returns whether `count` appears outside the divide lines.
    pub fn has_number(&self, count: u64) -> bool {
        self.numbers.contains(&count)
    }

    /// Returns whether the output has this count, as a number or as the sum of its divide lines.
    pub fn has_count(&self, count: u64) -> bool {
        self.has_number(count) || (self.has_rows() && self.leaves == count)
    }

    /// Returns whether the output has a divide, and also prints the sum of the divide.
    pub fn has_sum_of_rows(&self) -> bool {
        self.has_rows() && self.has_number(self.leaves)
    }
}
