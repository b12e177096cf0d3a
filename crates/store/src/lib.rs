//! What a run keeps on disk: its folder, its checkpoints, and the case files of its findings.
//!
//! Invariant: every file is replaced atomically, and what an earlier release stored still opens.
//! The records on disk are types of their own, and are converted here and nowhere else.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

pub mod atomic;
pub mod attempts;
pub mod case_folder;
pub mod format_1;
pub mod layout;
pub mod recorder;
mod records;
pub mod replays;
pub mod run_folder;
pub mod spool;
pub mod stored_runs;
