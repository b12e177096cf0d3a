//! Everything that a run knows.

use std::collections::BTreeMap;

use super::{
    build::Build,
    identity::Identity,
    position_sweep::{PositionSweep, Swept},
    ranges::Ranges,
    replays::Sighting,
    shard::Shard,
    timeline::{self, Moment},
};
use crate::{
    questions::Level,
    situations::coverage::Coverage,
    stream::STREAM_VERSION,
    tally::{
        counts::{Key, Tally},
        groups::Group,
    },
    verdict::Sample,
};

/// When a run ends: at whichever comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budget {
    /// Cases for each level.
    pub cases: Option<u64>,
    /// Time for all levels.
    pub seconds: Option<f64>,
    /// The time up to which the run goes on past `seconds`, while its pass is thin.
    pub seconds_while_thin: Option<f64>,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It is running, or it was killed.
    Open,
    /// A signal ended it, and it was saved.
    Interrupted,
    /// An error ended it.
    Aborted,
    /// `--fail-fast` ended it before its budget was spent.
    StoppedAtFinding,
    /// Its budget is spent.
    Finished,
}

impl Ending {
    /// Whether the run came to the end that it was meant to, so that there is nothing to resume.
    pub fn is_final(self) -> bool {
        matches!(self, Self::StoppedAtFinding | Self::Finished)
    }
}

/// One level's progress.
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
        for (reason, cases) in &more.skipped {
            *self.skipped.entry(reason.clone()).or_default() += cases;
        }
    }
}

/// A run. Its counts and its tally always speak of the same cases.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it tests.
    pub identity: Identity,
    /// The `STREAM_VERSION` of the release that started it.
    pub stream: u32,
    /// For commands that draw cases.
    pub seed: Option<u64>,
    /// Its part of the campaign.
    pub shard: Shard,
    /// When it ends.
    pub budget: Budget,
    /// The words that a replay needs on its command line to meet the same targets.
    pub replay_flags: Vec<String>,
    /// Milliseconds from 1970 to its start, once it has a folder.
    pub started: u64,
    /// How long it has run.
    pub seconds: f64,
    /// How it stands.
    pub ending: Ending,
    /// Progress by level.
    pub levels: BTreeMap<Level, LevelProgress>,
    /// Its sweep through positions, if it has one. That counts as the `attacks` level.
    pub position_sweep: Option<PositionSweep>,
    /// Progress by target, in the order of `identity.targets`.
    pub targets: Vec<TargetProgress>,
    /// The build of each target, where it is a program and that was recorded.
    pub builds: Vec<Option<Build>>,
    /// The wrong replies.
    pub tally: Tally,
    /// The situations tried.
    pub coverage: Coverage,
    /// The plot over time.
    pub moments: Vec<Moment>,
    /// What the user should know besides the findings.
    pub notes: Vec<String>,
}

impl Run {
    /// A run that has done nothing yet.
    pub fn new(identity: Identity, seed: Option<u64>) -> Self {
        Self {
            targets: vec![TargetProgress::default(); identity.targets.len()],
            builds: vec![None; identity.targets.len()],
            identity,
            stream: STREAM_VERSION,
            seed,
            shard: Shard::default(),
            budget: Budget::default(),
            replay_flags: Vec::new(),
            started: 0,
            seconds: 0.0,
            ending: Ending::Open,
            levels: BTreeMap::new(),
            position_sweep: None,
            tally: Tally::default(),
            coverage: Coverage::default(),
            moments: vec![Moment::default()],
            notes: Vec::new(),
        }
    }

    /// The cases that were compared.
    pub fn cases(&self) -> u64 {
        self.levels.values().map(|level| level.cases).sum()
    }

    /// Whether this level is only asked in the time that the others can spare.
    pub fn is_extra(&self, level: Level) -> bool {
        level == Level::Attacks && self.position_sweep.is_some_and(|sweep| sweep.is_extra)
    }

    /// Whether `--ignore` waives this finding.
    pub fn is_ignored(&self, group: &Group) -> bool {
        self.identity.ignored.contains(&group.best.diagnosed.diagnosis)
    }

    /// Whether `--ignore` waives every examined case of a signature. Unknown until there is one.
    pub fn waives(&self, key: Key) -> Option<bool> {
        let saved = &self.tally.entries.get(&key)?.saved;
        let mut examined = saved.iter().filter(|saved| saved.diagnosed.is_shrunk).peekable();
        examined.peek()?;
        Some(examined.all(|saved| self.identity.ignored.contains(&saved.diagnosed.diagnosis)))
    }

    /// One of its targets, as it was when the run started.
    pub fn sighting(&self, target: usize) -> Sighting {
        let engine_options = self.identity.engine_options.clone();
        Sighting { at: self.started, build: self.builds[target], engine_options }
    }

    /// How many cases each target got right at each level, where the cases were ours to choose.
    pub fn samples(&self) -> Vec<Sample> {
        let mut samples = Vec::new();
        if self.seed.is_none() {
            return samples;
        }
        for (target, name) in self.identity.targets.iter().enumerate() {
            for (&level, progress) in &self.levels {
                if self.is_extra(level) {
                    continue;
                }
                let entries = self.tally.entries.iter();
                let its_own = entries.filter(|(key, _)| key.target == target && key.level == level);
                let wrong: u64 = its_own.map(|(_, entry)| entry.cases_as_lowest).sum();
                let asked = progress.cases.min(self.targets[target].compared);
                samples.push(Sample {
                    target: name.clone(),
                    build: self.builds[target],
                    started: self.started,
                    level,
                    asked_cases: asked,
                    right_cases: asked.saturating_sub(wrong),
                    seconds: self.seconds,
                });
            }
        }
        samples
    }

    /// The findings that fail it.
    pub fn findings(&self) -> impl Iterator<Item = Group<'_>> {
        self.tally.groups().into_iter().filter(|group| !self.is_ignored(group))
    }

    /// Those of its findings that are shrunk and diagnosed.
    pub fn examined_findings(&self) -> impl Iterator<Item = Group<'_>> {
        self.findings().filter(|group| group.best.diagnosed.is_shrunk)
    }

    /// Adds notes, except those that it has.
    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = String>) {
        add_new_notes(&mut self.notes, notes);
    }

    /// Adds the present to the plot.
    pub fn mark_moment(&mut self) {
        let now = Moment {
            seconds: self.seconds,
            situations: self.coverage.count(),
            findings: self.findings().count() as u64,
        };
        timeline::mark(&mut self.moments, now);
    }

    /// Adds another shard of the same campaign.
    pub fn add_shard(&mut self, shard: &Self) {
        for (&level, progress) in &shard.levels {
            self.levels.entry(level).or_default().cases += progress.cases;
        }
        for (sum, more) in self.targets.iter_mut().zip(&shard.targets) {
            sum.add(more);
        }
        self.position_sweep = self.position_sweep.or(shard.position_sweep);
        self.tally.merge(shard.tally.clone());
        self.coverage.merge(&shard.coverage);
        self.seconds = self.seconds.max(shard.seconds);
        self.moments = timeline::overlaid(&self.moments, &shard.moments);
        self.add_notes(shard.notes.iter().cloned());
        self.mark_moment();
    }
}

/// Adds to a list of notes those that it does not have.
pub fn add_new_notes(notes: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for note in more {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}
