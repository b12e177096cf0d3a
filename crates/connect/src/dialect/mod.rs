//! An engine's dialect: how it is asked for perft, and how its answer is read.
//!
//! `habits` is the table of what engines are known to need. `asking` writes the request, `answer`
//! reads the reply, and `count` combines the two. The dialect is found by `crate::connect`. `judge`
//! adds the bugs that only the connection can see, and `sequences` those that take several commands
//! to show. `display` asks for the FEN and the key.

pub mod answer;
pub mod asking;
pub mod count;
pub mod display;
pub mod habits;
pub mod interface;
mod judge;
pub mod seen_bugs;
pub mod sequences;
pub mod spelling;
pub mod stale;
pub mod summary;
pub mod template;
