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
    /// If the target has hung before, only a little longer than it usually takes.
    Short,
    /// The timeout, and more for a deep case.
    #[default]
    Normal,
    /// Several times that, to tell slow from hung.
    Long,
}

/// One thread's connection to a generator.
pub trait Target {
    /// Adds the answer to each case in order, and stops at the first that it cannot answer.
    fn answer(&mut self, batch: AnyBatch<'_>) -> Result<(), NoAnswer>;

    /// Makes the next case go to a new process.
    fn restart(&mut self) {}

    /// Sets how long the next answers are waited for.
    fn set_wait(&mut self, _wait: Wait) {}

    /// Leaves its running process alone for a moment. Returns false if it has none.
    fn wait_a_moment(&mut self) -> bool {
        false
    }

    /// Whether it is given this very case, with all its moves, and not the FEN after them.
    fn is_sent_as_is(&self, _case: &Case) -> bool {
        true
    }

    /// Whether it is sent the castling rights of Chess960 in X-FEN.
    fn uses_x_fen(&self) -> bool {
        false
    }

    /// The end of the conversation with its latest process.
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

/// How an engine was reached, as named fields with a version. Only `raydiff-connect` reads them.
pub type StoredRoute = std::collections::BTreeMap<String, String>;

/// A generator under test: what it can do, how it is treated, and how to reach it.
pub struct TestedTarget {
    /// As on the command line.
    pub name: String,
    /// The levels that it answers.
    pub levels: Vec<Level>,
    /// The levels at which its answer is the reference's own, so that it need not be asked.
    pub reference_levels: Vec<Level>,
    /// What it may be asked at the `state` level.
    pub offers: Offers,
    /// Whether it plays Chess960. That is only found out where Chess960 is wanted.
    pub plays_chess960: bool,
    /// Who it is held against. The fast oracle cannot judge the generators that it is made of.
    pub oracle: Oracle,
    /// Whether it is spared the user's positions that no game reaches.
    pub needs_strict_positions: bool,
    /// Whether it runs in a process, whose conversation ends at each failure.
    pub is_process: bool,
    /// Whether it counts a deep case by its own make and unmake, and not list by list.
    pub has_own_search: bool,
    /// How it is asked and read, in a few words, where that had to be found out.
    pub how_connected: Option<String>,
    /// What a later run needs to reach it without a search.
    pub route: Option<StoredRoute>,
    /// Its habits, for the page and the JSON report.
    pub notes: Vec<String>,
    /// Likely mistakes of the user's, for every report.
    pub warnings: Vec<String>,
    /// What this way of asking leaves untested, and why: one short line for each thing.
    pub untested: Vec<String>,
    /// The cases that show a bug which was seen while connecting. A run asks them first.
    pub wrong_cases: Vec<Case>,
    /// Whether it is an adapter of `raydiff init` that calls only the stand-in generator.
    pub is_stand_in: bool,
    /// Gives each thread its own connection.
    pub connect: Connect,
}

impl TestedTarget {
    /// A user's generator that runs inside raydiff and plays standard chess.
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

    /// Whether it is the reference generator. Comparing that with itself proves nothing.
    pub fn is_reference(&self) -> bool {
        !self.reference_levels.is_empty()
    }

    /// Whether its slider tables can be read only from its legal moves.
    pub fn shows_sliders_only_in_positions(&self) -> bool {
        self.is_asked_at(Level::Legal) && !self.levels.contains(&Level::Attacks)
    }

    /// Whether it answers this case's level, and has all that the case needs.
    pub fn can_answer<Q: Registered>(&self, case: &Q) -> bool {
        self.levels.contains(&Q::LEVEL) && self.why_unable(case).is_none()
    }

    /// What a case of one of its levels needs that it does not have, in words.
    pub fn why_unable<Q: Registered>(&self, case: &Q) -> Option<String> {
        if let Some(lacking) = case.offers_needed().without(self.offers).iter().next() {
            return Some(format!("it does not offer `{lacking}`"));
        }
        let lacks_chess960 = !self.plays_chess960 && case.is_chess960();
        lacks_chess960.then(|| "Chess960, which it does not play".into())
    }

    /// Whether it is sent the cases of this level.
    pub fn is_asked_at(&self, level: Level) -> bool {
        self.levels.contains(&level) && !self.reference_levels.contains(&level)
    }
}
