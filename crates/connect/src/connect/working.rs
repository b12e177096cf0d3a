//! A way of asking that makes an engine run perft, and its rank among other such ways.

use std::cmp::Reverse;

use raydiff_cases::legal::LegalCase;
use raydiff_question::{diagnosis::Diagnosis, error::Halt, failure::Failure};

use super::{
    leftovers::{failure_on_last, find_leftovers},
    prober::Prober,
};
use crate::dialect::{asking::Reset, count::DepthOne, summary::perft_command};

/// The quality of a working way of asking. Fields are compared in order, so earlier fields matter
/// more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub wrong_answers: Reverse<usize>,
    pub has_rows: bool,
    /// Whether the process can answer another case. A search after `go perft` prevents that.
    pub spares_process: bool,
    pub depth_one: DepthOne,
    pub has_total: bool,
}

impl Merit {
    /// Returns whether this way is good enough to end the search.
    pub fn is_enough(self) -> bool {
        self.wrong_answers.0 == 0 && self.has_rows && self.spares_process
    }
}

/// A way of asking that makes the engine count.
pub struct Working {
    /// The connection to the engine, set up for this way of asking.
    pub prober: Prober,
    /// How good the answers were.
    pub merit: Merit,
    /// The first of the simple test cases that the engine got wrong.
    pub wrong_case: Option<LegalCase>,
}

impl Working {
    /// Records the bugs of a more common perft command that this command replaces. The campaign
    /// never sends that command, so it would miss them.
    pub fn replace(&mut self, mut commoner: Self) -> Result<(), Halt> {
        let other = &mut commoner.prober;
        if other.dialect.asking.reset == Reset::NewProcess {
            find_leftovers(other)?;
        }
        if let Some(case) = commoner.wrong_case
            && other.dialect.depth_one != DepthOne::Unanswered
            && let Some(failure) = failure_on_last(other, std::slice::from_ref(&case))?
            && self.prober.is_right(&case)?
        {
            let what = format!(
                "{} for {}. It is correct for {}",
                failure.what,
                perft_command(&other.dialect.asking),
                perft_command(&self.prober.dialect.asking)
            );
            other.bugs.add(case, Failure { what, ..failure }.explained_as(Diagnosis::PerftCommand));
        }
        self.prober.bugs.add_all(std::mem::take(&mut other.bugs));
        Ok(())
    }
}
