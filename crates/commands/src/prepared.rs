//! The steps that every comparing command shares: start the targets, and after the run save what
//! was found.

use std::sync::Arc;

use raydiff_campaign::{Inputs, Plan, Recorder, Watch, execute};
use raydiff_core::{
    error::Halt,
    questions::Level,
    report::{outcome::Report, style::Colour},
    run::state::Run,
    stream::Stream,
};
use raydiff_engines::{Wanted, Wish};
use raydiff_store::{case_folder::CaseFolder, recorder::FolderRecorder, run_folder::RunFolder};

use crate::{finding_files::complete_report, position_sweep::position_sweep, request::Request};

/// Starts the targets. The plan has a stream for each level, asks every case and records nothing.
pub fn make_plan(request: &Request, inputs: Inputs, run: &mut Run) -> Result<Plan, Halt> {
    let stop = request.interrupt.child();
    let specs = request.targets.to_compare();
    let wanted = wanted(request, &inputs);
    let targets = raydiff_engines::open(&specs, &request.targets.options, wanted, &stop)?;
    run.position_sweep = position_sweep(&request.selection, &targets, run);
    let levels = match run.position_sweep {
        Some(_) => request.selection.levels_beside_sweep(&targets)?,
        None => request.selection.levels_to_run(&targets)?,
    };
    let mut streams = inputs.into_streams(&levels, run);
    if run.position_sweep.is_some() {
        streams.insert(0, Stream::through_positions(request.selection.sampling(run.seed)));
    }
    Ok(Plan { policy: request.policy, stop, ..Plan::new(streams, targets) })
}

/// What is looked for in the targets, beyond the moves of standard chess.
fn wanted(request: &Request, inputs: &Inputs) -> Wanted {
    let selection = &request.selection;
    let state = if selection.levels.contains(&Level::State) || inputs.has_level(Level::State) {
        Wish::Required
    } else if selection.has_level(Level::State) {
        Wish::WhereOffered
    } else {
        Wish::NotWanted
    };
    let needs_chess960 = selection.chess960 || inputs.has_chess960();
    Wanted { state, chess960: if needs_chess960 { Wish::Required } else { Wish::NotWanted } }
}

/// A new folder for a run, unless nothing is to be saved.
pub fn new_run_folder(request: &Request, run: &mut Run) -> Result<Option<RunFolder>, Halt> {
    let Some(out) = &request.out else { return Ok(None) };
    Ok(Some(RunFolder::create(out, run)?))
}

/// Has `run_plan` run the plan, with its findings and checkpoints kept in the output folder.
pub fn recorded(
    request: &Request,
    mut plan: Plan,
    run_folder: Option<RunFolder>,
    run_plan: impl FnOnce(Plan) -> Report,
) -> Report {
    let Some(out) = &request.out else { return run_plan(plan) };
    let recorder = Arc::new(FolderRecorder { cases: CaseFolder::in_output(out), run: run_folder });
    plan.recorder = recorder.clone();
    let mut report = run_plan(plan);
    complete_report(&mut report, |_| recorder.cases.clone());
    report.folders.extend(recorder.run.iter().map(|folder| folder.path.clone()));
    recorder.log(&format!("\n{}", report.text(Colour::Off)));
    report
}

/// Asks the user's cases and no others.
pub fn run_given(
    request: &Request,
    mut run: Run,
    mut inputs: Inputs,
    watch: Watch,
) -> Result<Report, Halt> {
    let misread_lines = inputs.take_errors();
    let mut plan = make_plan(request, inputs, &mut run)?;
    plan.streams.retain(|stream| stream.given.count() > 0);
    for stream in &mut plan.streams {
        stream.limit = Some(stream.given.count());
    }
    let mut report = recorded(request, plan, None, |plan| execute(plan, run, watch));
    report.errors.extend(misread_lines);
    Ok(report)
}
