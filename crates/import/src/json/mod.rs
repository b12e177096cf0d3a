//! Reads JSON test suites: objects with a `fen` and its counts or moves. Start reading at `read`.

mod counts;
mod entry;
mod fields;
mod parser;
pub mod read;
