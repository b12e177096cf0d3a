//! Reads what people give us, however they saved it.

mod counts;
mod json;
mod lines;
mod magics;
mod positions;

pub use counts::Columns;
pub use lines::{open_text, read_small};
pub use magics::numbers;
pub use positions::{Entry, NO_FEN, read_positions};
use raydiff_board::{Move, Position};

use crate::{Error, case::LegalCase, text::excerpt};

/// A position as UCI gives it: a FEN or `startpos`, and maybe `moves` and some moves.
pub fn position_and_moves(text: &str, chess960: bool) -> Result<(Position, Vec<Move>), Error> {
    let words: Vec<_> = text.split_whitespace().collect();
    let words = words.strip_prefix(&["fen"]).unwrap_or(&words);
    let (fen, moves) =
        words.split_at(words.iter().position(|word| *word == "moves").unwrap_or(words.len()));
    let fen = fen.join(" ");
    let mut position: Position = fen
        .parse()
        .map_err(|cause| Error::Input(format!("bad FEN \"{}\": {cause}", excerpt(&fen))))?;
    position.chess960 |= chess960;
    let moves = moves.iter().skip(1).map(|word| word.parse()).collect::<Result<_, _>>();
    Ok((position, moves.map_err(|cause| Error::Input(format!("{cause}")))?))
}

/// The same as a case.
pub fn question(text: &str, chess960: bool, depth: u32) -> Result<LegalCase, Error> {
    let (start, moves) = position_and_moves(text, chess960)?;
    LegalCase::checked(start, moves, depth).map_err(Error::Input)
}
