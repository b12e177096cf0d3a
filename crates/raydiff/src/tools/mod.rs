//! The commands that stand apart from the pipeline.

mod magics;
mod perft;
mod serve;
mod show;

pub use magics::{Language, Numbering, Verify, find_magics, verify_magics};
pub use perft::{divide, divide_text, perft};
pub use serve::serve;
pub use show::show;
