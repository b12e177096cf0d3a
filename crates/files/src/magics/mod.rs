//! Finds the tables of a source file that may hold magic numbers. `read` is where to start.
//!
//! No language is parsed. Brackets, commas and literals look alike in all of them.

mod comments;
mod hints;
mod lists;
mod names;
pub mod read;
pub mod source;
#[cfg(test)]
mod tests;
mod tokens;
