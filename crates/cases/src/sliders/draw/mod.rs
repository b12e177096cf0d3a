//! Where the cases of the slider questions come from.

pub mod bytes;
mod pieces;
pub mod random;
pub mod sweep;
