//! Differential testing for chess move generators.
//!
//! raydiff holds your generator against a slow and obvious one, on every occupancy that a slider
//! can meet and on positions chosen to bring each rule into play. Where they disagree it shrinks
//! the board to a few pieces and names the mistake.
//!
//! Add this crate as a dev-dependency and hand [`Generator`] your functions:
//!
//! ```
//! use raydiff::{Generator, Piece};
//!
//! // A planted bug: this rook sees no blockers.
//! fn rook_attacks(square: u8, _occupied: u64) -> u64 {
//!     (0x0101_0101_0101_0101 << (square % 8)) ^ (0xff << (square & 56))
//! }
//!
//! let outcome = Generator::new("mine").attacks(Piece::Rook, rook_attacks).check()?;
//! assert_eq!(outcome.diagnoses(), ["jumps-over-blocker"]);
//! # Ok::<(), raydiff::Error>(())
//! ```
//!
//! With a [`Board`] it tests your make and unmake too, and your FEN, hash and game ends.
//! [`Generator::fuzz`] is the same test for cargo-fuzz.
//!
//! For an engine in another language, and for long campaigns, use the `raydiff` command from the
//! `raydiff-cli` package.
#![forbid(unsafe_code)]

mod board;
mod board_target;
mod error;
mod functions;
mod fuzzing;
mod generator;
mod outcome;
mod piece;
mod watchdog;

pub use board::Board;
pub use error::Error;
pub use generator::Generator;
pub use outcome::Outcome;
pub use piece::Piece;
