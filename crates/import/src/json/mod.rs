//! JSON suites: objects with a `fen`, and its counts or its moves. `read` is where to start.

mod counts;
mod entry;
mod fields;
mod parser;
pub mod read;
