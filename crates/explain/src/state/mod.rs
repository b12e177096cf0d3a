//! Shrinking and explaining at the `state` level. Start from the table in `edits.rs`.

mod as_legal;
mod diagnose;
mod edits;
mod en_passant;
mod questions;
mod roots;
mod simpler;
mod vary;
