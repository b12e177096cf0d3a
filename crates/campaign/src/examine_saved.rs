//! Examines one saved case, and keeps its file in step with the result.

use raydiff_cases::{diagnosed::DiagnosedCase, probe::ProbeLimits, with_case};
use raydiff_explain::{
    edit::Explain,
    examine::{Examination, examine},
};
use raydiff_question::{error::Halt, failure::FindingKind, symptom::Mismatch};
use raydiff_run::tally::counts::{Key, SavedCase};

use crate::{ask_round::Connection, shared::Shared};

/// Examines a saved case, and records the result.
pub fn examine_saved(
    shared: &Shared,
    connection: &mut Connection,
    key: Key,
    saved: &SavedCase,
) -> Result<(), Halt> {
    // Shrinking can take long, and a kill must not lose the case meanwhile.
    shared.plan.recorder.save_case(&connection.tested.name, &saved.diagnosed, None)?;
    let would_be_reported = |result: &DiagnosedCase| {
        shared.state().run.tally.would_report(key.target, saved.number, result)
    };
    let mut result = saved.diagnosed.clone();
    let outcome = examine_case(shared, connection, saved, &would_be_reported, &mut result);
    record_result(shared, key, saved, &result)?;
    outcome
}

/// Improves `result` until it is shrunk and diagnosed, or the run has no time left for that.
pub fn examine_case(
    shared: &Shared,
    connection: &mut Connection,
    saved: &SavedCase,
    would_be_reported: &dyn Fn(&DiagnosedCase) -> bool,
    result: &mut DiagnosedCase,
) -> Result<(), Halt> {
    with_case!(&saved.mismatch.case, case => {
        examine_as(case, shared, connection, saved, would_be_reported, result)
    })
}

fn examine_as<Q: Explain>(
    case: &Q,
    shared: &Shared,
    connection: &mut Connection,
    saved: &SavedCase,
    would_be_reported: &dyn Fn(&DiagnosedCase) -> bool,
    result: &mut DiagnosedCase,
) -> Result<(), Halt> {
    let examination = Examination {
        mismatch: Mismatch { case: case.clone(), symptom: saved.mismatch.symptom },
        asked: saved.asked.as_ref().and_then(Q::from_case).cloned(),
        would_be_reported,
        // A run that ends at its first finding has none to group it with.
        seeks_root: !shared.plan.policy.fail_fast,
    };
    let mut limits =
        ProbeLimits { is_time_up: &|| shared.is_shrinking_over(), ..ProbeLimits::default() };
    if let Some(stream) = shared.plan.streams.iter().find(|stream| stream.level == Q::LEVEL) {
        limits.sliders = &stream.sampling.sliders;
    }
    match examine(&mut connection.probe(limits), examination, result) {
        // Running out of time for this case is no reason to drop the rest.
        Ok(()) | Err(Halt::Stopped) => Ok(()),
        Err(halt) => Err(halt),
    }
}

fn record_result(
    shared: &Shared,
    key: Key,
    saved: &SavedCase,
    result: &DiagnosedCase,
) -> Result<(), Halt> {
    let plan = &shared.plan;
    let mut state = shared.state();
    state.run.tally.record_result(key, saved.number, result.clone());
    let is_reported = state.run.tally.would_report(key.target, saved.number, result);
    let ends_run = plan.has_failed_fast(&state.run);
    if ends_run {
        // Under the lock, so that no round is counted between the finding and the stop.
        plan.stop.raise();
    }
    drop(state);

    let name = &plan.targets[key.target].name;
    let is_dropped = ends_run && !result.is_shrunk;
    if is_reported && !is_dropped {
        let is_flaky = result.kind == FindingKind::Flaky;
        let conversation = if is_flaky { saved.conversation.as_deref() } else { None };
        plan.recorder.save_case(name, result, conversation)?;
    }
    if result.is_shrunk || is_dropped || result.case != saved.diagnosed.case {
        plan.recorder.discard_case(name, &saved.diagnosed);
    }
    Ok(())
}
