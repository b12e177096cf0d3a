//! How long an answer may take.

use std::time::Duration;

use raydiff_cases::{connection::Wait, legal::LegalCase};
use raydiff_question::{failure::FindingKind, oracle};

/// The time to start a process, in timeouts. A virtual machine may start slowly.
const TIMEOUTS_TO_START: u32 = 10;
/// The least time that a process gets to start.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(5);
/// The time to search for an engine's perft command, in timeouts.
const TIMEOUTS_TO_CONNECT: u32 = 5;
/// The least time to search for an engine's perft command.
const LEAST_TIME_TO_CONNECT: Duration = Duration::from_secs(15);
/// The most time to search for an engine's perft command.
const MOST_TIME_TO_CONNECT: Duration = Duration::from_secs(3600);
/// A short wait is this many times the target's usual time.
const SHORT_WAIT_FACTOR: u32 = 30;
/// The shortest wait, however fast the target has been.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);
/// A long wait is this many times a normal wait.
const LONG_WAIT_FACTOR: u32 = 5;
/// On a deep case a target gets this many times its measured time for each leaf.
const PER_LEAF_FACTOR: f64 = 10.0;
/// How many leaves a shallow answer is taken to have.
const LEAVES_OF_SHALLOW_ANSWER: u64 = 20;
/// A tree with up to this many leaves needs no warm-up (timing a shallower perft first).
const SMALL_TREE: u64 = 5000;
/// A tree also needs no warm-up if it is at most this many times the size of the largest tree so
/// far.
const MAX_GROWTH: u64 = 200;
/// A long game gets the time limit once more for every `MOVES_PER_LIMIT` moves.
const MOVES_PER_LIMIT: usize = 200;
/// The usual time is a running mean over about this many answers.
const ANSWERS_IN_MEAN: u32 = 8;

/// Returns the time that a process gets to start, given the timeout for one answer.
pub fn time_to_start(timeout: Duration) -> Duration {
    timeout.saturating_mul(TIMEOUTS_TO_START).max(LEAST_TIME_TO_START)
}

/// Returns the time to search for an engine's perft command, given the timeout for one answer.
pub fn time_to_connect(timeout: Duration) -> Duration {
    timeout.saturating_mul(TIMEOUTS_TO_CONNECT).clamp(LEAST_TIME_TO_CONNECT, MOST_TIME_TO_CONNECT)
}

/// Returns `limit`, extended for a case in which `moves` moves are played first.
pub fn time_for_moves(limit: Duration, moves: usize) -> Duration {
    limit.saturating_mul(1 + (moves / MOVES_PER_LIMIT) as u32)
}

/// How much work a case is for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseSize {
    /// At most one move list.
    Shallow,
    /// A perft that is deeper than 1.
    Deep {
        /// The number of leaves in the tree.
        leaves: u64,
    },
}

impl CaseSize {
    /// Returns the size of a perft case. For a deep case, this runs raydiff's own perft.
    pub fn of(case: &LegalCase) -> Self {
        if case.depth <= 1 {
            return Self::Shallow;
        }
        Self::Deep { leaves: oracle::nodes(&case.end(), case.depth) }
    }
}

/// How long a target took for a tree.
#[derive(Clone, Copy, Debug, Default)]
struct Measurement {
    leaves: u64,
    took: Duration,
}

/// The time limits for one target, which follow its speed so far.
#[derive(Debug)]
pub struct Timeouts {
    /// The user's timeout for one answer.
    timeout: Duration,
    wait: Wait,
    has_hung: bool,
    /// A running mean of the time for a shallow answer.
    usual_time: Duration,
    /// The deep answer with the most leaves so far. `leaves` is 0 until there is one.
    largest_tree: Measurement,
}

impl Timeouts {
    /// Creates the limits for a target that has not answered yet.
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            wait: Wait::Normal,
            has_hung: false,
            usual_time: Duration::ZERO,
            largest_tree: Measurement::default(),
        }
    }

    /// Sets how long the next answers are waited for.
    pub fn set_wait(&mut self, wait: Wait) {
        self.wait = wait;
    }

    /// Returns how long the next answers are waited for.
    pub fn wait(&self) -> Wait {
        self.wait
    }

    /// Learns the target's speed from an answer.
    pub fn note_answer(&mut self, size: CaseSize, took: Duration) {
        // A long wait is used only to check for a hang. The target answered, so it does not hang.
        if self.wait == Wait::Long {
            self.has_hung = false;
        }
        match size {
            CaseSize::Shallow => {
                let earlier_times = self.usual_time * (ANSWERS_IN_MEAN - 1);
                self.usual_time = (earlier_times + took) / ANSWERS_IN_MEAN;
            }
            CaseSize::Deep { leaves } => {
                if leaves >= self.largest_tree.leaves {
                    self.largest_tree = Measurement { leaves, took };
                }
            }
        }
    }

    /// Records that the target hangs, if the failure is a timeout.
    pub fn note_failure(&mut self, kind: FindingKind) {
        if kind == FindingKind::Timeout {
            self.has_hung = true;
        }
    }

    /// Returns whether the answers so far say too little about the target's speed on a case of this
    /// size.
    pub fn needs_warm_up(&self, size: CaseSize) -> bool {
        let CaseSize::Deep { leaves } = size else { return false };
        leaves > SMALL_TREE && leaves > self.largest_tree.leaves.saturating_mul(MAX_GROWTH)
    }

    /// Returns the time that the answer to a case of this size may take.
    pub fn limit_for(&self, size: CaseSize) -> Duration {
        let extra_time = self.extra_time_for(size);
        let normal_limit = self.timeout.saturating_add(extra_time);
        match self.wait {
            Wait::Short if self.has_hung => self.short_limit(extra_time),
            Wait::Short | Wait::Normal => normal_limit,
            Wait::Long => normal_limit.saturating_mul(LONG_WAIT_FACTOR),
        }
    }

    fn short_limit(&self, extra_time: Duration) -> Duration {
        let shallow_time = (self.usual_time * SHORT_WAIT_FACTOR).max(SHORTEST_WAIT);
        shallow_time.min(self.timeout).saturating_add(extra_time.min(self.timeout))
    }

    /// Returns the time that a deep case gets for its leaves, beyond the timeout.
    fn extra_time_for(&self, size: CaseSize) -> Duration {
        let CaseSize::Deep { leaves } = size else { return Duration::ZERO };
        let known = self.best_measurement();
        let seconds =
            PER_LEAF_FACTOR * known.took.as_secs_f64() * leaves as f64 / known.leaves as f64;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    fn best_measurement(&self) -> Measurement {
        if self.largest_tree.leaves > 0 {
            return self.largest_tree;
        }
        Measurement { leaves: LEAVES_OF_SHALLOW_ANSWER, took: self.usual_time }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_deep_case_gets_time_by_the_measured_speed() {
        let mut timeouts = Timeouts::new(SECOND);
        timeouts.note_answer(CaseSize::Deep { leaves: 1000 }, SECOND);
        assert_eq!(timeouts.limit_for(CaseSize::Shallow), SECOND);
        assert_eq!(timeouts.limit_for(CaseSize::Deep { leaves: 100_000 }), SECOND * 1001);
        assert!(!timeouts.needs_warm_up(CaseSize::Deep { leaves: 100_000 }));
        assert!(timeouts.needs_warm_up(CaseSize::Deep { leaves: 1_000_000 }));
    }

    #[test]
    fn a_short_wait_is_short_only_after_a_hang() {
        let mut timeouts = Timeouts::new(SECOND);
        timeouts.set_wait(Wait::Short);
        timeouts.note_failure(FindingKind::Crash);
        assert_eq!(timeouts.limit_for(CaseSize::Shallow), SECOND);
        timeouts.note_failure(FindingKind::Timeout);
        assert_eq!(timeouts.limit_for(CaseSize::Shallow), SHORTEST_WAIT);
    }
}
