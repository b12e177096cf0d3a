//! The sweep of slider tables through positions, for a target that cannot be asked `attacks`.
//!
//! `positions.rs` says which positions are asked, and why they are enough.

pub mod layout;
pub mod positions;
