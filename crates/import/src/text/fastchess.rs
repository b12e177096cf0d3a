//! The warnings of fastchess, which give a game on two lines:
//!
//! ```text
//! Warning; Illegal PV move - move e1g1 from Mine
//! Info; info depth 3 score cp 20 pv g1f3 b8c6 e1g1
//! Position; startpos
//! Moves; e2e4 e7e5
//! ```

use crate::{
    entry::{Entry, Played},
    play::play_words,
};

/// What stands between those lines where fastchess writes them as one.
pub const LINE_SEPARATOR: &str = " :: ";

/// The text after a key such as `Moves;`. A CI server may have put the time before it.
fn after_key<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    for (place, _) in line.match_indices(key) {
        let (before, after) = (&line[..place], &line[place + key.len()..]);
        let starts_word = before.is_empty() || before.ends_with(' ');
        if starts_word && (after.is_empty() || after.starts_with(' ')) {
            return Some(after.trim());
        }
    }
    None
}

/// Whether a line gives the start of a warning's game.
pub fn is_position_line(line: &str) -> bool {
    after_key(line, "Position;")
        .is_some_and(|text| text.starts_with("fen ") || text.starts_with("startpos"))
}

/// The moves of a warning's game, if this line gives them.
pub fn moves_in(line: &str) -> Option<&str> {
    after_key(line, "Moves;")
}

/// The engine's principal variation, if this line gives it.
pub fn pv_in(line: &str) -> Option<&str> {
    after_key(after_key(line, "Info;")?, "pv")
}

/// The principal variation as a variation of the game. It ends where the engine's illegal move was.
pub fn variation_of(game: &Entry, pv: &str) -> Option<Entry> {
    let legal_part = play_words(game.end().ok()?, pv.split_whitespace(), game.line).moves;
    if legal_part.is_empty() || game.played.cut_short.is_some() {
        return None;
    }
    let played = Played {
        moves: [game.played.moves.as_slice(), &legal_part].concat(),
        first_new: game.played.moves.len() + 1,
        is_variation: true,
        ..Played::default()
    };
    Some(Entry { played, ..game.clone() })
}
