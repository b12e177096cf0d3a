//! The types that raydiff's move generators share: squares, pieces, moves and FEN.
//!
//! There is no attack logic here, so the generators cannot share a bug in it.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod bitboard;
mod board;
mod fen;
mod moves;
mod parse_error;
mod piece;
mod position;
mod sliders;
mod square;

pub use bitboard::Bitboard;
pub use board::Board;
pub use fen::FenError;
pub use moves::Move;
pub use parse_error::ParseError;
pub use piece::{Color, Piece, Role, Slider};
pub use position::{Position, Wing};
pub use sliders::SliderAttacks;
pub use square::Square;
