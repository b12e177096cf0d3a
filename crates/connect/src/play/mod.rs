//! Talks to an engine as a GUI does: it sets a position, says go, and reads the move.
//!
//! `uci` and `xboard` know the lines of each protocol, and `search` asks one question with them.
//! `controls` finds out what an engine can be asked. `protocols::player` decides which wrong
//! answers count as bugs.

pub mod controls;
pub mod gui;
pub mod limit;
mod move_words;
pub mod search;
pub mod uci;
pub mod xboard;
