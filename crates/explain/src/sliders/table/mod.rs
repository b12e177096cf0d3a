//! A bug in one square's table of attacks: a wrong entry, or a wrong mask.
//!
//! `find.rs` makes the experiments. They are the same at every level.

pub mod fault;
pub mod find;
pub mod reading;
