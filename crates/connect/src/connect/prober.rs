//! Asks an engine single cases during detection, in the same way as the campaign will.

use std::time::Duration;

use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{
    error::Halt,
    failure::{NoAnswer, Reply},
    oracle::Oracle,
    traits::Judge,
};

use crate::{
    dialect::{count::Dialect, seen_bugs::SeenBugs},
    launch::Launch,
    process::running::Process,
    session::Session,
    timeouts::CaseSize,
};

/// The least time for an answer. With a short timeout, a slow answer could be mistaken for a
/// missing feature.
const LEAST_TIME_LIMIT: Duration = Duration::from_secs(2);

/// An engine, and its dialect (how to ask it and read its answers) as far as it is known. Dropping
/// the prober kills the engine's process.
pub struct Prober {
    /// The dialect so far. A change takes effect with the next case.
    pub dialect: Dialect,
    /// The bugs that the dialect works around.
    pub bugs: SeenBugs,
    /// The engine's process.
    pub session: Session,
}

impl Prober {
    /// Creates a prober. The first case goes to `process`, if one is given.
    pub fn new(dialect: Dialect, launch: &Launch, process: Option<Process>) -> Self {
        let mut session = Session::new(launch.clone(), "");
        session.replace_process(process);
        Self { dialect, bugs: SeenBugs::default(), session }
    }

    /// Returns the dialect for the campaign, which reports the bugs that were seen.
    pub fn proven_dialect(&self) -> Dialect {
        Dialect { seen_bugs: self.bugs.clone(), ..self.dialect.clone() }
    }

    /// Returns the engine's answer or its failure.
    pub fn reply(&mut self, case: &LegalCase) -> Result<Reply<Perft>, Halt> {
        let time_limit = self.session.timeouts.limit_for(CaseSize::Shallow).max(LEAST_TIME_LIMIT);
        match self.dialect.count(&mut self.session, case, time_limit) {
            Ok(answer) => Ok(Ok(answer.value)),
            Err(NoAnswer::Failed(failure)) => Ok(Err(failure)),
            Err(NoAnswer::Halted(halt)) => Err(halt),
        }
    }

    /// Returns the engine's answer, if it gives one. A failure is left for the campaign to find.
    pub fn answer(&mut self, case: &LegalCase) -> Result<Option<Perft>, Halt> {
        Ok(self.reply(case)?.ok())
    }

    /// Returns whether the engine gives the correct answer.
    pub fn is_right(&mut self, case: &LegalCase) -> Result<bool, Halt> {
        Ok(self.answer(case)?.is_some_and(|perft| is_right(&perft, case)))
    }

    /// Returns whether the engine answers after a case's moves as it does from the FEN after them.
    pub fn plays_moves_of(&mut self, case: &LegalCase) -> Result<bool, Halt> {
        // In this order, an engine that ignores the moves cannot pass by keeping its last board.
        let Some(played) = self.answer(case)? else { return Ok(false) };
        Ok(self.answer(&case.folded(case.moves.len()))? == Some(played))
    }

    /// Makes the next case go to a new process, after lines that the engine may have misunderstood.
    pub fn restart(&mut self) {
        self.session.replace_process(None);
    }
}

/// Returns whether this is the correct answer to the case.
pub fn is_right(answer: &Perft, case: &LegalCase) -> bool {
    answer.agrees(&case.right(Oracle::Fast))
}

impl Drop for Prober {
    fn drop(&mut self) {
        self.restart();
    }
}
