//! Everything that answers cases: the built-in targets, and programs with their protocols.
//!
//! A program is reached in layers. `process` moves lines in and out. Each file of `protocols` says
//! what the lines mean. `session` adds what all protocols share: restarts, timeouts and the
//! warm-up. `process_target` makes a `Target` of a protocol and a session. For an engine or a
//! script, `connect` finds its `dialect` (its commands and output format), and `output` reads the
//! text of its answers.
//!
//! Invariant: only this crate starts processes, and nothing outside it knows how a target is spoken
//! to.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod both;
mod builtin;
mod builtin_state;
mod command_words;
mod connect;
mod dialect;
mod divide_text;
mod fingerprint;
mod handshake;
mod launch;
mod open;
mod options;
mod output;
mod play;
mod process;
mod process_target;
mod protocol;
mod protocols;
mod restart;
mod serve;
mod serve_adapter;
mod session;
mod spec;
mod timeouts;
mod wanted;

pub use builtin::Builtin;
pub use dialect::sequences::sequence_cases;
pub use divide_text::divide_text;
pub use open::open;
pub use options::EngineOptions;
pub use output::line::read_engine_line;
pub use process::{child::kill_all, clock as test_clock};
pub use serve::serve;
pub use spec::{Program, TargetSpec};
pub use wanted::{Wanted, Wish};
