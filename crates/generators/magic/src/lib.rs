//! Slider attacks by fancy magic bitboards and by PEXT. Also finds and verifies magic numbers.
//!
//! This crate is internal to raydiff and may change in any release.

mod collisions;
mod constants;
mod pext;
mod rays;
mod search;
mod table;

pub use collisions::{Collision, Indexing, Occupancies};
pub use constants::{BISHOP_MAGICS, ROOK_MAGICS};
pub use pext::Pext;
pub use rays::Lines;
pub use search::{SEED, find};
pub use table::Magic;
