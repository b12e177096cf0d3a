//! The report of a run: its data, and its formatting as text and as JSON.
//!
//! Invariant: nothing here touches a process, a file, the clock or the environment.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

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
