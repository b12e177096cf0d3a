//! `fuzz`: a campaign of random cases.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use super::{Inputs, Settings, Watch, reported, resume};
use crate::{
    campaign::{Plan, Tolerance, execute},
    report::Report,
    store::{Budget, Ending, RunFolder, Shard},
    target::Halt,
    text::{counted, thousands},
};

/// A campaign's own options.
#[derive(Clone, Debug, Default)]
pub struct Fuzz {
    /// With neither part, ten seconds.
    pub budget: Budget,
    /// Without one, a random seed.
    pub seed: Option<u64>,
    /// Its part of the campaign.
    pub shard: Shard,
    /// A file of positions to send first, and then to vary.
    pub positions: Option<PathBuf>,
    /// Whether to go on with the newest run like it.
    pub resume: bool,
}

const DEFAULT_SECONDS: f64 = 10.0;

/// Runs a campaign.
pub fn fuzz(settings: &Settings, options: &Fuzz, watch: Watch) -> Report {
    reported(campaign(settings, options, watch))
}

fn campaign(settings: &Settings, options: &Fuzz, watch: Watch) -> Result<Report, Halt> {
    let (mut inputs, mut identity) = (Inputs::default(), settings.identity("fuzz"));
    if let Some(path) = &options.positions {
        identity.options.insert(
            "--positions".into(),
            format!("with digest {:016x}", inputs.positions(settings, path)?.0),
        );
    }
    let earlier = settings
        .out
        .as_ref()
        .filter(|_| options.resume)
        .map(|out| resume::find(out, &identity, options))
        .transpose()?
        .flatten();
    let (folder, mut run) = match earlier {
        Some((folder, run)) if run.ending == Ending::Finished => {
            return Ok(Report {
                folders: vec![folder.path],
                ..Report::of(&run, settings.cases().as_ref())
            });
        }
        Some((folder, run)) => (Some(folder), run),
        None => {
            // Short enough to type, and for any JSON reader to keep whole.
            let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
            let mut run = settings.new_run(identity, Some(seed));
            let unbounded = options.budget == Budget::default();
            run.budget = if unbounded {
                Budget { seconds: Some(DEFAULT_SECONDS), cases: None }
            } else {
                options.budget
            };
            run.shard = options.shard;
            (None, run)
        }
    };
    let panel = settings.open(&inputs)?;
    if !run.levels.is_empty() && !run.levels.keys().eq(&panel.levels) {
        return Err(crate::Error::Input(
            "cannot resume: the targets now answer other levels than they did".into(),
        )
        .into());
    }
    let mut streams = settings.streams(&panel, inputs, &mut run);
    if options.positions.is_some() && streams.iter().all(|stream| stream.given.count() == 0) {
        let causes = crate::text::join(run.notes.iter().take(1), "");
        return Err(crate::Error::Input(format!(
            "no position of --positions serves the levels that the targets answer; {causes}"
        ))
        .into());
    }
    for stream in &mut streams {
        (stream.vary_given, stream.limit) = (true, run.budget.cases);
    }
    let given: Vec<_> = streams.iter().map(|stream| (stream.level, stream.given.count())).collect();
    let folder =
        folder.map(Ok).or_else(|| settings.out.as_deref().map(RunFolder::create)).transpose()?;
    let tolerance = if run.budget.seconds.is_some() { Tolerance::Avoid } else { Tolerance::AskAll };
    let shards = run.shard.of;
    let mut report =
        execute(Plan { folder, tolerance, ..settings.plan(panel, streams) }, run, watch);
    let skipped: u64 = report.targets.iter().flat_map(|target| target.1.skipped.values()).sum();
    for (level, given) in given
        .into_iter()
        .filter(|(level, given)| shards == 1 && report.levels[level] + skipped < *given)
        .collect::<Vec<_>>()
    {
        let sent = thousands(report.levels[&level]);
        report.notes.push(format!(
            "the run ended after {sent} of the {} that --positions gives at the {level} level",
            counted(given, "case")
        ));
    }
    Ok(report)
}
