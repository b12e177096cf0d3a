//! Finds the tables of a source file that may hold magic numbers. Start reading at `read`.
//!
//! There is no parser for each language: brackets, commas and literals look alike in all languages.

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
