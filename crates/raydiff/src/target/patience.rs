//! How long an answer may take.

use std::time::Duration;

use super::Trouble;
use crate::{answer::Kind, case::LegalCase, oracle};

/// The shortest wait, however fast the target has been.
const FLOOR: Duration = Duration::from_millis(100);
/// How many times its usual time a target gets when it is hurried.
const HURRIED: u32 = 30;
/// How many times its measured time for each leaf a target gets on a deep case.
const PER_LEAF: f64 = 10.0;

/// How willing we are to wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Haste {
    /// If the target has hung before, give up soon after its usual time.
    Hurried,
    /// The timeout, and more for a deep case.
    #[default]
    Normal,
    /// Several times that, to tell slow from hung.
    Generous,
}

/// The size of a case's tree, if it is deeper than 1.
pub(super) fn leaves(case: &LegalCase) -> Option<u64> {
    (case.depth > 1).then(|| oracle::nodes(&case.end(), case.depth))
}

/// One target's pace.
#[derive(Debug)]
pub(super) struct Patience {
    timeout: Duration,
    pub haste: Haste,
    has_hung: bool,
    /// A running mean of the time for a shallow answer.
    usual: Duration,
    /// The most leaves in one answer, and its time.
    largest: (u64, Duration),
}

impl Patience {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            haste: Haste::Normal,
            has_hung: false,
            usual: Duration::ZERO,
            largest: (0, Duration::ZERO),
        }
    }

    /// The time that a target gets to start: a virtual machine may take long.
    pub fn for_start(timeout: Duration) -> Duration {
        timeout.saturating_mul(3).max(Duration::from_secs(5))
    }

    /// Notes an answer: its leaves if it was deeper than 1, and its time.
    pub fn answered(&mut self, leaves: Option<u64>, took: Duration) {
        match leaves {
            None => self.usual = (self.usual * 7 + took) / 8,
            Some(leaves) if leaves >= self.largest.0 => self.largest = (leaves, took),
            Some(_) => {}
        }
    }

    /// Notes what came in place of an answer.
    pub fn failed(&mut self, trouble: &Trouble) {
        self.has_hung |=
            matches!(trouble, Trouble::Failed(failure) if failure.kind == Kind::Timeout);
    }

    /// Whether its answers so far say enough about its speed on a tree of this size.
    fn can_judge(&self, leaves: u64) -> bool {
        leaves <= 5000.max(self.largest.0.saturating_mul(200))
    }

    /// The shallower case to time first, where a case of so many leaves is too large to judge.
    pub fn warm_up(&self, case: &LegalCase, leaves: Option<u64>) -> Option<LegalCase> {
        let is_needed = leaves.is_some_and(|leaves| !self.can_judge(leaves));
        is_needed.then(|| LegalCase { depth: case.depth - 1, ..case.clone() })
    }

    /// The time for an answer, given its leaves if it is deeper than 1.
    pub fn allowed(&self, leaves: Option<u64>) -> Duration {
        let (known, took) = if self.largest.0 > 0 { self.largest } else { (20, self.usual) };
        let seconds = PER_LEAF * took.as_secs_f64() * leaves.unwrap_or(0) as f64 / known as f64;
        let depth = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        match self.haste {
            Haste::Hurried if self.has_hung => (self.usual * HURRIED)
                .max(FLOOR)
                .min(self.timeout)
                .saturating_add(depth.min(self.timeout)),
            Haste::Hurried | Haste::Normal => self.timeout.saturating_add(depth),
            Haste::Generous => self.timeout.saturating_add(depth).saturating_mul(5),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_case_gets_time_by_the_measured_speed() {
        let second = Duration::from_secs(1);
        let mut patience = Patience::new(second);
        patience.answered(Some(1000), second);
        assert_eq!(patience.allowed(None), second);
        assert_eq!(patience.allowed(Some(100_000)), second * 1001);
        assert!(patience.can_judge(100_000) && !patience.can_judge(1_000_000));
        patience.haste = Haste::Hurried;
        assert_eq!(patience.allowed(None), second);
        patience.failed(&Trouble::Failed(crate::answer::Failure::new(Kind::Timeout, "hung")));
        assert_eq!(patience.allowed(None), FLOOR);
    }
}
