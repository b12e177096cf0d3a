//! Answers a case of the campaign, and names the bugs that only show in how the engine is asked,
//! such as a wrong `position startpos`.

use std::time::Duration;

use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{
    diagnosis::Diagnosis,
    error::Error,
    failure::{Failure, FindingKind, NoAnswer},
    oracle::Oracle,
    traits::Judge,
};

use super::count::{Dialect, legal_part};
use crate::{
    output::mistake::mistake_in,
    session::{Session, Timed},
};

impl Dialect {
    /// Returns the engine's answer to a case of the campaign, or the bug that the case shows.
    pub fn answer(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Timed<Perft>, NoAnswer> {
        if let Some(failure) = self.seen_bugs.failure_on(case) {
            return Err(failure.into());
        }
        if self.has_never_counted {
            return self.crash_or_correct_answer(session, case, time_limit);
        }
        let first = self.count_as_case_starts(session, case, time_limit)?;
        let answer = self.retry_if_stale(session, case, first, time_limit)?;
        self.run_sequence(session, case, &answer.value, time_limit)?;
        Ok(answer)
    }

    /// Asks an engine that crashed on every case during detection. Its output format is unknown, so
    /// any reply but a crash or a correct answer ends the run.
    fn crash_or_correct_answer(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Timed<Perft>, NoAnswer> {
        let outcome = self.count(session, case, time_limit);
        let is_understood = match &outcome {
            Ok(answer) => answer.value.agrees(&legal_part(case).right(Oracle::Fast)),
            Err(NoAnswer::Failed(failure)) => {
                failure.kind == FindingKind::Crash || legal_part(case) != *case
            }
            Err(NoAnswer::Halted(_)) => true,
        };
        if is_understood {
            return outcome;
        }
        let cause = "the engine's perft crashes on every easy board, so raydiff could not learn to \
                     read its other answers. Fix that crash first";
        Err(Error::CouldNotTest(cause.into()).into())
    }

    /// Counts from the FEN, or from the engine's own start position if the case starts there.
    pub(super) fn count_as_case_starts(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Timed<Perft>, NoAnswer> {
        if self.asking.sets_by_start_position(&case.start) && legal_part(case) == *case {
            return self.count_from_start_position(session, case, time_limit);
        }
        self.count(session, case, time_limit)
    }

    /// Counts from the engine's start position. If the answer is wrong, sends the FEN too, to tell
    /// a wrong start position from any other bug.
    fn count_from_start_position(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Timed<Perft>, NoAnswer> {
        let right = case.right(Oracle::Fast);
        let first = match self.count(session, case, time_limit) {
            Ok(answer) if answer.value.agrees(&right) => return Ok(answer),
            // A timeout may be caused by a busy machine, and the campaign retries it.
            Err(NoAnswer::Failed(failure)) if failure.kind != FindingKind::Timeout => Err(failure),
            other => Ok(other?),
        };
        // Twice, so that the FEN and the command are each tried after the same question.
        for _ in 0..2 {
            let from_fen = self.count_from_fen(session, case, time_limit)?;
            if !from_fen.value.agrees(&right) {
                return Ok(from_fen);
            }
        }
        let failure = match self.count(session, case, time_limit) {
            // The first answer depended on an earlier question.
            Ok(answer) if answer.value.agrees(&right) => return Ok(first?),
            Ok(answer) => Failure::new(FindingKind::Mismatch, mistake_in(&answer.value, case)),
            Err(NoAnswer::Failed(failure)) => failure,
            Err(halted) => return Err(halted),
        };
        let what = format!(
            "{} when the game starts with {}. It is correct when the same game starts from the FEN",
            failure.what,
            self.asking.interface.start_position_name()
        );
        Err(Failure { what, ..failure }.explained_as(Diagnosis::StartposWrong).into())
    }

    fn count_from_fen(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Timed<Perft>, NoAnswer> {
        self.asking.uses_start_position = false;
        let outcome = self.count(session, case, time_limit);
        self.asking.uses_start_position = true;
        outcome
    }
}
