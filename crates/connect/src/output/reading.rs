//! Reads one answer, line by line, by a known layout.

use raydiff_board::Move;
use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_naive::{Game, Illegal, why_illegal};

use super::{
    layout::{End, Layout},
    line::EngineLine,
    notation::Notation,
    row::{Row, WrittenMove, is_spelled_as_row},
    words::{as_shown, shape_of, written_with_exponent},
};

/// Few answers have more rows than this.
const USUAL_ROWS: usize = 64;

/// No smaller count is printed with an exponent.
const LEAST_WITH_EXPONENT: u64 = 1_000_000;

/// The lines of an answer so far.
pub struct Reading<'a> {
    layout: &'a Layout,
    case: &'a LegalCase,
    rows: Vec<Row>,
    /// The numbers that bear the label of the total.
    labelled: Vec<u64>,
    /// The last of them that has an exponent, and its text.
    with_exponent: Option<(u64, String)>,
    /// The first of them that came straight after a blank line.
    after_blank: Option<u64>,
    was_last_line_blank: bool,
    has_total_since_last_row: bool,
    has_closing_line: bool,
    /// The last line that is unlike any in the answers to the easy cases.
    strange_line: Option<String>,
    /// The last line that is spelled as a row, with a square that is off the board.
    malformed_row: Option<String>,
    /// The shapes of the first words of the lines that are neither a row nor the total.
    other_openings: Vec<String>,
}

impl<'a> Reading<'a> {
    /// The start of the answer to a case.
    pub fn new(layout: &'a Layout, case: &'a LegalCase) -> Self {
        Self {
            layout,
            case,
            rows: Vec::with_capacity(USUAL_ROWS),
            labelled: Vec::new(),
            with_exponent: None,
            after_blank: None,
            was_last_line_blank: false,
            has_total_since_last_row: false,
            has_closing_line: false,
            strange_line: None,
            malformed_row: None,
            other_openings: Vec::new(),
        }
    }

    /// Adds a line, as the engine printed it.
    pub fn add(&mut self, text: &str) {
        let line = self.layout.style.read(text);
        let is_blank = line == EngineLine::Blank;
        match line {
            EngineLine::Row(row) => self.add_row(row),
            EngineLine::Words(words) => self.add_words(&words, text),
            EngineLine::Searching
            | EngineLine::Progress
            | EngineLine::BestMove
            | EngineLine::Blank
            | EngineLine::Drawing => {}
        }
        self.was_last_line_blank = is_blank;
    }

    fn add_row(&mut self, row: Row) {
        // A row after a total starts the next depth of an engine that counts them all.
        let counts_all_depths =
            self.layout.total.as_ref().is_some_and(|it| it.follows_lower_depths);
        if counts_all_depths && self.has_total_since_last_row {
            self.rows.clear();
        }
        self.has_total_since_last_row = false;
        self.rows.push(row);
    }

    fn add_words(&mut self, words: &[String], text: &str) {
        if !self.layout.remarks.iter().any(|remark| remark == shape_of(&words[0])) {
            self.strange_line = Some(text.to_owned());
        }
        if let End::Line(opening) = &self.layout.end {
            self.has_closing_line |= shape_of(&words[0]) == opening;
        }
        let Some(place) = &self.layout.total else { return };
        let Some(number) = place.label.find_in(words) else {
            if is_spelled_as_row(words) {
                self.malformed_row = Some(text.to_owned());
            }
            self.other_openings.push(shape_of(&words[0]).to_owned());
            return;
        };
        self.labelled.push(number);
        if number >= LEAST_WITH_EXPONENT
            && let Some(written) = written_with_exponent(&as_shown(text), number)
        {
            self.with_exponent = Some((number, written.to_owned()));
        }
        self.has_total_since_last_row = true;
        if self.was_last_line_blank {
            self.after_blank.get_or_insert(number);
        }
    }

    /// Whether the line that ends an answer has come. With some layouts there is no such line.
    pub fn is_complete(&self) -> bool {
        match &self.layout.end {
            End::Total => self.has_all_labelled_numbers(),
            End::Line(_) => self.has_closing_line,
            End::Silence | End::Exit | End::ExitAsPerftree => false,
        }
    }

    /// Whether more numbers bear the label of the total than the layout expects.
    pub fn has_more_totals(&self) -> bool {
        let expected = self.layout.total.as_ref().map(|place| place.occurrences(self.case.depth));
        self.labelled.len() > expected.unwrap_or(0)
    }

    fn has_all_labelled_numbers(&self) -> bool {
        let Some(place) = &self.layout.total else { return false };
        self.labelled.len() >= place.occurrences(self.case.depth)
    }

    /// The last line that is unlike any in the answers to the easy cases.
    pub fn strange_line(&self) -> Option<&str> {
        self.strange_line.as_deref()
    }

    /// Whether anything of the answer has come.
    pub fn has_begun(&self) -> bool {
        self.has_rows() || !self.labelled.is_empty() || self.has_closing_line
    }

    /// Whether any row has come.
    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether a number with the total's label has come straight after a blank line.
    pub fn has_total_after_blank(&self) -> bool {
        self.after_blank.is_some()
    }

    /// The total that the engine has printed.
    pub fn printed_total(&self) -> Option<u64> {
        if self.layout.end == End::ExitAsPerftree {
            return self.after_blank.or(self.labelled.last().copied());
        }
        let place = self.layout.total.as_ref()?;
        self.labelled.get(place.index(self.case.depth)).copied()
    }

    /// The text of the total, if it has an exponent.
    pub fn total_with_exponent(&self) -> Option<&str> {
        let (number, text) = self.with_exponent.as_ref()?;
        (self.printed_total() == Some(*number)).then_some(text)
    }

    /// What the lines so far mean. `None` if a total is due and has not come.
    ///
    /// Rows that may have been misread are left out, so that the engine is judged by its total.
    pub fn perft(&self, notation: Notation) -> Option<Perft> {
        let rows = self.counted_rows();
        if self.layout.total.is_none() {
            return Some(notation.perft_of(&rows, self.case));
        }
        let total = self.printed_total()?;
        let total_alone = Perft { total, rows: None };
        // With no row and no leaf at a greater depth, there may be moves all the same.
        if !self.layout.has_rows || (rows.is_empty() && (total > 0 || self.case.depth > 1)) {
            return Some(total_alone);
        }
        let from_rows = notation.perft_of(&rows, self.case);
        if from_rows.total == total {
            return Some(from_rows);
        }
        let from_like_rows = notation.perft_of(&like_the_last(rows), self.case);
        if from_like_rows.total == total {
            return Some(from_like_rows);
        }
        // With all the right moves, and no line that may be another, the total is what is wrong.
        if self.case.depth == 1
            && self.is_all_read()
            && from_rows.lists_just_the_legal_moves(&self.case.end())
        {
            return Some(Perft { total, ..from_rows });
        }
        Some(total_alone)
    }

    /// Whether no other line may be a row in a spelling that is not understood.
    fn is_all_read(&self) -> bool {
        let heading = self.rows.last().and_then(|row| row.heading.split(' ').next());
        let may_open_row =
            |opening: &String| opening == shape_of("a1a1") || Some(opening.as_str()) == heading;
        self.strange_line.is_none() && !self.other_openings.iter().any(may_open_row)
    }

    /// Whether `perft` has these rows as they were printed, so that nothing was left out of it.
    pub fn is_kept_whole_in(&self, perft: &Perft) -> bool {
        let sum = self.rows.iter().map(|row| row.leaves).fold(0, u64::saturating_add);
        let has_every_row = perft.rows.as_ref().is_some_and(|rows| rows.len() == self.rows.len());
        has_every_row && sum == perft.total && self.malformed_row.is_none()
    }

    /// A line such as `e7e9: 1`, if the engine's rows are read and one was printed.
    pub fn malformed_row(&self) -> Option<&str> {
        self.malformed_row.as_deref().filter(|_| self.layout.has_rows)
    }

    /// What the rows say, whatever the total. `None` unless every row is surely understood.
    pub fn printed_divide(&self, notation: Notation) -> Option<Perft> {
        let heading = &self.rows.last()?.heading;
        let are_alike = self.rows.iter().all(|row| row.heading == *heading);
        if !self.layout.has_rows || !are_alike || !self.is_all_read() {
            return None;
        }
        let mut rows = self.counted_rows();
        if self.case.depth == 1 && self.layout.counts_rows_at_depth_one {
            rows = self.rows.iter().filter(|row| row.leaves > 0).cloned().collect();
        }
        let mut meant = notation.perft_of(&rows, self.case).rows?;
        if notation == Notation::default() {
            meant.extend(self.impossible_moves_without_leaves().map(|mv| (mv, 0)));
        }
        Some(Perft::divided(meant))
    }

    /// A row with no leaves may be of a move that leaves the king in check, and of no other
    /// illegal move.
    fn impossible_moves_without_leaves(&self) -> impl Iterator<Item = Move> {
        let game = Game::from(&self.case.end());
        let is_counted = self.case.depth > 1 || self.layout.counts_rows_at_depth_one;
        let without_leaves = self.rows.iter().filter(move |row| row.leaves == 0 && is_counted);
        without_leaves.filter_map(move |row| match row.mv {
            WrittenMove::Squares(mv) if !is_pseudo_legal(&game, mv) => Some(mv),
            _ => None,
        })
    }

    /// The answer at depth 1 that has the moves of these rows, whatever their leaves.
    pub fn moves_as_depth_one(&self, notation: Notation) -> Perft {
        let case = self.case.at_depth_one();
        let mut rows = like_the_last(self.rows.clone());
        for row in &mut rows {
            row.leaves = 1;
        }
        notation.perft_of(&rows, &case)
    }

    /// The rows, with one leaf for each move at depth 1.
    fn counted_rows(&self) -> Vec<Row> {
        let mut rows = self.rows.clone();
        if self.case.depth > 1 {
            return rows;
        }
        if self.layout.counts_rows_at_depth_one {
            rows.retain(|row| row.leaves > 0);
        }
        for row in &mut rows {
            row.leaves = 1;
        }
        rows
    }
}

/// The rows that start as the last one does. The others may be remarks that name a move.
fn like_the_last(mut rows: Vec<Row>) -> Vec<Row> {
    let heading = rows.last().map(|row| row.heading.clone()).unwrap_or_default();
    rows.retain(|row| row.heading == heading);
    rows
}

/// Whether a move is legal, or is illegal only because of an attack on the king or on its path.
fn is_pseudo_legal(game: &Game, mv: Move) -> bool {
    matches!(
        why_illegal(game, mv),
        None | Some(
            Illegal::OutOfCheck(_)
                | Illegal::ThroughCheck { .. }
                | Illegal::IntoCheck(_)
                | Illegal::RookShields(_)
                | Illegal::KingAttacked(_)
                | Illegal::AlongCheck(_)
                | Illegal::Pinned(_)
                | Illegal::EnPassantExposes(_)
                | Illegal::StillInCheck(_)
                | Illegal::DoubleCheck(_)
        )
    )
}
