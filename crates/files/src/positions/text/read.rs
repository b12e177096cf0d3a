//! Reads a file line by line. A line is a comment, a header, a position, or one more count for the
//! position above it.

use std::{io::BufRead, ops::ControlFlow};

use raydiff_core::text::excerpt;

use super::{
    beside_fen::{read_plain_line, read_row},
    cells::{DELIMITERS, whole_number},
    find_fen::{FenAndRest, board_start, split_fen},
    header::{Header, Row},
    labelled::Label,
    lines::{Line, Lines},
    log::{LogReader, is_log_line},
    opcodes::without_quoted_operands,
    unlabelled::{Columns, UnlabelledReader},
};
use crate::positions::{
    entry::{Count, Entry, LineKind, Take, UnusableLine},
    move_list::first_of_only_moves,
};

/// The most counts that lines of their own may give one position.
const MAX_COUNTS: usize = 100;
/// NUL, the end-of-file mark of DOS, the byte order mark and the zero-width space.
const INVISIBLE: [char; 4] = ['\0', '\u{1a}', '\u{feff}', '\u{200b}'];
const NO_BREAK_SPACE: char = '\u{a0}';
/// What a word processor makes of a hyphen: the en dash, the em dash and the minus sign.
const DASHES: [char; 3] = ['\u{2013}', '\u{2014}', '\u{2212}'];
/// What opens a line that is all comment.
const COMMENT_LINE_MARKS: [&str; 3] = ["#", "%", "//"];
/// What opens a comment at the end of a line.
const TRAILING_COMMENT_MARKS: [&str; 3] = [" #", " //", "\t#"];

/// Gives `take` each entry and each unusable line, until it breaks.
pub fn read_text(
    input: impl BufRead,
    columns: Option<Columns>,
    chess960: bool,
    take: &mut Take,
) -> Result<(), String> {
    let mut lines = Lines::new(input);
    let unlabelled = UnlabelledReader::new(columns);
    let mut reader = TextReader {
        take,
        chess960,
        header: None,
        unlabelled,
        log: LogReader::default(),
        waiting: None,
    };
    while let Some(line) = lines.next_line()? {
        if reader.read_line(&line).is_break() {
            return Ok(());
        }
    }
    // The file has ended, whether or not `take` wants more.
    let _ = reader.hand_on_waiting_entry();
    Ok(())
}

/// What the lines so far mean for those to come.
struct TextReader<'a, 'take> {
    take: &'a mut Take<'take>,
    chess960: bool,
    header: Option<Header>,
    unlabelled: UnlabelledReader,
    log: LogReader,
    /// The last position. It waits for lines such as `perft 3 1197`, which may follow it.
    waiting: Option<Entry>,
}

impl TextReader<'_, '_> {
    fn read_line(&mut self, line: &Line) -> ControlFlow<()> {
        let text = as_typed(&line.text);
        let content = without_padding(&text);
        if content.is_empty() || is_comment(content) {
            return ControlFlow::Continue(());
        }
        let outcome = if let Some(start) = board_start(&text) {
            self.hand_on_waiting_entry()?;
            self.read_position(line.number, &text, start)
        } else if let Some(label) = Label::at_start_of(content)
            && let Some(Entry { counts: Ok(counts), .. }) = &mut self.waiting
        {
            add_count(counts, &label).map_err(|cause| UnusableLine::faulty(line.number, cause))
        } else {
            self.hand_on_waiting_entry()?;
            self.read_header_or_name(line.number, &text)
        };
        match outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(unusable) => (self.take)(Err(unusable)),
        }
    }

    fn hand_on_waiting_entry(&mut self) -> ControlFlow<()> {
        let Some(mut entry) = self.waiting.take() else { return ControlFlow::Continue(()) };
        // Counts are about the end of the moves, which has not been reached.
        let has_counts = entry.counts != Ok(Vec::new());
        if has_counts && let Some(cut_short) = entry.played.cut_short.take() {
            entry.counts = Err(cut_short.cause);
        }
        (self.take)(Ok(entry))
    }

    /// Reads a line whose first board starts at the byte `first_board`.
    fn read_position(
        &mut self,
        line: u64,
        text: &str,
        first_board: usize,
    ) -> Result<(), UnusableLine> {
        let row = self.header.as_ref().map(|header| header.row(text));
        // A row may hold several boards. The header says which one is meant.
        let fen_cell = row.as_ref().and_then(Row::fen_cell);
        let start = fen_cell.and_then(|cell| text.find(cell)).unwrap_or(first_board);
        let unquoted = without_quoted_operands(&text[start..]);
        let FenAndRest { fen, rest } = split_fen(without_trailing_comment(&unquoted));
        let mut entry = Entry::of_fen(line, fen, self.chess960)?;
        let rest = self.log.play_moves(&mut entry, rest);
        match &row {
            Some(row) => read_row(&mut entry, row, rest, &mut self.unlabelled),
            None => read_plain_line(&mut entry, &text[..start], rest, &mut self.unlabelled),
        }
        self.waiting = Some(entry);
        Ok(())
    }

    /// Reads a line with no board and no count: a header, or `id NAME` above a position.
    fn read_header_or_name(&mut self, line: u64, text: &str) -> Result<(), UnusableLine> {
        if let Some(header) = Header::parse(text) {
            self.header = Some(header);
            return Ok(());
        }
        let content = without_padding(text);
        let first_word = content.split_whitespace().next().unwrap_or_default();
        if first_word.eq_ignore_ascii_case("id") {
            return Ok(());
        }
        if first_of_only_moves(content).is_some() {
            let cause = "moves must stand on the line of their position, after the word `moves`";
            return Err(UnusableLine::faulty(line, cause));
        }
        let cause = format!("no FEN in \"{}\"", excerpt(content));
        let kind = if is_log_line(content) { LineKind::Log } else { LineKind::Prose };
        Err(UnusableLine { line, cause, kind })
    }
}

/// Adds the count of a line such as `perft 3 1197`.
fn add_count(counts: &mut Vec<Count>, label: &Label) -> Result<(), String> {
    let nodes = whole_number(without_trailing_comment(label.rest))?;
    if counts.len() >= MAX_COUNTS {
        return Err(format!("more than {MAX_COUNTS} counts for one position"));
    }
    counts.push(Count { depth: label.depth, nodes });
    Ok(())
}

/// The text without what editors and word processors put into it.
fn as_typed(text: &str) -> String {
    text.replace(INVISIBLE, "").replace(NO_BREAK_SPACE, " ").replace(DASHES, "-")
}

/// The text without the spaces, quotes and empty cells at its two ends.
fn without_padding(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c))
}

/// Whether a line with no padding is all comment.
pub fn is_comment(content: &str) -> bool {
    COMMENT_LINE_MARKS.iter().any(|mark| content.starts_with(mark))
}

fn without_trailing_comment(text: &str) -> &str {
    let comment_start = TRAILING_COMMENT_MARKS.iter().filter_map(|mark| text.find(mark)).min();
    &text[..comment_start.unwrap_or(text.len())]
}
