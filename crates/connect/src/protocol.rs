//! What each way of talking to a program must provide.
//!
//! To add one, give it a file in `protocols/`, a variant of `TargetSpec` and an arm in `open.rs`.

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
    /// Whether the program counts a deep case itself.
    const HAS_OWN_SEARCH: bool = true;

    /// Tries the program out, once in a run and before the first case.
    fn learn(
        launch: &Launch,
        options: &EngineOptions,
        wanted: Wanted,
    ) -> Result<Learnt<Self>, Halt>;

    /// Adds the answer to each case in order, and stops at the first that gets none.
    /// It reaches the program only through the session, which restarts and times it.
    fn answer(&mut self, session: &mut Session, batch: AnyBatch<'_>) -> Result<(), NoAnswer>;

    /// Whether the program is given this very case, with all its moves, and not the FEN after them.
    fn is_sent_as_is(&self, _case: &Case) -> bool {
        true
    }

    /// What a later run needs to reach the program without a search.
    fn route(&self) -> Option<StoredRoute> {
        None
    }

    /// Whether the program is sent the castling rights of Chess960 in X-FEN.
    fn uses_x_fen(&self) -> bool {
        false
    }
}

/// What came of trying a program out.
pub struct Learnt<P> {
    /// How to talk to it.
    pub protocol: P,
    /// The levels that it answers.
    pub levels: Vec<Level>,
    /// What it may be asked at the `state` level.
    pub offers: Offers,
    /// Whether it plays Chess960.
    pub plays_chess960: bool,
    /// How it is asked and read, in a few words, where that had to be found out.
    pub summary: Option<String>,
    /// Habits that the user should know of. Each ends a sentence that starts with its name.
    pub notes: Vec<String>,
    /// Likely mistakes of the user's, in the same form.
    pub warnings: Vec<String>,
    /// What this way of asking leaves untested, and why: one short line for each thing.
    pub untested: Vec<String>,
    /// The cases that show a bug which was seen while trying it out.
    pub wrong_cases: Vec<Case>,
    /// Whether it is an adapter of `raydiff init` that calls only the stand-in generator.
    pub is_stand_in: bool,
}
