//! One finding, as it is reported.

use std::path::PathBuf;

use raydiff_cases::{diagnosed::DiagnosedCase, registry::Case};
use raydiff_question::{
    causes::{fault::Fault, linking::Traced},
    symptom::Difference,
};
use raydiff_run::{replays::Sighting, state::Run, tally::groups::Group};

/// The cases that one target gets wrong for one reason.
#[derive(Clone, Debug)]
pub struct Finding {
    /// As on the command line.
    pub target: String,
    /// The case that shows it best.
    pub diagnosed: DiagnosedCase,
    /// That case before it was shrunk.
    pub unshrunk_case: Case,
    /// What was wrong there.
    pub unshrunk_difference: Difference,
    /// The file and line that it came from.
    pub origin: Option<String>,
    /// Its first case, from 1 within its level.
    pub first_case: u64,
    /// Its cases.
    pub count: u64,
    /// How many of them were shrunk and shown to have this diagnosis.
    pub examined: u64,
    /// The faults that any of its cases was traced to.
    pub faults: Vec<Fault>,
    /// The target as it was when this was found.
    pub found: Sighting,
    /// The words that a replay needs on its command line to meet the same target.
    pub replay_flags: Vec<String>,
    /// The folder of the run that found it, in a report of stored runs.
    pub run_folder: Option<PathBuf>,
    /// Its files, once they are saved.
    pub files: Option<FindingFiles>,
}

/// Where a finding is saved.
#[derive(Clone, Debug)]
pub struct FindingFiles {
    /// Its case file.
    pub case_file: PathBuf,
    /// The conversation that led to it, if it is flaky.
    pub conversation: Option<PathBuf>,
    /// A command that shows it again.
    pub replay: String,
    /// A command that replays every case file in its folder.
    pub replay_all: String,
}

impl Finding {
    /// A group of a run's tally, as a finding.
    pub fn new(run: &Run, group: &Group) -> Self {
        Self {
            target: run.identity.targets[group.target].clone(),
            diagnosed: group.best.diagnosed.clone(),
            unshrunk_case: group.best.mismatch.case.clone(),
            unshrunk_difference: group.best.first_difference.clone(),
            origin: group.best.origin.clone(),
            first_case: group.first + 1,
            count: group.count,
            examined: group.examined,
            faults: group.faults.clone(),
            found: run.sighting(group.target),
            replay_flags: run.replay_flags.clone(),
            run_folder: None,
            files: None,
        }
    }

    /// Its diagnosis, and the faults that it was traced to.
    pub fn traced(&self) -> Traced<'_> {
        Traced { diagnosis: self.diagnosed.diagnosis, faults: &self.faults }
    }

    /// Whether both have the same target and diagnosis, and no experiment has told them apart.
    pub fn is_like(&self, other: &Self) -> bool {
        self.target == other.target && self.traced().is_like(other.traced())
    }
}
