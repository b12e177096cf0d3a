//! Reads the moves in people's files, with the reference's SAN reader.

use raydiff_board::{Move, Position};
use raydiff_naive::{MoveError, read_move};
use raydiff_question::oracle::legal_moves;

use super::typography::with_plain_dashes;

/// Whether a word is a move in some position.
pub fn looks_like_move(word: &str) -> bool {
    raydiff_naive::looks_like_move(&with_plain_dashes(word))
}

/// The one legal move of a playable position that the word means.
pub fn resolve(position: &Position, word: &str) -> Result<Move, MoveError> {
    read_move(position, &legal_moves(position), &with_plain_dashes(word))
}
