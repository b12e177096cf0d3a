//! The work benchmark: how many move lists a target generates up to its first shrunk finding.
//!
//! The lists are counted on the target's side, so that any build of raydiff can be measured.

pub mod compare;
pub mod counter;
mod subjects;
