//! The lines of a GUI's log: `position` commands, and the talk between them.

use raydiff_board::{Move, Position};

use super::cells::DELIMITERS;
use crate::positions::{entry::Entry, play::play_position_command};

const QUOTES: [char; 2] = ['"', '\''];

/// The other commands and answers of UCI.
const UCI_WORDS: [&str; 13] = [
    "uci",
    "uciok",
    "id",
    "option",
    "setoption",
    "isready",
    "readyok",
    "ucinewgame",
    "go",
    "info",
    "bestmove",
    "stop",
    "quit",
];

/// Plays the moves of `position` commands. A GUI sends the whole game again with each move, so
/// this remembers the last command.
#[derive(Default)]
pub struct LogReader {
    last_start: Option<Position>,
    last_moves: Vec<Move>,
}

impl LogReader {
    /// Gives an entry the moves that follow its FEN, if any do. Returns the text after them.
    pub fn play_moves<'a>(&mut self, entry: &mut Entry, after_fen: &'a str) -> &'a str {
        // The FEN may have stood in quotes.
        let unquoted = after_fen.trim_start_matches(QUOTES).trim_start();
        let mut words = unquoted.splitn(2, char::is_whitespace);
        if words.next() != Some("moves") {
            return after_fen;
        }
        let text = words.next().unwrap_or_default();
        let (moves, rest) = text.split_at(end_of_moves(text));
        play_position_command(entry, &moves.replace(',', " "));

        let start = entry.position.as_ref().ok().copied();
        let played = &mut entry.played;
        let pairs = self.last_moves.iter().zip(&played.moves);
        let shared = pairs.take_while(|(earlier, later)| earlier == later).count();
        // While it ponders, an engine is sent one move that may then not be played.
        let goes_on = shared + 1 >= self.last_moves.len() && shared > 0;
        if start == self.last_start && goes_on {
            played.first_new = shared + 1;
        }
        self.last_start = start;
        self.last_moves.clone_from(&played.moves);
        rest
    }
}

/// Where the moves end that start a text. A comma between two of them ends nothing.
fn end_of_moves(text: &str) -> usize {
    let is_before_move = |place: usize| {
        let mut words = text[place + 1..].trim_start().split([' ', ',']);
        words.next().is_some_and(|word| word.parse::<Move>().is_ok())
    };
    let mut marks = text.match_indices(|c| DELIMITERS.contains(&c) || QUOTES.contains(&c));
    let end = marks.find(|&(place, mark)| mark != "," || !is_before_move(place));
    end.map_or(text.len(), |(place, _)| place)
}

/// Whether the text before a FEN ends in `position` or `position fen`.
pub fn ends_in_position_command(before_fen: &str) -> bool {
    before_fen.trim_end().trim_end_matches("fen").trim_end().ends_with("position")
}

/// Whether a line with no position has a word of UCI, alone or after a GUI's prefix.
pub fn is_log_line(line: &str) -> bool {
    // A prefix such as `12 <Engine(0): ` or `<< ` ends in one of these marks.
    let mut parts = line.split([':', '<', '>', ']']);
    parts.any(|part| part.split_whitespace().next().is_some_and(|word| UCI_WORDS.contains(&word)))
}
