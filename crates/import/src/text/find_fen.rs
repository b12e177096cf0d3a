//! Finds where a FEN starts and ends among the other words of a line.

use super::cells::DELIMITERS;

/// A board has seven slashes. A word with a few less is taken for a board with a mistake.
const MIN_SLASHES: usize = 5;
const BOARD_LETTERS: &str = "pnbrqkPNBRQK12345678/";
/// The board, the side to move, the castling rights and the en passant square.
const FIELDS_BEFORE_CLOCKS: usize = 4;
/// Those four and the two clocks.
const ALL_FIELDS: usize = 6;

/// A text that starts with a FEN, cut where the FEN ends.
pub struct FenAndRest<'a> {
    /// The FEN, which may lack its later fields.
    pub fen: &'a str,
    /// All that follows it.
    pub rest: &'a str,
}

/// Where the first word that looks like a board starts. `startpos` beside one is only its name.
pub fn board_start(text: &str) -> Option<usize> {
    let words = || text.split(ends_word);
    let board = words().find(|word| looks_like_board(word));
    let board = board.or_else(|| words().find(|word| is_startpos(word)))?;
    text.find(board)
}

/// Cuts the FEN off the start of a text.
pub fn split_fen(text: &str) -> FenAndRest<'_> {
    let cell_end = text.find(|c| c != ' ' && ends_word(c)).unwrap_or(text.len());
    let words = text[..cell_end].split(' ').filter(|word| !word.is_empty());
    let mut fen_end = 0;
    for (field, word) in words.take(ALL_FIELDS).enumerate() {
        if word == "moves" || (field >= FIELDS_BEFORE_CLOCKS && !looks_like_clock(word)) {
            break;
        }
        let spaces_before = text[fen_end..].find(word).unwrap_or(0);
        fen_end += spaces_before + word.len();
        if is_startpos(&text[..fen_end]) {
            break;
        }
    }
    FenAndRest { fen: &text[..fen_end], rest: &text[fen_end..] }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == '"' || c == '\'' || DELIMITERS.contains(&c)
}

fn looks_like_board(word: &str) -> bool {
    // A path or a web address has slashes too, but mostly other letters.
    let strangers = word.chars().filter(|&c| !BOARD_LETTERS.contains(c)).count();
    word.matches('/').count() >= MIN_SLASHES && !word.contains(':') && 3 * strangers < word.len()
}

fn is_startpos(word: &str) -> bool {
    word.eq_ignore_ascii_case("startpos")
}

fn looks_like_clock(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}
