//! Reads the text of a perft answer, however an engine words it. Nothing here touches a process.
//!
//! `line` tells what one line is. `infer` works out an engine's `layout` from its answers to `easy`
//! cases, `reading` reads an answer by that layout, and `notation` says which moves its rows mean.
//! `wrong_parts` finds a total or a divide that inference leaves out for being wrong, `wrong_perft`
//! the layout of an engine that is wrong throughout, and `mistake` says what is wrong.
//! `shown` reads the display of a board.

pub mod easy;
mod find_total;
pub mod infer;
pub mod label;
pub mod layout;
pub mod line;
pub mod mistake;
pub mod notation;
pub mod reading;
pub mod row;
pub mod shown;
pub mod transcript;
#[cfg(test)]
mod transcript_tests;
pub mod words;
pub mod wrong_parts;
pub mod wrong_perft;
