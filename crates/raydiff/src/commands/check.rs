//! `check`: the corpus, the sweep and a fixed campaign. The same target gets the same cases.

use std::path::PathBuf;

use raydiff_board::Slider;

use super::{
    Inputs, Panel, Settings, Watch,
    inputs::{files, is_case_file},
    reported,
};
use crate::{
    Error,
    campaign::{Plan, Tolerance, execute},
    case::Level,
    generate::Sweep,
    report::{Report, Verdict},
    store::{Budget, Identity, RunFolder},
    target::Halt,
    text::{counted, join, thousands},
};

/// The gate's own options.
#[derive(Clone, Debug)]
pub struct Check {
    /// A folder of case files. Without one, `corpus` where it exists.
    pub corpus: Option<PathBuf>,
    /// Random cases for each level.
    pub cases: u64,
    /// Their seed.
    pub seed: u64,
}

impl Default for Check {
    fn default() -> Self {
        Self { corpus: None, cases: 10_000, seed: 1 }
    }
}

/// Runs the gate.
pub fn check(settings: &Settings, options: &Check, watch: Watch) -> Report {
    let corpus =
        options.corpus.clone().or(Some(PathBuf::from("corpus")).filter(|default| default.is_dir()));
    reported((|| {
        let inputs = options.read_corpus(settings, corpus)?;
        options.run(settings, settings.open(&inputs)?, inputs, watch)
    })())
}

impl Check {
    /// Reads a corpus. One that the user names must hold a case.
    pub(crate) fn read_corpus(
        &self,
        settings: &Settings,
        corpus: Option<PathBuf>,
    ) -> Result<Inputs, Error> {
        let mut inputs = Inputs::default();
        let Some(corpus) = corpus else { return Ok(inputs) };
        let paths = files(&corpus, &is_case_file)?;
        if paths.is_empty() && self.corpus.is_some() {
            return Err(Error::in_file(&corpus, "this corpus holds no case file (*.toml)"));
        }
        paths.iter().try_for_each(|path| inputs.case_file(settings, path).map(drop))?;
        inputs.remarks.push(format!(
            "{} from {}",
            counted(inputs.count(), "case"),
            corpus.display()
        ));
        Ok(inputs)
    }

    /// Runs the gate on targets that are started.
    pub(crate) fn run(
        &self,
        settings: &Settings,
        panel: Panel,
        inputs: Inputs,
        watch: Watch,
    ) -> Result<Report, Halt> {
        let targets = panel.subjects.iter().map(|subject| subject.name.clone()).collect();
        let mut run =
            settings.new_run(Identity { targets, ..settings.identity("check") }, Some(self.seed));
        run.budget = Budget { cases: Some(self.cases), seconds: None };
        let mut streams = settings.streams(&panel, inputs, &mut run);
        for stream in &mut streams {
            stream.sweep = true;
            stream.limit = Some(stream.fixed().saturating_add(self.cases));
        }
        let (levels, folder) =
            (panel.levels.clone(), settings.out.as_deref().map(RunFolder::create).transpose()?);
        // A failure that is waived settles no verdict, so the cases beyond it must still be asked.
        let waived = settings.ignore.iter().any(|diagnosis| diagnosis.may_be_failure());
        let tolerance = if waived { Tolerance::AskAll } else { Tolerance::GiveUp };
        let mut report =
            execute(Plan { folder, tolerance, ..settings.plan(panel, streams) }, run, watch);
        if report.verdict() == Verdict::Agree && report.ignored.is_empty() {
            report.notes.extend(what_it_shows(&levels, &settings.sliders(), self.cases));
        }
        Ok(report)
    }
}

/// What a pass proves, and what it only samples.
fn what_it_shows(levels: &[Level], sliders: &[Slider], cases: u64) -> Vec<String> {
    let swept_levels: Vec<_> = levels.iter().filter(|&&level| level != Level::Legal).collect();
    let swept = sliders
        .iter()
        .map(|&slider| (slider, Sweep::occupancies(&[slider])))
        .filter(|swept| swept.1 > 0);
    let swept =
        join(swept.map(|(slider, count)| format!("{} {slider}", thousands(count))), " and ");
    let mut sampled = Vec::new();
    let mut lines = Vec::new();
    if !swept_levels.is_empty() {
        lines.extend((!swept.is_empty()).then(|| format!("proved: right on every on-ray occupancy ({swept}) with nothing off the rays, at {}", join(swept_levels, " and "))));
        sampled.extend(
            (!swept.is_empty())
                .then_some("pieces off the rays (one random set for each occupancy)"),
        );
        sampled
            .extend(levels.contains(&Level::Slides).then_some("the blockers' colours and roles"));
        sampled.extend(sliders.contains(&Slider::Queen).then_some("queens"));
    }
    sampled.extend(levels.contains(&Level::Legal).then_some("legal moves"));
    lines.push(format!(
        "only sampled: {}; {} a level",
        sampled.join(", "),
        counted(cases, "random case")
    ));
    lines
}
