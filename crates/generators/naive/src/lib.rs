//! The reference: chess as a beginner would write it, slow and obvious on purpose.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod explain;
mod grid;
mod history;
mod legal;
mod validator;
mod validity;
mod walk;

pub use explain::{Illegal, why_illegal};
pub use grid::Grid;
pub use history::{History, is_same_position};
pub use legal::Game;
pub use validator::{Invalid, validate};
pub use validity::{Flaw, harmless, playable, strict};
pub use walk::{Direction, End, Naive, directions, slides, trace};
