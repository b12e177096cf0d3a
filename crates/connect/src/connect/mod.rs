//! Finds an engine's dialect, and proves it on easy cases before the first real one.
//!
//! `scout` greets the engine. `search` has `lanes` put each way of asking to a `trial`, which
//! lets `listen` collect the answers to easy cases. `audit` looks for bugs in those answers. `clocks`,
//! `moves`, `refine`, `leftovers`, `start_position` and `chess960` then try out what the easy cases do not
//! show. If nothing works, `advice` says what was seen and what to try. Last, `display` looks for a
//! command that shows the board. A `route` that an earlier run has stored takes the place of the search.
//!
//! A habit is how an engine talks, and goes into the dialect. A bug is what it says. Most bugs are
//! left for the campaign to find. One that the dialect must work around goes into `SeenBugs`.

mod advice;
mod audit;
mod banner;
mod candidates;
mod chess960;
mod clocks;
mod crashing;
pub mod detect;
mod display;
pub mod features;
pub mod greeting;
mod hearing;
mod help;
mod lanes;
mod leftovers;
mod listen;
mod moves;
mod prober;
mod refine;
pub mod route;
mod scout;
mod search;
mod start_position;
mod trial;
mod usage;
mod working;
