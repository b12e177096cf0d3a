//! A way of asking that makes an engine count, and how it compares with another.

use std::cmp::Reverse;

use raydiff_cases::legal::LegalCase;
use raydiff_question::{diagnosis::Diagnosis, error::Halt, failure::Failure};

use super::{
    leftovers::{failure_on_last, find_leftovers},
    prober::Prober,
};
use crate::dialect::{asking::Reset, count::DepthOne, summary::perft_command};

/// How good a working way of asking is. Each field outweighs those after it.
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
    /// Whether this way is good enough to end the search.
    pub fn is_enough(self) -> bool {
        self.wrong_answers.0 == 0 && self.has_rows && self.spares_process
    }
}

/// A way of asking that makes the engine count.
pub struct Working {
    /// The engine, with that dialect.
    pub prober: Prober,
    /// How well it did.
    pub merit: Merit,
    /// The first easy case that it got wrong.
    pub wrong_case: Option<LegalCase>,
}

impl Working {
    /// Takes over the bugs of a commoner command, which would otherwise never be sent again.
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
