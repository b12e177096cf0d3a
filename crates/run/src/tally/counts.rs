//! The count of each signature, with its lowest-numbered few cases.
//!
//! Its size depends on the number of signatures, never on how often they are met.

use std::{collections::BTreeMap, sync::Arc};

use raydiff_cases::{
    diagnosed::DiagnosedCase,
    registry::{Case, Level},
};
use raydiff_question::{
    signature::Signature,
    symptom::{Difference, Mismatch},
};

/// What an entry counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The target's place in the run's list.
    pub target: usize,
    /// The level of the stream. The sweep through positions has `legal` cases under `attacks`.
    pub level: Level,
    /// The signature.
    pub signature: Signature,
}

/// One case that is kept, to be shrunk and diagnosed.
#[derive(Clone, Debug)]
pub struct SavedCase {
    /// Its number in its level's stream, from 0.
    pub number: u64,
    /// The file and line that it came from, if any.
    pub origin: Option<String>,
    /// Where examining starts.
    pub mismatch: Mismatch<Case>,
    /// The case that was asked, where the mismatch is in another.
    pub asked: Option<Case>,
    /// What was wrong at the mismatch.
    pub first_difference: Difference,
    /// How far examining has got.
    pub diagnosed: DiagnosedCase,
    /// The conversation that led to it, until it is examined.
    pub conversation: Option<Arc<str>>,
    /// Whether a worker has taken it to examine.
    pub is_claimed: bool,
}

/// The wrong replies of one signature.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The cases that have this signature.
    pub cases: u64,
    /// The cases for which this is the lowest signature. Summing these counts each case once.
    pub cases_as_lowest: u64,
    /// How many more cases were examined because of `--ignore`, and had an ignored diagnosis.
    pub examined: u64,
    /// In the order of their numbers.
    pub saved: Vec<SavedCase>,
}

/// Which saved cases a worker is willing to examine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Any that is waiting.
    Any,
    /// Only the first of a signature, because time is short.
    FirstsOnly,
}

/// Every signature that a run has met.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// What is known of each.
    pub entries: BTreeMap<Key, Entry>,
}

impl Tally {
    /// Counts one case under a signature, which may be the lowest of that case's.
    pub fn count(&mut self, key: Key, is_lowest: bool) {
        let entry = self.entries.entry(key).or_default();
        entry.cases += 1;
        entry.cases_as_lowest += u64::from(is_lowest);
    }

    /// Counts one case that was examined and had an ignored diagnosis.
    pub fn count_examined(&mut self, key: Key) {
        self.entries.entry(key).or_default().examined += 1;
    }

    /// How many cases the target at this place got wrong.
    pub fn wrong_cases(&self, target: usize) -> u64 {
        let its_entries = self.entries.iter().filter(|(key, _)| key.target == target);
        its_entries.map(|(_, entry)| entry.cases_as_lowest).sum()
    }

    /// Whether a case of this number would be kept.
    pub fn would_save(&self, key: Key, number: u64) -> bool {
        let Some(entry) = self.entries.get(&key) else { return true };
        let last_kept = entry.saved.get(key.signature.cases_to_save() - 1);
        last_kept.is_none_or(|last| number < last.number)
    }

    /// Keeps cases, in place of any that have higher numbers.
    pub fn save(&mut self, key: Key, cases: impl IntoIterator<Item = SavedCase>) {
        let saved = &mut self.entries.entry(key).or_default().saved;
        saved.extend(cases);
        saved.sort_by_key(|saved| saved.number);
        saved.truncate(key.signature.cases_to_save());
    }

    /// Adds the tally of other cases. The result does not depend on the order of merging.
    pub fn merge(&mut self, other: Self) {
        for (key, more) in other.entries {
            let entry = self.entries.entry(key).or_default();
            entry.cases += more.cases;
            entry.cases_as_lowest += more.cases_as_lowest;
            entry.examined += more.examined;
            self.save(key, more.saved);
        }
    }

    /// Takes a saved case to examine. The first of each signature go before the others, and among
    /// those a hang goes last, as it is slow to shrink.
    pub fn claim(&mut self, claim: Claim) -> Option<(Key, SavedCase)> {
        let mut waiting = Vec::new();
        for (key, entry) in &self.entries {
            let is_waiting = |saved: &SavedCase| !saved.is_claimed && !saved.diagnosed.is_shrunk;
            let Some(place) = entry.saved.iter().position(is_waiting) else { continue };
            if place == 0 || claim == Claim::Any {
                waiting.push((place, key.signature == Signature::HANG, *key));
            }
        }
        let (place, _, key) = waiting.into_iter().min()?;
        let saved = &mut self.entries.get_mut(&key)?.saved[place];
        saved.is_claimed = true;
        Some((key, saved.clone()))
    }

    /// Stores what examining gave, unless a lower-numbered case has taken this one's place.
    pub fn record_result(&mut self, key: Key, number: u64, diagnosed: DiagnosedCase) {
        let Some(entry) = self.entries.get_mut(&key) else { return };
        if let Some(saved) = entry.saved.iter_mut().find(|saved| saved.number == number) {
            saved.diagnosed = diagnosed;
            saved.conversation = None;
        }
    }

    /// The saved cases of one target.
    pub fn saved_cases(&self, target: usize) -> impl Iterator<Item = &SavedCase> {
        let of_target = self.entries.iter().filter(move |(key, _)| key.target == target);
        of_target.flat_map(|(_, entry)| &entry.saved)
    }

    /// Whether no other case of this target shows the same finding better.
    pub fn would_report(&self, target: usize, number: u64, diagnosed: &DiagnosedCase) -> bool {
        let is_better = |other: &SavedCase| {
            other.diagnosed.traced().is_like(diagnosed.traced())
                && (other.diagnosed.rank(), other.number) < (diagnosed.rank(), number)
        };
        !self.saved_cases(target).any(is_better)
    }

    /// Forgets the signatures of which no case was shrunk.
    pub fn drop_unexamined(&mut self) {
        self.entries.retain(|_, entry| entry.saved.iter().any(|saved| saved.diagnosed.is_shrunk));
    }
}
