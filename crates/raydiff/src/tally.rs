//! Counts every wrong answer by its signature, and keeps the lowest-numbered few of each.
//!
//! Its size depends on the number of signatures, never on how often they are hit.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    case::{Case, Level},
    compare::{Difference, Lead},
    diagnose::Signature,
    examine::Specimen,
};

/// What an entry counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    /// The target's place in the run's list.
    pub target: usize,
    /// The level.
    pub level: Level,
    /// The signature.
    pub signature: Signature,
}

/// One case that is kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exemplar {
    /// Its number in its level's stream, from 0.
    pub number: u64,
    /// The file and line that it came from, if any.
    pub origin: Option<String>,
    /// Its cause, where examining starts.
    pub lead: Lead,
    /// The case that was asked, where the cause is in another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<Case>,
    /// What was wrong at the cause.
    pub first_seen: Difference,
    /// How far examining has got.
    pub specimen: Specimen,
    /// The conversation that led to it, until it is known not to be flaky.
    #[serde(skip)]
    pub conversation: Option<std::sync::Arc<str>>,
    /// Whether a worker is examining it.
    #[serde(skip)]
    pub claimed: bool,
}

/// The wrong answers of one signature.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The cases that have this signature.
    pub cases: u64,
    /// Those of them that have no lower one, so that a sum of these counts each case once.
    pub led: u64,
    /// By number.
    pub exemplars: Vec<Exemplar>,
}

/// Every signature that a run has met.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Key, Entry)>", into = "Vec<(Key, Entry)>")]
pub struct Tally(pub BTreeMap<Key, Entry>);

impl Tally {
    /// Whether a case of this number would be kept.
    pub fn wants(&self, key: Key, number: u64) -> bool {
        let last =
            self.0.get(&key).and_then(|entry| entry.exemplars.get(key.signature.exemplars() - 1));
        last.is_none_or(|last| number < last.number)
    }

    /// Adds the tally of other cases. The result does not depend on the order of merging.
    pub fn merge(&mut self, other: Self) {
        for (key, more) in other.0 {
            let entry = self.0.entry(key).or_default();
            entry.cases += more.cases;
            entry.led += more.led;
            entry.exemplars.extend(more.exemplars);
            entry.exemplars.sort_by_key(|exemplar| exemplar.number);
            entry.exemplars.truncate(key.signature.exemplars());
        }
    }

    /// An exemplar that is still to be examined. The first of each signature go before the others.
    pub fn claim(&mut self, firsts_only: bool) -> Option<(Key, Exemplar)> {
        let waiting = |(key, entry): (&Key, &Entry)| {
            let place = entry.exemplars.iter().position(|e| !e.claimed && !e.specimen.shrunk)?;
            (place == 0 || !firsts_only).then_some((place, key.signature == Signature::HANG, *key))
        };
        let (place, _, key) = self.0.iter().filter_map(waiting).min()?;
        let exemplar = &mut self.0.get_mut(&key)?.exemplars[place];
        exemplar.claimed = true;
        Some((key, exemplar.clone()))
    }

    /// Stores what examining gave, unless a lower-numbered case has taken the exemplar's place.
    pub fn settle(&mut self, key: Key, number: u64, specimen: Specimen) {
        let exemplars = self.0.get_mut(&key).into_iter().flat_map(|entry| &mut entry.exemplars);
        if let Some(exemplar) = exemplars.into_iter().find(|exemplar| exemplar.number == number) {
            (exemplar.specimen, exemplar.conversation) = (specimen, None);
        }
    }

    /// Whether no other case shows this specimen's finding better.
    pub fn would_show(&self, target: usize, number: u64, specimen: &Specimen) -> bool {
        let mut all = self
            .0
            .iter()
            .filter(|(key, _)| key.target == target)
            .flat_map(|(_, entry)| &entry.exemplars);
        !all.any(|other| {
            other.specimen.diagnosis == specimen.diagnosis
                && (other.specimen.rank(), other.number) < (specimen.rank(), number)
        })
    }

    /// The findings: exemplars grouped by target and diagnosis.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = BTreeMap::<(usize, &str), Vec<(Key, &Exemplar, u64, u64)>>::new();
        for (key, entry) in &self.0 {
            // An unexamined case stands for its signature only where no other does.
            let examined = entry.exemplars.iter().any(|exemplar| exemplar.specimen.shrunk);
            let kept = entry
                .exemplars
                .iter()
                .enumerate()
                .filter(|(place, e)| if examined { e.specimen.shrunk } else { *place == 0 });
            let kept: Vec<_> = kept.map(|(_, exemplar)| exemplar).collect();
            let diagnosis = |exemplar: &&Exemplar| exemplar.specimen.diagnosis.clone();
            let others =
                kept.iter().filter(|other| diagnosis(other) != diagnosis(&kept[0])).count() as u64;
            for (place, exemplar) in kept.iter().enumerate() {
                let (cases, led) = if place == 0 {
                    (entry.cases - others, entry.led.saturating_sub(others))
                } else {
                    (1, 0)
                };
                groups
                    .entry((key.target, &exemplar.specimen.diagnosis))
                    .or_default()
                    .push((*key, exemplar, cases, led));
            }
        }
        groups.into_values().filter_map(|members| Group::new(&members)).collect()
    }
}

/// The cases that one target gets wrong for one reason.
pub struct Group<'a> {
    /// The target's place in the run's list.
    pub target: usize,
    /// The exemplar that shows it best.
    pub best: &'a Exemplar,
    /// The lowest number of its cases at that exemplar's level, from 0.
    pub first: u64,
    /// Its cases. Where a case has several findings this is a lower bound.
    pub count: u64,
}

impl<'a> Group<'a> {
    fn new(members: &[(Key, &'a Exemplar, u64, u64)]) -> Option<Self> {
        let &(key, best, ..) =
            members.iter().min_by_key(|member| (member.1.specimen.rank(), member.1.number))?;
        let at = |level: Level| members.iter().filter(move |member| member.0.level == level);
        let count = |level| {
            at(level)
                .map(|member| member.3)
                .sum::<u64>()
                .max(at(level).map(|member| member.2).max().unwrap_or(0))
        };
        let first = at(key.level).map(|member| member.1.number).min()?;
        Some(Self {
            target: key.target,
            best,
            first,
            count: Level::ALL.into_iter().map(count).sum(),
        })
    }
}

impl From<Vec<(Key, Entry)>> for Tally {
    fn from(entries: Vec<(Key, Entry)>) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl From<Tally> for Vec<(Key, Entry)> {
    fn from(tally: Tally) -> Self {
        tally.0.into_iter().collect()
    }
}
