//! The wrong replies that the baseline gives too. They are counted, and never examined.

use std::collections::BTreeMap;

use raydiff_cases::registry::Case;
use raydiff_question::{failure::FindingKind, symptom::Difference};

use super::counts::Key;

/// The inherited replies of one signature.
#[derive(Clone, Debug)]
pub struct InheritedReplies {
    /// How many there are.
    pub cases: u64,
    /// The number of the first in its stream, from 0.
    pub number: u64,
    /// That case.
    pub case: Case,
    /// How both builds fail on it.
    pub kind: FindingKind,
    /// What is wrong with its answer.
    pub difference: Difference,
}

/// Every inherited reply of a run.
#[derive(Clone, Debug, Default)]
pub struct Inherited(pub BTreeMap<Key, InheritedReplies>);

impl Inherited {
    /// Adds replies. The result does not depend on the order of adding.
    pub fn add(&mut self, key: Key, mut more: InheritedReplies) {
        if let Some(known) = self.0.remove(&key) {
            let cases = known.cases + more.cases;
            more = if known.number <= more.number { known } else { more };
            more.cases = cases;
        }
        self.0.insert(key, more);
    }

    /// Adds the inherited replies of another tally.
    pub fn merge(&mut self, other: Self) {
        for (key, more) in other.0 {
            self.add(key, more);
        }
    }

    /// How many there are under the keys that count.
    pub fn count(&self, counts: impl Fn(&Key) -> bool) -> u64 {
        self.0.iter().filter(|(key, _)| counts(key)).map(|(_, replies)| replies.cases).sum()
    }
}
