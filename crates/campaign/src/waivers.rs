//! Looks behind `--ignore`: a waived bug must not hide a rarer one of the same signature.
//!
//! The tally shrinks only two cases of a signature. Where those are waived, more are examined: the
//! first few, every one that is unlike those before it, and a trickle of the rest.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use raydiff_cases::registry::Level;
use raydiff_question::{symptom::Mismatch, traits::Question};
use raydiff_run::tally::counts::Key;

use crate::novelty::SeenMarks;

/// How many mismatches of one target and level may be examined: so many at the start, and then one
/// more for every so many cases.
struct Allowance {
    at_start: u64,
    cases_for_one_more: u64,
}

const FOR_NOVEL: Allowance = Allowance { at_start: 100, cases_for_one_more: 20 };
const FOR_ANY: Allowance = Allowance { at_start: 32, cases_for_one_more: 500 };

impl Allowance {
    fn after(&self, cases: u64) -> u64 {
        self.at_start + cases / self.cases_for_one_more
    }
}

/// What has been examined behind the waivers.
pub struct WaiverChecks {
    seen: BTreeMap<Key, SeenMarks>,
    /// By the target's place and the level.
    examined: BTreeMap<(usize, Level), u64>,
    has_time_budget: bool,
    started: Instant,
    time_spent: Duration,
}

impl WaiverChecks {
    pub fn new(has_time_budget: bool) -> Self {
        Self {
            seen: BTreeMap::new(),
            examined: BTreeMap::new(),
            has_time_budget,
            started: Instant::now(),
            time_spent: Duration::ZERO,
        }
    }

    /// Whether to examine this mismatch, after so many cases of its level. If so, it is counted.
    pub fn take<Q: Question>(&mut self, key: Key, mismatch: &Mismatch<Q>, cases: u64) -> bool {
        let has_used_half_the_time = self.time_spent * 2 > self.started.elapsed();
        if self.has_time_budget && has_used_half_the_time {
            return false;
        }
        let seen = self.seen.entry(key).or_default();
        let examined = self.examined.entry((key.target, key.level)).or_default();
        let allowance = if seen.is_novel(mismatch) { FOR_NOVEL } else { FOR_ANY };
        if *examined >= allowance.after(cases) {
            return false;
        }
        *examined += 1;
        seen.add(mismatch);
        true
    }

    pub fn add_time(&mut self, took: Duration) {
        self.time_spent += took;
    }
}
