//! Notices an engine that ignores a position or its moves until it is told of a new game.
//!
//! UCI allows that, for example once a game is over. So it is not reported as a bug.

use std::time::Duration;

use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{
    failure::NoAnswer,
    oracle::{self, Oracle},
    traits::Judge,
};

use super::{
    asking::Reset,
    count::{Dialect, legal_part},
};
use crate::session::{Session, Timed};

/// Retrying in a new game stops after it has failed to help this many times: the engine then has a
/// bug.
const MAX_USELESS_RETRIES: u32 = 2;
/// Deeper cases are too costly to count a second time.
const MAX_DEPTH: u32 = 5;

/// What one connection has seen so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct StaleWatch {
    last_total: Option<u64>,
    useless_retries: u32,
}

impl Dialect {
    /// Returns `first`, unless that answer is stale and a new game gives the correct one. Each
    /// later case then starts a new game too.
    pub(super) fn retry_if_stale(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        first: Timed<Perft>,
        time_limit: Duration,
    ) -> Result<Timed<Perft>, NoAnswer> {
        let last_total = self.stale_watch.last_total.replace(first.value.total);
        let Some(reset) = self.stronger_reset() else { return Ok(first) };
        if self.stale_watch.useless_retries >= MAX_USELESS_RETRIES
            || !last_total.is_some_and(|last| looks_stale(case, first.value.total, last))
        {
            return Ok(first);
        }
        self.stale_watch.useless_retries += 1;
        // An answer that changes without a new game is flaky, which is a bug and must not be
        // hidden.
        if self.answer_again(session, case, time_limit)?.is_none_or(|it| it.value != first.value) {
            return Ok(first);
        }
        let old_reset = std::mem::replace(&mut self.asking.reset, reset);
        match self.answer_again(session, case, time_limit)? {
            Some(answer) if answer.value.agrees(&case.right(Oracle::Fast)) => Ok(answer),
            _ => {
                self.asking.reset = old_reset;
                Ok(first)
            }
        }
    }

    fn answer_again(
        &mut self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Option<Timed<Perft>>, NoAnswer> {
        match self.count_as_case_starts(session, case, time_limit) {
            Ok(answer) => Ok(Some(answer)),
            Err(NoAnswer::Failed(_)) => Ok(None),
            Err(halted) => Err(halted),
        }
    }

    /// Returns the reset that the protocol allows the engine to expect between games, if the engine
    /// does not get it yet.
    fn stronger_reset(&self) -> Option<Reset> {
        let asking = &self.asking;
        if !asking.reset.keeps_process() {
            return None;
        }
        if !asking.interface.features.is_reusable {
            return Some(Reset::NewProcess);
        }
        let has_command = !asking.interface.new_game.is_empty();
        (has_command && !asking.starts_game_for_each_case()).then_some(Reset::NewGame)
    }
}

/// Returns whether a total is wrong, and is 0, the total of the last case, or the total before the
/// moves.
fn looks_stale(case: &LegalCase, total: u64, last_total: u64) -> bool {
    if case.depth > MAX_DEPTH {
        return false;
    }
    if total == 0 || total == last_total {
        return is_wrong(case, total);
    }
    !case.moves.is_empty()
        && is_wrong(case, total)
        && total == oracle::nodes(&case.start, case.depth)
}

/// Returns whether `total` is wrong. Always false for a case that ends with an illegal move, which
/// has no correct total.
fn is_wrong(case: &LegalCase, total: u64) -> bool {
    legal_part(case) == *case && total != oracle::nodes(&case.end(), case.depth)
}
