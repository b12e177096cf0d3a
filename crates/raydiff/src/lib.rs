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
//! For an engine in another language, and for long campaigns, use the `raydiff` command from the
//! `raydiff-cli` package.
#![forbid(unsafe_code)]

mod answer;
mod api;
mod campaign;
mod case;
mod commands;
mod compare;
mod diagnose;
mod error;
mod examine;
mod generate;
mod geometry;
mod oracle;
mod read;
mod report;
mod shrink;
mod stop;
mod store;
mod tally;
mod target;
mod text;
mod tools;

pub use api::{Generator, Outcome, Piece};
pub use error::Error;

/// For raydiff's own command line, benchmarks and fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use raydiff_board::{Move, Slider, Square};

    pub use crate::{
        campaign::Progress,
        case::{Case, LegalCase, Level, MAX_DEPTH},
        commands::{
            Check, Fuzz, Settings, Suite, add_to_corpus, check, debug, fuzz, replay, suite,
        },
        diagnose::Diagnosis,
        generate::{Batch, Coverage, Stream, decode},
        oracle::Oracle,
        read::{Columns, numbers, question, read_positions},
        report::{Report, Verdict, merge},
        stop::Stop,
        store::{Budget, CaseFile, Run, Shard, write_atomically},
        target::{Builtin, Halt, Options, Standing, ask, catalogue, kill_all, read_engine_line},
        text::{parse_count, printable, printable_lines, shell_word},
        tools::{
            Language, Numbering, Verify, divide, divide_text, find_magics, perft, serve, show,
            verify_magics,
        },
    };
}
