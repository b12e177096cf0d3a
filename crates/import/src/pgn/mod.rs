//! Games in PGN, read as a stream. `read` is where to start.

pub mod detect;
mod game;
pub mod read;
#[cfg(test)]
mod tests;
mod tokens;
mod words;
