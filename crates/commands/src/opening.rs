//! Asks the first cases of a resumed run again, before its pass is reported again.
//!
//! A digest of the program's files misses a build behind a wrapper script, or a file that the
//! program loads. Only the target's answers show that it is still the build that passed.

use raydiff_campaign::{Inputs, OnFailure, Watch, execute};
use raydiff_cases::stream::GivenCase;
use raydiff_question::error::Halt;
use raydiff_report::outcome::Report;
use raydiff_run::{
    identity::Command,
    state::{Budget, Run},
    verdict::Verdict,
};

use crate::{
    attempt::Attempts,
    prepared::{make_plan, new_run_folder, recorded},
    request::Request,
};

/// How many cases of each level are asked again, at most.
pub const OPENING_CASES: u64 = 2500;
/// The time limit for those cases. A slow target is asked only as many as it answers in this time.
const OPENING_SECONDS: f64 = 10.0;

/// Returns `pass` if the targets still answer the first cases of `earlier` correctly. Otherwise
/// returns the report of those cases.
pub fn ask_opening_again(
    request: &Request,
    earlier: &Run,
    pass: Report,
    watch: Watch,
) -> Result<Report, Halt> {
    let attempts = Attempts::begin(request, earlier)?;
    let (mut run, mut report) = attempts.end(run_opening(request, earlier, watch))?;
    if report.verdict() == Verdict::Agree {
        return Ok(pass);
    }
    let note = "the pass of the resumed run does not stand: the first cases of its seed were asked \
                again, and some fail";
    report.notes.push(note.into());
    // Store the failure as a run of its own, so that `report` does not show the old pass either.
    run.add_notes([note.to_owned()]);
    run.budget.seconds = None;
    report.folders.extend(new_run_folder(request, &mut run)?.map(|folder| folder.path));
    Ok(report)
}

fn run_opening(request: &Request, earlier: &Run, watch: Watch) -> Result<(Run, Report), Halt> {
    // Made as a `check` run, so that `--resume` never takes it for the campaign.
    let mut run = request.new_run(Command::Check, earlier.seed);
    let cases = earlier.budget.cases.map_or(OPENING_CASES, |cases| cases.min(OPENING_CASES));
    run.budget = Budget { cases: Some(cases), seconds: Some(OPENING_SECONDS), ..run.budget };
    run.keep_levels_of(earlier);
    run.connections.clone_from(&earlier.connections);
    let inputs = Inputs::new::<Vec<GivenCase>>(&request.selection);
    let mut plan = make_plan(request, inputs, &mut run)?;
    for stream in &mut plan.streams {
        stream.limit = Some(cases);
    }
    plan.on_failure = OnFailure::SkipAlike;
    let report = recorded(request, plan, &mut run, None, |plan, run| execute(plan, run, watch));
    if report.is_interrupted {
        return Err(Halt::Stopped);
    }
    Ok((run, report))
}
