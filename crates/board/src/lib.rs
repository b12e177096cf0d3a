//! The words that raydiff's generators have in common: squares, pieces, moves and FEN.
//!
//! There is no attack logic here, so that no mistake can be shared through this crate.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod bitboard;
mod board;
mod fen;
mod moves;
mod piece;
mod position;
mod sliders;
mod square;

pub use bitboard::Bitboard;
pub use board::Board;
pub use fen::FenError;
pub use moves::Move;
pub use piece::{Color, Piece, Role, Slider};
pub use position::{Position, Wing};
pub use sliders::SliderAttacks;
pub use square::Square;

/// A word that is not the square, move or piece that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {wanted}")]
pub struct ParseError {
    text: String,
    wanted: &'static str,
}

impl ParseError {
    fn new(text: &str, wanted: &'static str) -> Self {
        Self { text: excerpt(text), wanted }
    }
}

/// The start of a text that may be long, for an error message.
fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
