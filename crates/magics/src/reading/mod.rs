//! Finds the tables of a source file that may hold magic numbers. `read` is where to start.
//!
//! No language is parsed. Brackets, commas and literals look alike in all of them.

mod comments;
mod hints;
mod lists;
mod literal;
mod names;
mod products;
pub mod read;
mod rounding;
pub mod source;
#[cfg(test)]
mod tests;
mod tokens;
mod widths;
