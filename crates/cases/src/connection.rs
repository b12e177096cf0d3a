//! A generator under test, and each thread's connection to it.

use raydiff_question::{
    error::Halt,
    failure::{NoAnswer, Reply},
    offers::Offers,
    oracle::Oracle,
};

use crate::registry::{AnyBatch, Batch, Case, Level, Registered};

/// How long an answer is waited for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wait {
    /// A little longer than the target usually takes, if it has hung before. Otherwise like
    /// `Normal`.
    Short,
    /// The timeout, and more for a deep case.
    #[default]
    Normal,
    /// Several times the normal wait, to tell a slow target from a target that hangs.
    Long,
}

/// One thread's connection to a generator.
pub trait Target {
    /// Appends the answer to each case in order, and stops at the first case that the target cannot
    /// answer.
    fn answer(&mut self, batch: AnyBatch<'_>) -> Result<(), NoAnswer>;

    /// Makes the next case go to a new process.
    fn restart(&mut self) {}

    /// Sets how long the next answers are waited for.
    fn set_wait(&mut self, _wait: Wait) {}

    /// Leaves the target's process idle for a moment. Returns false if no process is running.
    fn wait_a_moment(&mut self) -> bool {
        false
    }

    /// Returns whether the target is sent the case's own FEN and all its moves, rather than the FEN
    /// after the moves.
    fn is_sent_as_is(&self, _case: &Case) -> bool {
        true
    }

    /// Returns whether the target is sent the castling rights of Chess960 in X-FEN.
    fn uses_x_fen(&self) -> bool {
        false
    }

    /// Returns the last lines exchanged with the target's latest process.
    fn conversation(&self) -> String {
        String::new()
    }
}

/// Asks about many cases. The answers before a failure are kept.
pub fn ask_all<Q: Registered>(
    target: &mut dyn Target,
    cases: &[Q],
    answers: &mut Vec<Q::Answer>,
) -> Result<(), NoAnswer> {
    target.answer(Q::into_any_batch(Batch { cases, answers }))
}

/// Asks about one case.
pub fn ask_one<Q: Registered>(target: &mut dyn Target, case: &Q) -> Result<Reply<Q::Answer>, Halt> {
    let mut answers = Vec::new();
    match ask_all(target, std::slice::from_ref(case), &mut answers) {
        Ok(()) => Ok(Ok(answers.swap_remove(0))),
        Err(NoAnswer::Failed(failure)) => Ok(Err(failure)),
        Err(NoAnswer::Halted(halt)) => Err(halt),
    }
}

/// Makes a connection to a generator. No process starts before the first case.
pub type Connect = Box<dyn Fn() -> Box<dyn Target> + Send + Sync>;

/// The commands that worked for an engine, as named fields with a version. Only `raydiff-connect`
/// reads them.
pub type StoredRoute = std::collections::BTreeMap<String, String>;

/// A generator under test: what it can do, how it is treated, and how to reach it.
pub struct TestedTarget {
    /// The target's name, as on the command line.
    pub name: String,
    /// The levels that the target answers.
    pub levels: Vec<Level>,
    /// The levels at which the target is the reference generator itself, and so need not be asked.
    pub reference_levels: Vec<Level>,
    /// What the target may be asked at the `state` level.
    pub offers: Offers,
    /// Whether the target plays Chess960. That is only found out where Chess960 is wanted.
    pub plays_chess960: bool,
    /// The generator that gives the correct answers. The fast oracle cannot judge the built-in
    /// generators that it is made of.
    pub oracle: Oracle,
    /// Whether the user's positions that no legal game can reach are skipped for this target.
    pub needs_strict_positions: bool,
    /// Whether the target runs in a separate process, which is restarted after each failure.
    pub is_process: bool,
    /// Whether the target runs a deep perft with its own make and unmake, rather than being asked
    /// for one move list at a time.
    pub has_own_search: bool,
    /// A short description of the target's commands and output format, if they had to be detected.
    pub how_connected: Option<String>,
    /// The commands that worked, so that a later run need not search for them.
    pub route: Option<StoredRoute>,
    /// Notes on the target's quirks, for the HTML page and the JSON report.
    pub notes: Vec<String>,
    /// Likely mistakes of the user's, for every report.
    pub warnings: Vec<String>,
    /// What this way of asking leaves untested, and why: one short line for each thing.
    pub untested: Vec<String>,
    /// The cases that show a bug which was seen while connecting. A run asks them first.
    pub wrong_cases: Vec<Case>,
    /// Whether the target is an adapter from `raydiff init` that still calls only the placeholder
    /// generator.
    pub is_stand_in: bool,
    /// Gives each thread its own connection.
    pub connect: Connect,
}

impl TestedTarget {
    /// Describes a user's generator that runs inside raydiff and plays standard chess.
    pub fn new(name: impl Into<String>, levels: Vec<Level>, connect: Connect) -> Self {
        Self {
            name: name.into(),
            levels,
            reference_levels: Vec::new(),
            offers: Offers::NONE,
            plays_chess960: false,
            oracle: Oracle::Fast,
            needs_strict_positions: true,
            is_process: false,
            has_own_search: true,
            how_connected: None,
            route: None,
            notes: Vec::new(),
            warnings: Vec::new(),
            untested: Vec::new(),
            wrong_cases: Vec::new(),
            is_stand_in: false,
            connect,
        }
    }

    /// Returns whether the target is the reference generator. Comparing that with itself proves
    /// nothing.
    pub fn is_reference(&self) -> bool {
        !self.reference_levels.is_empty()
    }

    /// Returns whether the target's slider tables can be read only from its legal moves.
    pub fn shows_sliders_only_in_positions(&self) -> bool {
        self.is_asked_at(Level::Legal) && !self.levels.contains(&Level::Attacks)
    }

    /// Returns whether the target answers this case's level, and has all that the case needs.
    pub fn can_answer<Q: Registered>(&self, case: &Q) -> bool {
        self.levels.contains(&Q::LEVEL) && self.why_unable(case).is_none()
    }

    /// Returns a description of what the case needs and the target lacks, if anything. The case
    /// must be of one of the target's levels.
    pub fn why_unable<Q: Registered>(&self, case: &Q) -> Option<String> {
        if let Some(lacking) = case.offers_needed().without(self.offers).iter().next() {
            return Some(format!("it does not offer `{lacking}`"));
        }
        let lacks_chess960 = !self.plays_chess960 && case.is_chess960();
        lacks_chess960.then(|| "Chess960, which it does not play".into())
    }

    /// Returns whether the target is sent the cases of this level.
    pub fn is_asked_at(&self, level: Level) -> bool {
        self.levels.contains(&level) && !self.reference_levels.contains(&level)
    }
}
