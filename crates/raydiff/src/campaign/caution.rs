//! Keeps a failure that is hit all the time from eating the budget and hiding the rarer ones.
//!
//! Once a target fails, it learns which features its failures have. While failures take more than
//! their share of the time, cases with such a feature are skipped, and counted as skipped.

use std::time::{Duration, Instant};

use crate::{answer::Kind, case::Case, compare::features};

/// What is done about crashes and garbage. Hangs are always avoided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerance {
    /// Ask every case, so that a number of cases gives the same findings every time.
    AskAll,
    /// Avoid them: the budget is time.
    Avoid,
    /// Avoid them, and then give up the level: the verdict is settled, and a sweep is long.
    GiveUp,
}

/// The failures of one worker's target at one level after which [`Tolerance::GiveUp`] gives up.
const HOPELESS: u32 = 100;

/// For one worker, target and level.
pub(super) struct Caution {
    tolerance: Tolerance,
    /// By feature: cases asked since the first failure, and those that failed.
    asked: [u32; 32],
    failed: [u32; 32],
    failures: u32,
    lost: Duration,
    since: Instant,
    /// Whether a hang has been waited out in full, so that the next ones need not be.
    pub hangs: bool,
}

fn each(features: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |bit| features >> bit & 1 == 1)
}

impl Caution {
    pub fn new(tolerance: Tolerance) -> Self {
        Self {
            tolerance,
            asked: [0; 32],
            failed: [0; 32],
            failures: 0,
            lost: Duration::ZERO,
            since: Instant::now(),
            hangs: false,
        }
    }

    /// Whether there is anything to avoid.
    pub fn is_wary(&self) -> bool {
        self.failures > 0
    }

    pub fn answered(&mut self, case: &Case) {
        for bit in each(features(case)) {
            self.asked[bit] += 1;
            // Old counts fade, so that none overflows.
            if self.asked[bit] == 1 << 20 {
                (self.asked[bit], self.failed[bit]) = (self.asked[bit] / 2, self.failed[bit] / 2);
            }
        }
    }

    pub fn failed(&mut self, case: &Case, kind: Kind, cost: Duration) {
        if kind != Kind::Timeout && self.tolerance == Tolerance::AskAll {
            return;
        }
        if self.failures == 0 {
            self.since = Instant::now();
        } else {
            self.lost += cost;
        }
        self.failures = self.failures.saturating_add(1);
        each(features(case)).for_each(|bit| self.failed[bit] += 1);
        self.answered(case);
    }

    /// Adds to the time that failures have cost.
    pub fn charge(&mut self, cost: Duration) {
        self.lost += if self.is_wary() { cost } else { Duration::ZERO };
    }

    pub fn has_given_up(&self) -> bool {
        self.tolerance == Tolerance::GiveUp && self.failures >= HOPELESS
    }

    pub fn avoids(&self, case: &Case) -> bool {
        let telling =
            |bit: usize| self.failed[bit] >= 4 && self.failed[bit] * 3 >= self.asked[bit] * 2;
        self.lost * 4 > self.since.elapsed() && each(features(case)).any(telling)
    }
}
