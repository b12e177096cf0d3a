//! `show`: draws and explains the moves of one piece.

mod piece_moves;
mod reasons;

pub use piece_moves::show;
