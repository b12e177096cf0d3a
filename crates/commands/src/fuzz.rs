//! `fuzz`: a campaign of random cases.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use raydiff_campaign::{Inputs, OnFailure, Plan, Watch, execute};
use raydiff_core::{
    error::{Error, Halt},
    questions::Level,
    report::outcome::Report,
    run::{
        identity::Command,
        shard::Shard,
        state::{Budget, Run},
    },
    text::{counted, thousands},
};
use raydiff_store::{case_folder::CaseFolder, spool::Spool};

use crate::{
    finding_files::complete_report,
    position_file::add_positions,
    position_sweep::{name_the_sweep, unswept_targets},
    prepared::{make_plan, new_run_folder, recorded},
    request::Request,
    resume::{Wanted, find_run, rebuilt_target},
};

const DEFAULT_BUDGET: Budget =
    Budget { cases: None, seconds: Some(10.0), seconds_while_thin: Some(60.0) };

/// A campaign's own options.
#[derive(Clone, Debug, Default)]
pub struct Fuzz {
    /// Without one, ten seconds, and up to a minute while the pass is thin.
    pub budget: Option<Budget>,
    /// Without one, a random seed.
    pub seed: Option<u64>,
    /// Its part of the campaign.
    pub shard: Shard,
    /// A file of positions to send first, and then to vary.
    pub positions: Option<PathBuf>,
    /// Whether to go on with the newest run like it.
    pub resume: bool,
}

/// Runs a campaign.
pub fn fuzz(request: &Request, options: &Fuzz, watch: Watch) -> Result<Report, Halt> {
    let mut run = request.new_run(Command::Fuzz, Some(options.seed.unwrap_or_else(random_seed)));
    run.budget = options.budget.unwrap_or(DEFAULT_BUDGET);
    run.shard = options.shard;
    let mut inputs = Inputs::new::<Spool>(&request.selection);
    if let Some(path) = &options.positions {
        let digest = add_positions(&mut inputs, path, &request.selection, &request.interrupt)?;
        let value = format!("with digest {:016x}", digest.0);
        run.identity.other_options.insert("--positions".into(), value);
    }

    let mut folder = None;
    if let Some(out) = &request.out
        && options.resume
    {
        let Fuzz { seed, shard, budget, .. } = *options;
        let wanted = Wanted { identity: &run.identity, seed, shard, budget };
        if let Some(mut earlier) = find_run(out, &wanted)? {
            if let Some(target) = rebuilt_target(&mut earlier.run, &run, &request.targets) {
                // What the old build answered says nothing of this one.
                run.seed = earlier.run.seed;
                run.budget = earlier.run.budget;
                run.notes.push(format!(
                    "{target} is not the build that {} tested, so the campaign has started again",
                    earlier.folder.path.display()
                ));
            } else if earlier.run.ending.is_final() {
                let mut report = Report::of(&earlier.run);
                complete_report(&mut report, |_| CaseFolder::in_output(out));
                report.folders.push(earlier.folder.path);
                return Ok(report);
            } else {
                run = earlier.run;
                folder = Some(earlier.folder);
            }
        }
    }

    let plan = campaign_plan(request, inputs, &mut run)?;
    let given: BTreeMap<Level, u64> =
        plan.streams.iter().map(|stream| (stream.level, stream.given.count())).collect();
    if options.positions.is_some() && given.values().all(|&count| count == 0) {
        let cause = run.notes.first().map_or("", String::as_str);
        let refusal = "no position of --positions serves the levels that the targets answer";
        return Err(Error::Input(format!("{refusal}; {cause}")).into());
    }
    if folder.is_none() {
        folder = new_run_folder(request, &mut run)?;
    }
    let unswept = unswept_targets(&plan.targets);
    let mut report = recorded(request, plan, folder, |plan| execute(plan, run, watch));
    name_the_sweep(&mut report, &unswept);
    if options.shard.of == 1 {
        report.notes.extend(unsent_positions(&report, &given));
    }
    Ok(report)
}

/// Short enough to type, and for any JSON reader to keep whole.
fn random_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32
}

fn campaign_plan(request: &Request, inputs: Inputs, run: &mut Run) -> Result<Plan, Halt> {
    let mut plan = make_plan(request, inputs, run)?;
    let levels = plan.streams.iter().map(|stream| &stream.level);
    if !run.levels.is_empty() && !run.levels.keys().eq(levels) {
        let cause = "cannot resume: the targets now answer other levels than they did";
        return Err(Error::Input(cause.into()).into());
    }
    for stream in &mut plan.streams {
        stream.varies_given = true;
        stream.limit = run.budget.cases;
        if run.is_extra(stream.level) {
            stream.limit = Some(stream.fixed_cases());
        }
    }
    if run.budget.seconds.is_some() {
        plan.on_failure = OnFailure::SkipAlike;
    }
    Ok(plan)
}

/// A note for each level at which the run ended before the user's positions did.
fn unsent_positions(report: &Report, given: &BTreeMap<Level, u64>) -> Vec<String> {
    let skipped: u64 = report.targets.iter().map(|target| target.progress.all_skipped()).sum();
    let mut notes = Vec::new();
    for (level, &count) in given {
        let sent = report.levels.get(level).copied().unwrap_or(0);
        if sent + skipped < count {
            notes.push(format!(
                "the run ended after {} of the {} that --positions gives at the {level} level",
                thousands(sent),
                counted(count, "case")
            ));
        }
    }
    notes
}
