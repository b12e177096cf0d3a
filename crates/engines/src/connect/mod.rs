//! Finds an engine's dialect, and proves it on easy cases before the first real one.
//!
//! `scout` greets the engine. `search` has `lanes` put each way of asking to a `trial`, which
//! lets `listen` collect the answers to easy cases. `refine` and `chess960` then try out what
//! those cases do not show. If nothing works, `advice` says what was seen and what to try.
//! Last, `display` looks for a command that shows the board.

mod advice;
mod candidates;
mod chess960;
pub mod detect;
mod display;
pub mod greeting;
mod hearing;
mod help;
mod lanes;
mod listen;
mod prober;
mod refine;
mod scout;
mod search;
mod trial;
mod usage;
