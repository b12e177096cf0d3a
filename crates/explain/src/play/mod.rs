//! Shrinking and explaining at the `play` level. Start from the table in `edits.rs`.

mod diagnose;
mod edits;
mod roots;
