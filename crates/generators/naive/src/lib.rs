//! The reference generator: chess as a beginner would write it, slow and obvious on purpose.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod explain;
mod grid;
mod history;
mod legal;
mod malformed_fen;
mod material;
mod san_reader;
mod san_writer;
mod validator;
mod validity;
mod walk;

pub use explain::{Illegal, is_pseudo_legal, why_illegal};
pub use grid::Grid;
pub use history::{History, is_same_position};
pub use legal::Game;
pub use malformed_fen::{Malformed, malformed};
pub use material::is_insufficient;
pub use san_reader::{MoveError, looks_like_move, moves_that_fit, read_move};
pub use san_writer::{rivals, write_san};
pub use validator::{Invalid, validate};
pub use validity::{Flaw, harmless, playable, strict};
pub use walk::{Direction, End, Naive, directions, slides, trace};
