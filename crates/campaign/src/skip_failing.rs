//! Keeps a failure that is hit all the time from eating the budget and hiding the rarer ones.
//!
//! Once a target fails, this learns sets of features that its failures share and that no answered
//! case has. While failures take more than their share of the time, cases with such a set are
//! skipped, and counted as skipped.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use raydiff_question::{failure::FindingKind, features::Features};

/// What is done about crashes and garbage. Cases like those that hang are always skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFailure {
    /// Ask every case, so that a number of cases gives the same findings every time.
    AskAll,
    /// Skip their like: the budget is time.
    SkipAlike,
    /// Skip their like, and then give up the level: the verdict is settled, and a sweep is long.
    GiveUp,
}

/// After so many failures of one worker's target at one level, [`OnFailure::GiveUp`] gives up.
const FAILURES_TO_GIVE_UP: u32 = 100;
/// A pattern is believed once it has been seen in so many failures.
const FAILURES_TO_BELIEVE: u32 = 3;
/// Failures may take one part in so many of the time before cases are skipped.
const TIME_SHARE: u32 = 4;
const MAX_PATTERNS: usize = 64;
const MAX_ANSWERED: usize = 4096;

/// Features that some failures share.
struct Pattern {
    features: Features,
    failures: u32,
}

/// What one worker has learnt about one target's failures at one level.
pub struct FailureMemory {
    on_failure: OnFailure,
    patterns: Vec<Pattern>,
    /// The features of the cases that were answered since the first failure.
    answered: HashSet<Features>,
    failures: u32,
    first_failure: Instant,
    /// What the failures after the first have cost.
    lost_time: Duration,
    /// Whether a hang has been waited out in full, so that the next ones need not be.
    pub has_hung: bool,
}

impl FailureMemory {
    pub fn new(on_failure: OnFailure) -> Self {
        Self {
            on_failure,
            patterns: Vec::new(),
            answered: HashSet::new(),
            failures: 0,
            first_failure: Instant::now(),
            lost_time: Duration::ZERO,
            has_hung: false,
        }
    }

    /// Whether there is anything to skip. Until then, no case's features are needed.
    pub fn has_failures(&self) -> bool {
        self.failures > 0
    }

    pub fn note_answer(&mut self, features: Features) {
        self.patterns.retain(|pattern| !features.includes(pattern.features));
        if self.answered.len() < MAX_ANSWERED {
            self.answered.insert(features);
        }
    }

    pub fn note_failure(&mut self, features: Features, kind: FindingKind, cost: Duration) {
        // A wrong answer costs no restart, so the cases like it are still asked.
        if kind == FindingKind::Mismatch {
            return;
        }
        if kind != FindingKind::Timeout && self.on_failure == OnFailure::AskAll {
            return;
        }
        if !self.has_failures() {
            self.first_failure = Instant::now();
        }
        self.add_lost_time(cost);
        self.failures = self.failures.saturating_add(1);
        self.learn(features);
    }

    /// Widens a pattern to take in this failure, or else starts a new one.
    fn learn(&mut self, features: Features) {
        let was_never_answered =
            |shared: Features| !self.answered.iter().any(|answered| answered.includes(shared));
        for pattern in &mut self.patterns {
            let shared = pattern.features.shared_with(features);
            if was_never_answered(shared) {
                pattern.features = shared;
                pattern.failures = pattern.failures.saturating_add(1);
                return;
            }
        }
        if self.patterns.len() < MAX_PATTERNS && was_never_answered(features) {
            self.patterns.push(Pattern { features, failures: 1 });
        }
    }

    /// Adds to the time that failures have cost, the first one apart.
    pub fn add_lost_time(&mut self, cost: Duration) {
        if self.has_failures() {
            self.lost_time += cost;
        }
    }

    /// Whether to skip a case. Its features are worked out only where they decide that.
    pub fn should_skip(&self, features: impl FnOnce() -> Features) -> bool {
        if self.on_failure == OnFailure::GiveUp && self.failures >= FAILURES_TO_GIVE_UP {
            return true;
        }
        if self.lost_time * TIME_SHARE <= self.first_failure.elapsed() {
            return false;
        }
        let features = features();
        let mut believed = self.patterns.iter().filter(|it| it.failures >= FAILURES_TO_BELIEVE);
        believed.any(|pattern| features.includes(pattern.features))
    }
}
