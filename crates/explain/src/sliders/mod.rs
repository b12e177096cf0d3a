//! Shrinking and explaining at the two slider levels. Start from the tables in `edits.rs`.

pub mod diagnose;
mod edits;
mod on_board;
mod simpler;
pub mod table;
mod vary;
