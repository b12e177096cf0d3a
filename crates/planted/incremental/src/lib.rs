//! A board as an engine keeps it: changed in place by make and unmake, with an incremental key.
//!
//! It is compared with the reference generator at the `state` level, and shares no rule code with
//! it. It can be given one planted [`Bug`], placed in the algorithm where a programmer would make
//! it.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod accepts;
mod attacks;
mod board;
mod bug;
mod gives_check;
mod key;
mod loads;
mod make;
mod null;
mod pseudo;
mod san;
mod status;

pub use board::Incremental;
pub use bug::Bug;
pub use loads::loads;
pub use null::NullRecord;
