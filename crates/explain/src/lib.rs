//! Shrinks a wrong case, and explains it by experiments on the target.
//!
//! Each level has one table of [edits](edit::Edit), in its `edits.rs`. The drivers beside this file
//! run those tables, and know nothing about any level. [`examine`](examine::examine) is the way in.
//!
//! Invariant: nothing here touches a process, a file, the clock or the environment.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod diagnose;
pub mod edit;
pub mod examine;
mod failures;
mod legal;
mod needs;
mod play;
mod recording;
mod shrink;
mod sliders;
mod start_up;
mod state;
#[cfg(test)]
mod test_needs;
pub mod trace;
