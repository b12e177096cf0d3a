//! A run's outcome as a value, and that value as text and as JSON. Making one writes no file.

pub mod cause;
mod connection_text;
pub mod diagram;
pub mod finding;
pub mod finding_text;
mod fixing;
pub mod inherited;
pub mod json;
pub mod merge;
pub mod outcome;
pub mod replayed;
pub mod scope;
pub mod style;
pub mod sweep;
pub mod text;
#[cfg(test)]
mod verdict_table;
