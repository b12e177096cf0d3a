//! Shrinks a wrong case, and explains it by experiments on the target.
//!
//! Each level has one table of [edits](edit::Edit), in its `edits.rs`. The drivers beside this file
//! run those tables, and know nothing about any level. [`examine`](examine::examine) is the way in.
//!
//! Invariant: nothing else in this crate imports from here.

mod diagnose;
pub mod edit;
pub mod examine;
mod failures;
mod legal;
mod needs;
mod recording;
mod shrink;
mod sliders;
mod start_up;
mod state;
#[cfg(test)]
mod test_needs;
