//! When a run sweeps slider tables through positions, and what a pass says if it has not.

use raydiff_campaign::Selection;
use raydiff_core::{
    connection::TestedTarget,
    questions::{Level, legal::sweep::positions::SweepSize},
    report::{outcome::Report, sweep::SWEEP_COMMAND},
    run::{identity::Command, position_sweep::PositionSweep, state::Run},
    text::join,
    verdict::Verdict,
};

/// The sweep of a run, where no target answers `attacks` and one answers `legal`.
///
/// `check` and `fuzz` have it if `--level` names `attacks`. So has a campaign that names no level,
/// and whose only budget is time.
pub fn position_sweep(
    selection: &Selection,
    targets: &[TestedTarget],
    run: &Run,
) -> Option<PositionSweep> {
    let is_asked = |level| targets.iter().any(|target| target.is_asked_at(level));
    if is_asked(Level::Attacks) || !is_asked(Level::Legal) {
        return None;
    }
    let is_resumed = !run.levels.is_empty();
    if is_resumed {
        return run.position_sweep;
    }
    let size = SweepSize::of(&selection.sliders());
    let draws_cases = matches!(run.identity.command, Command::Check | Command::Fuzz);
    if draws_cases && selection.levels.contains(&Level::Attacks) {
        return Some(PositionSweep { size, is_extra: false });
    }
    let is_timed = run.budget.seconds.is_some() && run.budget.cases.is_none();
    if is_timed && selection.levels.is_empty() && size.entries > 0 {
        return Some(PositionSweep { size, is_extra: true });
    }
    None
}

/// The names of the targets whose tables only the sweep through positions reaches.
pub fn unswept_targets(targets: &[TestedTarget]) -> Vec<String> {
    let has_only_positions = |target: &&TestedTarget| {
        !target.levels.contains(&Level::Attacks) && !target.levels.contains(&Level::Slides)
    };
    targets.iter().filter(has_only_positions).map(|target| target.name.clone()).collect()
}

/// Adds to a pass that has not begun the sweep of these targets how to get it.
pub fn name_the_sweep(report: &mut Report, unswept: &[String]) {
    let has_begun = !report.sweeps.is_empty();
    if report.verdict() != Verdict::Agree || has_begun || unswept.is_empty() {
        return;
    }
    report.notes.push(format!(
        "one wrong entry in a slider table of {} could pass this; {SWEEP_COMMAND} tries them all",
        join(unswept, " or ")
    ));
}
