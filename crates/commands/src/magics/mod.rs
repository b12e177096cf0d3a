//! `magics`: searching for magic numbers, and checking a user's own.

mod doubts;
mod find;
mod fit;
mod flags;
mod identify;
mod numbering;
mod own_widths;
mod piece;
mod scheme;
mod sibling;
#[cfg(test)]
mod tests;
mod verify;
mod wording;

pub use find::{Language, find_magics};
pub use numbering::Numbering;
pub use verify::{Verified, Verify, verify_magics};
