//! The last stage: a run's outcome, for people and for machines.

mod diagram;
mod github;
mod html;
mod json;
mod junit;
mod merge;
mod text;

use std::{collections::BTreeMap, path::PathBuf};

pub use diagram::Diagram;
pub use merge::{merge, one_after_another};

use crate::{
    Error,
    answer::Kind,
    case::{Case, Level},
    compare::Difference,
    examine::Specimen,
    generate::Coverage,
    store::{Cases, Ending, Moment, Run, TargetProgress},
    text::{counted, printable, shell_word, thousands},
};

/// The outcome in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every target was compared, and was right.
    Agree,
    /// There are findings.
    Disagree,
    /// A signal ended it.
    Interrupted,
    /// It could not be said.
    Error,
}

/// The cases that one target gets wrong for one reason.
#[derive(Clone, Debug)]
pub struct Finding {
    /// As on the command line.
    pub target: String,
    /// The case that shows it best.
    pub specimen: Specimen,
    /// That case before it was shrunk, and what was wrong there.
    pub before: (Case, Difference),
    /// The file and line that it came from.
    pub origin: Option<String>,
    /// Its first case, from 1 within its level.
    pub first_case: u64,
    /// Its cases.
    pub count: u64,
    /// Its case file.
    pub file: Option<PathBuf>,
    /// A command that shows it again.
    pub replay: Option<String>,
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
    pub targets: Vec<(String, TargetProgress)>,
    /// By target and first case.
    pub findings: Vec<Finding>,
    /// Those that `--ignore` waives.
    pub ignored: Vec<Finding>,
    /// The situations tried.
    pub coverage: Coverage,
    /// Whether they are to be held against those of Chess960.
    pub chess960: bool,
    /// The plot over time.
    pub moments: Vec<Moment>,
    /// What else the user should know.
    pub notes: Vec<String>,
    /// What went wrong on our side or in the input.
    pub errors: Vec<Error>,
    /// Whether a signal ended it.
    pub interrupted: bool,
    /// Whether every run in it has spent its budget.
    pub complete: bool,
    /// The runs' folders.
    pub folders: Vec<PathBuf>,
}

impl Report {
    /// A report of nothing but an error.
    pub fn failed(error: Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    /// A run's report. Its findings' case files are written to `cases` where they are missing.
    pub fn of(run: &Run, cases: Option<&Cases>) -> Self {
        let mut report = Self {
            seed: run.seed,
            levels: run.levels.iter().map(|(&level, progress)| (level, progress.cases)).collect(),
            seconds: run.seconds,
            targets: run
                .identity
                .targets
                .iter()
                .cloned()
                .zip(run.targets.iter().cloned())
                .collect(),
            // A pass says what it covered only where the cases were ours to choose.
            coverage: run.seed.map(|_| run.coverage.clone()).unwrap_or_default(),
            chess960: run.is_chess960(),
            moments: run.moments.clone(),
            notes: run.notes.clone(),
            complete: run.ending == Ending::Finished,
            ..Self::default()
        };
        let mut groups = run.tally.groups();
        groups.sort_by_key(|group| (group.target, group.best.specimen.case.level(), group.first));
        for group in groups {
            let (target, specimen) =
                (run.identity.targets[group.target].clone(), group.best.specimen.clone());
            let file = cases.and_then(|cases| {
                cases.save(&target, &specimen).map_err(|error| report.errors.push(error)).ok()
            });
            let replay = file
                .as_ref()
                .map(|file| replay_command(file, &target, &specimen.case, &run.replay_flags));
            let list = if run.ignore.contains(&specimen.diagnosis) {
                &mut report.ignored
            } else {
                &mut report.findings
            };
            let (before, origin) = (
                (group.best.lead.case.clone(), group.best.first_seen.clone()),
                group.best.origin.clone(),
            );
            list.push(Finding {
                target,
                specimen,
                before,
                origin,
                first_case: group.first + 1,
                count: group.count,
                file,
                replay,
            });
        }
        if report.complete {
            let gate = run.identity.command == "check";
            let hollow =
                report.targets.iter().filter_map(|target| report.why_no_pass(target, gate));
            let errors: Vec<_> = hollow.map(Error::CouldNotTest).collect();
            report.errors.extend(errors);
        }
        report
    }

    /// Why a target has not passed though it may have no finding. A gate must ask every case.
    fn why_no_pass(
        &self,
        (target, progress): &(String, TargetProgress),
        gate: bool,
    ) -> Option<String> {
        let name = printable(target);
        if progress.compared == 0 {
            return Some(format!("nothing was compared on {name}"));
        }
        let waived = self.ignored.iter().filter(|finding| finding.target == *target);
        let failures = waived.filter(|finding| finding.specimen.kind != Kind::Mismatch);
        let failed: u64 = failures.map(|finding| finding.count).sum();
        let avoided = progress.skipped.get(TargetProgress::AVOIDED).copied().unwrap_or(0);
        let (unanswered, all) = (failed + avoided, progress.compared + avoided);
        let too_few = 2 * unanswered > all || gate && avoided > 0;
        (self.findings.is_empty() && failed > 0 && too_few).then(|| {
            let (unanswered, all) = (thousands(unanswered), counted(all, "case"));
            format!("too little was compared on {name}: failures that --ignore waives left {unanswered} of {all} without an answer")
        })
    }

    /// The cases compared.
    pub fn cases(&self) -> u64 {
        self.levels.values().sum()
    }

    /// Agreement needs something to have been compared.
    pub fn verdict(&self) -> Verdict {
        if self.interrupted {
            Verdict::Interrupted
        } else if !self.findings.is_empty() {
            Verdict::Disagree
        } else if !self.errors.is_empty() || self.cases() == 0 {
            Verdict::Error
        } else {
            Verdict::Agree
        }
    }
}

/// A path as a word of a command: one that starts with a dash must not pass for a flag.
fn path_word(path: &std::path::Path) -> String {
    let text = path.to_string_lossy();
    shell_word(&if text.starts_with('-') { format!("./{text}") } else { text.into_owned() })
}

fn replay_command(
    file: &std::path::Path,
    target: &str,
    case: &Case,
    flags: &[(String, Option<String>)],
) -> String {
    let mut words = vec!["raydiff replay".into(), path_word(file), "-t".into(), shell_word(target)];
    words.extend(
        flags
            .iter()
            .flat_map(|(flag, value)| [Some(flag), value.as_ref()])
            .flatten()
            .map(|word| shell_word(word)),
    );
    words
        .extend((case.is_chess960() && target.starts_with("script:")).then(|| "--chess960".into()));
    words.join(" ")
}
