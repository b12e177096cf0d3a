//! The state of a test run: its settings, its progress, its counts of wrong answers and its
//! verdict.
//!
//! Invariant: nothing here touches a process, a file, the clock or the environment.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod attempt;
pub mod build;
pub mod command_line;
pub mod identity;
pub mod position_sweep;
pub mod progress;
pub mod ranges;
pub mod replays;
pub mod scope;
pub mod shard;
pub mod state;
pub mod tally;
pub mod timeline;
pub mod verdict;
