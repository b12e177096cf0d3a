//! How far a run has got with each stream and each target.

use std::collections::BTreeMap;

use super::{position_sweep::Swept, ranges::Ranges, scope::Scope};

/// One stream's progress.
#[derive(Clone, Debug, Default)]
pub struct LevelProgress {
    /// The numbers that need no asking: done, or another shard's.
    pub done: Ranges,
    /// The cases that were compared on some target.
    pub cases: u64,
    /// The workers' time.
    pub seconds: f64,
}

/// Why a target was not asked a case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    /// It keeps failing on cases like this one, and each failure costs time.
    KeepsFailing,
    /// It shows a waived fault on cases like this one, and the time is better spent on others.
    LikeWaived,
    /// It need not be able to answer this case, for the reason given.
    Unfit(String),
}

impl SkipReason {
    /// The reason in words.
    pub fn text(&self) -> &str {
        match self {
            Self::KeepsFailing => "it keeps failing on cases like these",
            Self::LikeWaived => "cases like these show a fault that is ignored",
            Self::Unfit(reason) => reason,
        }
    }
}

/// One target's progress.
#[derive(Clone, Debug, Default)]
pub struct TargetProgress {
    /// The cases on which it was compared.
    pub compared: u64,
    /// The cases that it was not asked, by the reason.
    pub skipped: BTreeMap<SkipReason, u64>,
    /// What it made of the sweep through positions.
    pub swept: Swept,
    /// What it was tested for.
    pub scope: Scope,
}

impl TargetProgress {
    /// The cases that it was not asked, for any reason.
    pub fn all_skipped(&self) -> u64 {
        self.skipped.values().sum()
    }

    /// The cases that it was not asked because it keeps failing on their like.
    pub fn avoided(&self) -> u64 {
        self.skipped.get(&SkipReason::KeepsFailing).copied().unwrap_or(0)
    }

    /// Adds the same target's progress in another run.
    pub fn add(&mut self, more: &Self) {
        self.compared += more.compared;
        self.swept.add(more.swept);
        self.scope.add(&more.scope);
        for (reason, cases) in &more.skipped {
            *self.skipped.entry(reason.clone()).or_default() += cases;
        }
    }
}
