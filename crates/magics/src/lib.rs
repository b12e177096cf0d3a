//! Searches for magic numbers, and verifies those in a source file.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod doubts;
mod find;
mod fit;
mod flags;
mod identify;
mod numbering;
mod own_widths;
mod piece;
mod reading;
mod scheme;
mod sibling;
#[cfg(test)]
mod tests;
mod verify;
mod wording;

pub use find::{Language, find_magics};
pub use numbering::Numbering;
pub use reading::read::read_source;
pub use verify::{Verified, Verify, verify_magics};
