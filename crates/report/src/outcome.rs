//! What came of a command.

use std::{collections::BTreeMap, path::PathBuf};

use raydiff_cases::{connection::TestedTarget, registry::Level};
use raydiff_question::{
    error::{Error, Halt},
    failure::FindingKind,
    situations::coverage::{Coverage, FamilyCoverage},
};
use raydiff_run::{
    identity::Command,
    progress::TargetProgress,
    replays::Sighting,
    scope::Scope,
    state::{Ending, Run},
    timeline::Moment,
    verdict::{CampaignEvidence, Evidence, Judgement, TargetEvidence, Verdict, decide},
};

use super::{
    cause::{Cause, causes},
    finding::Finding,
    inherited::ReportedInherited,
    replayed::{GivenReply, ReplayedCase},
    sweep::ReportedSweep,
};

/// What one target was asked.
#[derive(Clone, Debug)]
pub struct ReportedTarget {
    /// As on the command line.
    pub name: String,
    /// The target as it was when its newest run started.
    pub sighting: Sighting,
    /// Its cases.
    pub progress: TargetProgress,
    /// How many of them it got wrong.
    pub wrong_cases: u64,
    /// Whether it is known to be a program. A stored run does not say.
    pub is_process: bool,
    /// How it was asked and read, where that had to be found out. A stored run does not say.
    pub how_connected: Option<String>,
}

/// What came of a command.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The seed, where one campaign drew cases.
    pub seed: Option<u64>,
    /// The cases compared at each level.
    pub levels: BTreeMap<Level, u64>,
    /// How long it ran.
    pub seconds: f64,
    /// What each target was asked.
    pub targets: Vec<ReportedTarget>,
    /// By target and first case.
    pub findings: Vec<Finding>,
    /// Those that `--ignore` waives.
    pub ignored: Vec<Finding>,
    /// The wrong answers that the baseline gives too. They do not count.
    pub inherited: Vec<ReportedInherited>,
    /// The findings whose case a later build got right under `replay`. They no longer count.
    pub fixed: Vec<Finding>,
    /// For `replay`: each target's result on each case, until they are made into `replayed`.
    pub given_replies: Vec<GivenReply>,
    /// For `replay`: what became of each case on the target where it was found.
    pub replayed: Vec<ReplayedCase>,
    /// For `replay` of cases that stored runs found: the findings of those runs that still count.
    pub left: Option<Vec<Finding>>,
    /// Whether every target is one of raydiff's own right generators, or the stand-in of `init`.
    pub is_self_test: bool,
    /// Whether it is shown by the Rust API, so that advice names methods and not flags.
    pub is_of_rust_api: bool,
    /// What each sweep through positions has shown.
    pub sweeps: Vec<ReportedSweep>,
    /// The situations tried.
    pub coverage: Coverage,
    /// Whether they are to be held against those of Chess960.
    pub chess960: bool,
    /// The plot over time.
    pub moments: Vec<Moment>,
    /// What else the user should know.
    pub notes: Vec<String>,
    /// How the targets talk, and other facts that only the page and the JSON report show.
    pub details: Vec<String>,
    /// What went wrong on our side or in the input. To show errors, take those of
    /// [`judgement`](Self::judgement), which has these and more.
    pub errors: Vec<Error>,
    /// Whether a signal ended it.
    pub is_interrupted: bool,
    /// Whether every run in it has spent its budget.
    pub is_complete: bool,
    /// The runs' folders.
    pub folders: Vec<PathBuf>,
    /// What each of its campaigns gives the verdict to rest on.
    pub campaigns: Vec<CampaignEvidence>,
}

impl From<Halt> for Report {
    /// The report of a command that ended before its first case.
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Error(error) => Self { errors: vec![error], ..Self::default() },
            Halt::Stopped => Self { is_interrupted: true, ..Self::default() },
        }
    }
}

impl Report {
    /// A run's report.
    pub fn of(run: &Run) -> Self {
        let named = run.identity.targets.iter().cloned().zip(run.targets.iter().cloned());
        let mut report = Self {
            seed: run.seed,
            levels: run.cases_by_level(),
            seconds: run.seconds,
            targets: named
                .enumerate()
                .map(|(place, (name, progress))| ReportedTarget {
                    name,
                    sighting: run.sighting(place),
                    progress,
                    wrong_cases: run.tally.wrong_cases(place),
                    is_process: false,
                    how_connected: run.connections[place].summary.clone(),
                })
                .collect(),
            inherited: ReportedInherited::all_of(run),
            sweeps: ReportedSweep::all_of(run),
            chess960: run.identity.chess960,
            moments: run.moments.clone(),
            notes: run.notes.clone(),
            details: run.details.clone(),
            is_complete: run.ending == Ending::Finished,
            ..Self::default()
        };
        // A pass says what it covered only where the cases were ours to choose.
        if run.seed.is_some() {
            report.coverage = run.coverage.clone();
        }
        let mut groups = run.tally.groups();
        groups.sort_by_key(|group| (group.target, group.best.diagnosed.case.level(), group.first));
        for group in &groups {
            let list =
                if run.is_ignored(group) { &mut report.ignored } else { &mut report.findings };
            list.push(Finding::new(run, group));
        }
        report.campaigns = vec![CampaignEvidence {
            is_complete: report.is_complete,
            is_gate: run.identity.command == Command::Check,
            dead_runs: Vec::new(),
            unasked_cases: run.unasked_cases.clone(),
            samples: run.samples(),
            findings: report.findings.len(),
            targets: report.targets.iter().map(|target| report.evidence_of(target)).collect(),
        }];
        report
    }

    /// Adds what was learnt about each target before the first case.
    pub fn add_connections(&mut self, tested: &[TestedTarget]) {
        for (target, tested) in self.targets.iter_mut().zip(tested) {
            target.is_process = tested.is_process;
            target.how_connected.clone_from(&tested.how_connected);
        }
    }

    /// Gives a target no credit for the runs that started up to this time, because it has been
    /// rebuilt since. Their findings stand.
    pub fn discount_runs(&mut self, target: &str, until: u64) {
        for sample in self.campaigns.iter_mut().flat_map(|campaign| &mut campaign.samples) {
            if sample.target == target && sample.started <= until {
                sample.asked_cases = 0;
                sample.right_cases = 0;
                sample.seconds = 0.0;
            }
        }
        for reported in &mut self.targets {
            if reported.name == target && reported.sighting.at <= until {
                reported.progress.scope = Scope::default();
            }
        }
    }

    /// Whether raydiff chose its cases. Only then does a pass say what it has covered.
    pub fn has_drawn_cases(&self) -> bool {
        self.campaigns.iter().any(|campaign| !campaign.samples.is_empty())
    }

    fn evidence_of(&self, target: &ReportedTarget) -> TargetEvidence {
        let is_its_failure = |finding: &&Finding| {
            finding.target == target.name && finding.diagnosed.kind != FindingKind::Mismatch
        };
        let waived: u64 = self.ignored.iter().filter(is_its_failure).map(|it| it.count).sum();
        let inherited = self.inherited.iter().filter(|inherited| {
            inherited.target == target.name && inherited.replies.kind != FindingKind::Mismatch
        });
        TargetEvidence {
            name: target.name.clone(),
            compared: target.progress.compared,
            waived_failures: waived + inherited.map(|it| it.replies.cases).sum::<u64>(),
            avoided: target.progress.avoided(),
            has_fixed_finding: false,
        }
    }

    /// Its findings by cause, the one to fix first at the front.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        causes(&self.findings)
    }

    /// The cases compared.
    pub fn cases(&self) -> u64 {
        self.levels.values().sum()
    }

    /// How much of each family of situations was tried: nothing, if no situation was.
    pub fn families(&self) -> Vec<FamilyCoverage> {
        if self.coverage.count() == 0 {
            return Vec::new();
        }
        self.coverage.by_family(self.chess960)
    }

    /// The verdict, with every error that is to be shown.
    pub fn judgement(&self) -> Judgement {
        decide(Evidence {
            is_interrupted: self.is_interrupted,
            errors: &self.errors,
            campaigns: &self.campaigns,
        })
    }

    /// The verdict alone.
    pub fn verdict(&self) -> Verdict {
        self.judgement().verdict
    }
}
