//! Parses the text of a perft answer, in any engine's format. Nothing here touches a process.
//!
//! `line` classifies one line. `infer` works out an engine's `layout` (its output format) from its
//! answers to `easy` cases, `reading` reads an answer by that layout, and `notation` converts the
//! moves of a divide to UCI. `wrong_parts` finds a total or a divide that inference left out
//! because it is wrong. `wrong_perft` finds the layout of an engine that is always wrong. `mistake`
//! describes a wrong answer, and `shown` reads a board display.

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
