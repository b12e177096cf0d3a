//! Finds an engine's dialect (how to ask it for perft and read its answers), and checks the dialect
//! on easy cases (only kings and pawns) before the campaign starts.
//!
//! `scout` greets the engine. `search` chooses the commands to try, `lanes` runs a `trial` of each
//! in parallel, and `listen` collects the answers. `audit` looks for bugs in those answers.
//! `clocks`, `moves`, `refine`, `leftovers`, `start_position` and `chess960` then test what the
//! easy cases do not show. If nothing works, `advice` says what was seen and what to try. Last,
//! `display` looks for a command that shows the board. A `route` stored by an earlier run replaces
//! the search.
//!
//! A habit is a harmless difference in how an engine talks, and goes into the dialect. A bug is a
//! wrong answer. Most bugs are left for the campaign to find. A bug that the dialect must work
//! around goes into `SeenBugs`.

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
