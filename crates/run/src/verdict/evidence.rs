//! All that a verdict rests on, as plain data.

use raydiff_cases::registry::Level;
use raydiff_question::error::Error;

use crate::build::Build;

/// What one target did in one campaign.
#[derive(Clone, Debug, Default)]
pub struct TargetEvidence {
    /// As on the command line.
    pub name: String,
    /// The cases that it was asked.
    pub compared: u64,
    /// Those of them that ended in a crash, a hang or garbage which is waived or inherited.
    pub waived_failures: u64,
    /// The cases that it was not asked, because it keeps failing on their like.
    pub avoided: u64,
    /// Whether it had a finding that a later build has got right.
    pub has_fixed_finding: bool,
}

/// How many of raydiff's own cases one build of one target got right, at one level.
#[derive(Clone, Debug)]
pub struct Sample {
    /// As on the command line.
    pub target: String,
    /// Its build, where that is known.
    pub build: Option<Build>,
    /// Milliseconds from 1970 to the start of the run.
    pub started: u64,
    /// The level.
    pub level: Level,
    /// The cases that it was asked.
    pub asked_cases: u64,
    /// Those that it got right.
    pub right_cases: u64,
    /// How long the run took, at all its levels.
    pub seconds: f64,
}

/// A run that was killed, or that an error ended.
#[derive(Clone, Debug)]
pub struct DeadRun {
    /// Its folder.
    pub folder: String,
    /// The command that takes it to its end.
    pub command: String,
}

/// What happened in one campaign, with all its shards.
#[derive(Clone, Debug, Default)]
pub struct CampaignEvidence {
    /// Whether it has spent its budget.
    pub is_complete: bool,
    /// Whether it is the gate, which must ask every one of its cases.
    pub is_gate: bool,
    /// Its runs that were killed, or that an error ended.
    pub dead_runs: Vec<DeadRun>,
    /// For each stored case that no target could be asked: its file and the reason.
    pub unasked_cases: Vec<String>,
    /// The findings that are neither waived nor fixed.
    pub findings: usize,
    /// One for each target.
    pub targets: Vec<TargetEvidence>,
    /// One for each target and level. There are none where the user chose the cases.
    pub samples: Vec<Sample>,
}

/// All that a verdict rests on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence<'a> {
    /// Whether a signal ended the command.
    pub is_interrupted: bool,
    /// What went wrong on our side or in the input.
    pub errors: &'a [Error],
    /// The campaigns that are reported.
    pub campaigns: &'a [CampaignEvidence],
}
