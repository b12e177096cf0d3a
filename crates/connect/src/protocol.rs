//! The trait that every protocol for talking to a program implements.
//!
//! To add a protocol, give it a file in `protocols/`, a variant of `TargetSpec` and an arm in
//! `open.rs`.

use raydiff_cases::{
    connection::StoredRoute,
    registry::{AnyBatch, Case, Level},
};
use raydiff_question::{error::Halt, failure::NoAnswer, offers::Offers};

use crate::{launch::Launch, options::EngineOptions, session::Session, wanted::Wanted};

/// A way of talking to a program.
///
/// A value holds what was learnt about one program. Each thread gets a clone of its own, in which
/// it may also keep track of its conversation.
pub trait Protocol: Clone + Send + Sync + 'static {
    /// The lines that ask a process to exit, before its input is closed.
    const FAREWELL: &'static str = "";
    /// Whether the program runs a deep perft itself, with its own make and unmake.
    const HAS_OWN_SEARCH: bool = true;

    /// Tests what the program supports, once in a run and before the first case.
    fn learn(
        launch: &Launch,
        options: &EngineOptions,
        wanted: Wanted,
    ) -> Result<Learnt<Self>, Halt>;

    /// Appends the answer to each case in order, and stops at the first case without an answer. All
    /// input and output goes through the session, which restarts and times the program.
    fn answer(&mut self, session: &mut Session, batch: AnyBatch<'_>) -> Result<(), NoAnswer>;

    /// Returns whether the program is sent the case's own FEN and all its moves, rather than the
    /// FEN after the moves.
    fn is_sent_as_is(&self, _case: &Case) -> bool {
        true
    }

    /// Returns the commands that worked, so that a later run need not search for them.
    fn route(&self) -> Option<StoredRoute> {
        None
    }

    /// Returns whether the program is sent the castling rights of Chess960 in X-FEN.
    fn uses_x_fen(&self) -> bool {
        false
    }
}

/// What `Protocol::learn` found out about a program.
pub struct Learnt<P> {
    /// How to talk to the program.
    pub protocol: P,
    /// The levels that the program answers.
    pub levels: Vec<Level>,
    /// What the program may be asked at the `state` level.
    pub offers: Offers,
    /// Whether the program plays Chess960.
    pub plays_chess960: bool,
    /// A short description of the program's commands and output format, if they had to be detected.
    pub summary: Option<String>,
    /// Quirks of the program that the user should know. Each ends a sentence that starts with the
    /// program's name.
    pub notes: Vec<String>,
    /// Likely mistakes of the user's. Each ends a sentence that starts with the program's name.
    pub warnings: Vec<String>,
    /// What this way of asking leaves untested, and why: one short line for each thing.
    pub untested: Vec<String>,
    /// The cases that show a bug which was seen while connecting.
    pub wrong_cases: Vec<Case>,
    /// Whether the program is an adapter from `raydiff init` that still calls only the placeholder
    /// generator.
    pub is_stand_in: bool,
}
