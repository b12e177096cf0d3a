//! One square's table of attacks.

pub mod entry;
