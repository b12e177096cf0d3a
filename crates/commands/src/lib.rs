//! What each subcommand does: it gathers cases, opens targets, runs a campaign and saves what it
//! found. This is where the layers below meet.
//!
//! Invariant: it parses no arguments and prints nothing. A command returns a value.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

pub mod attempt;
pub mod check;
pub mod corpus;
pub mod fuzz;
pub mod init;
pub mod perft;
pub mod replay;
pub mod report;
pub mod request;
pub mod show;
pub mod suite;

mod artifact_files;
mod closing;
mod file_summary;
mod finding_files;
mod fixes;
mod known_routes;
mod opening;
mod position_argument;
mod position_file;
mod prepared;
mod resume;
mod unshrunk;
