//! Everything that a run knows, as it is checkpointed.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Ranges, check_format};
use crate::{
    case::Level,
    generate::{Coverage, STREAM_VERSION},
    tally::{Group, Tally},
};

const FORMAT: u32 = 1;
/// The most points that the plot over time keeps.
const MOMENTS: usize = 256;

/// One of several runs that share a campaign's cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    /// From 1.
    pub number: u64,
    /// How many there are.
    pub of: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, of: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        let valid = |shard: &Self| (1..=shard.of).contains(&shard.number) && shard.of <= 100_000;
        parts.filter(valid).ok_or("a shard is K/N, with K from 1 to N and N at most 100000")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// When a run ends: at whichever comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// Cases for each level.
    pub cases: Option<u64>,
    /// Time for all levels.
    pub seconds: Option<f64>,
}

/// What must be the same for two runs to be parts of one campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The subcommand.
    pub command: String,
    /// As on the command line.
    pub targets: Vec<String>,
    /// Each option that bears on the cases or the findings, by its flag.
    pub options: BTreeMap<String, String>,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// It is running, or it was killed.
    Open,
    /// A signal or an error ended it.
    Interrupted,
    /// Its budget is spent.
    Finished,
}

/// One level's progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LevelProgress {
    /// The numbers that need no asking: done, or another shard's.
    pub done: Ranges,
    /// The cases that were compared on some target.
    pub cases: u64,
    /// The workers' time.
    pub seconds: f64,
}

/// One target's progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TargetProgress {
    /// The cases on which it was compared.
    pub compared: u64,
    /// The cases that it was not asked, by the reason.
    pub skipped: BTreeMap<String, u64>,
}

impl TargetProgress {
    /// The reason for which cases are skipped to save the time that their failures would take.
    pub const AVOIDED: &str = "it keeps failing on cases like these";
}

/// A point of the plot over time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moment {
    /// Since the start.
    pub seconds: f64,
    /// Tried so far.
    pub situations: u64,
    /// Found so far.
    pub findings: u64,
}

/// A run. Its counts and its tally always speak of the same cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    format: u32,
    /// The `STREAM_VERSION` of the release that made it.
    pub stream: u32,
    /// What it tests.
    pub identity: Identity,
    /// For commands that draw cases.
    pub seed: Option<u64>,
    /// Its part of the campaign.
    pub shard: Shard,
    /// When it ends.
    pub budget: Budget,
    /// The flags that a replay needs.
    pub replay_flags: Vec<(String, Option<String>)>,
    /// The diagnoses that do not fail it.
    pub ignore: Vec<String>,
    /// Milliseconds from 1970 to its start.
    pub started: u64,
    /// How long it has run.
    pub seconds: f64,
    /// How it stands.
    pub ending: Ending,
    /// Progress by level.
    pub levels: BTreeMap<Level, LevelProgress>,
    /// Progress by target, in the order of `identity.targets`.
    pub targets: Vec<TargetProgress>,
    /// The wrong answers.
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
        let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            format: FORMAT,
            stream: STREAM_VERSION,
            targets: vec![TargetProgress::default(); identity.targets.len()],
            identity,
            seed,
            shard: Shard::default(),
            budget: Budget::default(),
            replay_flags: Vec::new(),
            ignore: Vec::new(),
            started: since_1970.as_millis() as u64,
            seconds: 0.0,
            ending: Ending::Open,
            levels: BTreeMap::new(),
            tally: Tally::default(),
            coverage: Coverage::default(),
            moments: vec![Moment::default()],
            notes: Vec::new(),
        }
    }

    /// Reads a checkpoint.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<i64>,
        }
        let damaged = |cause: serde_json::Error| format!("the run is damaged: {cause}");
        check_format(
            serde_json::from_slice::<Version>(bytes).map_err(damaged)?.format,
            FORMAT,
            "run",
        )?;
        let run: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        let targets = run.identity.targets.len();
        let is_time = |seconds: f64| (0.0..1e12).contains(&seconds);
        let sound = run.targets.len() == targets
            && run.tally.0.iter().all(|(key, entry)| {
                key.target < targets && entry.cases >= entry.exemplars.len() as u64
            })
            && run.levels.values().all(|level| level.done.is_sound())
            && is_time(run.seconds)
            && run.budget.seconds.is_none_or(is_time);
        if sound {
            Ok(run)
        } else {
            Err("the run is damaged: its parts do not fit together".into())
        }
    }

    /// The cases that were compared.
    pub fn cases(&self) -> u64 {
        self.levels.values().map(|level| level.cases).sum()
    }

    /// Whether its random legal cases are Chess960.
    pub fn is_chess960(&self) -> bool {
        self.identity.options.contains_key("--chess960")
    }

    /// The findings that fail it.
    fn findings(&self) -> impl Iterator<Item = Group<'_>> {
        let groups = self.tally.groups().into_iter();
        groups.filter(|group| !self.ignore.contains(&group.best.specimen.diagnosis))
    }

    /// Those of its findings that are shrunk and diagnosed.
    pub fn examined_findings(&self) -> impl Iterator<Item = Group<'_>> {
        self.findings().filter(|group| group.best.specimen.shrunk)
    }

    /// Adds the present to the plot. Points thin out as the run grows, so their number is bounded.
    pub fn mark_moment(&mut self) {
        let now = Moment {
            seconds: self.seconds,
            situations: self.coverage.count(),
            findings: self.findings().count() as u64,
        };
        if let [.., before, last] = self.moments[..]
            && last.seconds - before.seconds < last.seconds / (MOMENTS / 16) as f64
        {
            self.moments.pop();
        }
        self.moments.push(now);
        if self.moments.len() > MOMENTS {
            self.moments.remove(1);
        }
    }
}
