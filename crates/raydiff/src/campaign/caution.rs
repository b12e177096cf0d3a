//! Keeps a failure that is hit all the time from eating the budget and hiding the rarer ones.
//!
//! Once a target fails, it learns sets of features that its failures share and that no answered case
//! has. While failures take more than their share of the time, cases with such a set are skipped,
//! and counted as skipped.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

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
/// How many patterns, and how many kinds of answered case, are remembered.
const PATTERNS: usize = 64;
const ANSWERED: usize = 4096;

/// Features that some failures share.
struct Pattern {
    features: u64,
    failures: u32,
}

fn has_all(features: u64, wanted: u64) -> bool {
    features & wanted == wanted
}

/// For one worker, target and level.
pub(super) struct Caution {
    tolerance: Tolerance,
    patterns: Vec<Pattern>,
    /// The features of cases answered since the first failure.
    answered: HashSet<u64>,
    failures: u32,
    lost: Duration,
    since: Instant,
    /// Whether a hang has been waited out in full, so that the next ones need not be.
    pub hangs: bool,
}

impl Caution {
    pub fn new(tolerance: Tolerance) -> Self {
        let (patterns, answered, lost) = Default::default();
        Self {
            tolerance,
            patterns,
            answered,
            failures: 0,
            lost,
            since: Instant::now(),
            hangs: false,
        }
    }

    /// Whether there is anything to avoid.
    pub fn is_wary(&self) -> bool {
        self.failures > 0
    }

    pub fn answered(&mut self, case: &Case) {
        let features = features(case);
        self.patterns.retain(|pattern| !has_all(features, pattern.features));
        if self.answered.len() < ANSWERED {
            self.answered.insert(features);
        }
    }

    pub fn failed(&mut self, case: &Case, kind: Kind, cost: Duration) {
        if kind != Kind::Timeout && self.tolerance == Tolerance::AskAll {
            return;
        }
        if self.failures == 0 {
            self.since = Instant::now();
        }
        self.charge(cost);
        self.failures = self.failures.saturating_add(1);
        let features = features(case);
        let is_telling =
            |shared: u64| !self.answered.iter().any(|&answered| has_all(answered, shared));
        if let Some(pattern) =
            self.patterns.iter_mut().find(|pattern| is_telling(pattern.features & features))
        {
            *pattern = Pattern {
                features: pattern.features & features,
                failures: pattern.failures.saturating_add(1),
            };
        } else if self.patterns.len() < PATTERNS && is_telling(features) {
            self.patterns.push(Pattern { features, failures: 1 });
        }
    }

    /// Adds to the time that failures have cost, the first one apart.
    pub fn charge(&mut self, cost: Duration) {
        self.lost += if self.is_wary() { cost } else { Duration::ZERO };
    }

    pub fn has_given_up(&self) -> bool {
        self.tolerance == Tolerance::GiveUp && self.failures >= HOPELESS
    }

    pub fn avoids(&self, case: &Case) -> bool {
        let is_like = |features| {
            self.patterns.iter().any(|p| p.failures >= 3 && has_all(features, p.features))
        };
        self.lost * 4 > self.since.elapsed() && is_like(features(case))
    }
}
