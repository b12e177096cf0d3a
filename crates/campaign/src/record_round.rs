//! Adds a round to the run in one step, so that no checkpoint sees half of it.

use std::time::Duration;

use raydiff_core::{
    questions::{Level, Registered},
    report::replayed::GivenReply,
    run::{identity::Command, state::Run},
    tally::counts::Tally,
    text::printable,
};

use crate::{
    ask_round::{Replies, Round},
    shared::{MAX_NOTES, Shared},
};

/// What came of a round.
pub struct RoundResult<Q: Registered> {
    /// One for each target that was asked.
    pub replies: Vec<Replies<Q>>,
    /// The round's wrong replies.
    pub tally: Tally,
    /// The worker's time.
    pub took: Duration,
}

pub fn record_round<Q: Registered>(shared: &Shared, round: &Round<Q>, result: RoundResult<Q>) {
    let state = &mut *shared.state();
    let run = &mut state.run;
    if shared.plan.stop.is_raised() && shared.plan.has_failed_fast(run) {
        // Its cases could take the place of the one that was shrunk.
        return;
    }
    let cases = round.cases.len();
    let is_skipped_by_all =
        |place: &usize| result.replies.iter().all(|replies| replies.skipped.contains_key(place));
    let unasked = match result.replies.first() {
        Some(first) => {
            first.skipped.range(..cases).filter(|skip| is_skipped_by_all(skip.0)).count()
        }
        None => cases,
    };
    let compared = (cases - unasked) as u64;

    for replies in &result.replies {
        record_target(run, round, replies);
        record_swept(run, round, replies);
        if run.identity.command == Command::Replay {
            state.given_replies.extend(given_replies(round, replies));
        }
    }
    for (place, target) in shared.plan.targets.iter().enumerate() {
        if target.reference_levels.contains(&Q::LEVEL) {
            run.targets[place].compared += compared;
        }
    }
    for (place, situations) in round.situations.iter().enumerate().take(cases) {
        if !is_skipped_by_all(&place) {
            run.coverage.add(situations);
            if let Some(pairs) = round.pairs.get(place) {
                run.coverage.pairs.add(pairs);
            }
        }
    }
    let progress = run.levels.entry(round.level).or_default();
    progress.done.insert(round.first..round.first + cases as u64);
    progress.cases += compared;
    progress.seconds += result.took.as_secs_f64();
    let has_wrong_replies = !result.tally.entries.is_empty();
    run.tally.merge(result.tally);
    // What was found behind a waiver comes already examined.
    if has_wrong_replies && shared.has_waivers && shared.plan.has_failed_fast(run) {
        shared.plan.stop.raise();
    }
}

fn given_replies<Q: Registered>(round: &Round<Q>, replies: &Replies<Q>) -> Vec<GivenReply> {
    let mut all = Vec::new();
    for (place, given) in round.given.iter().enumerate().take(round.cases.len()) {
        if !replies.skipped.contains_key(&place) {
            let is_right = !replies.wrong.contains_key(&place);
            all.push(GivenReply { given: given.clone(), target: replies.target, is_right });
        }
    }
    all
}

/// Counts what one target made of the round, if that is of the sweep through positions.
fn record_swept<Q: Registered>(run: &mut Run, round: &Round<Q>, replies: &Replies<Q>) {
    let Some(sweep) = run.position_sweep else { return };
    if round.level != Level::Attacks {
        return;
    }
    let swept = &mut run.targets[replies.target].swept;
    swept.has_bare_totals |= replies.has_bare_totals;
    for place in (0..round.cases.len()).filter(|place| !replies.skipped.contains_key(place)) {
        swept.count(sweep.size, round.first + place as u64, !replies.wrong.contains_key(&place));
    }
}

/// Counts what one target was asked and was not. A skipped case of the user's gets a note.
fn record_target<Q: Registered>(run: &mut Run, round: &Round<Q>, replies: &Replies<Q>) {
    let skipped = replies.skipped.range(..round.cases.len());
    run.targets[replies.target].compared += (round.cases.len() - skipped.clone().count()) as u64;
    for (&place, reason) in skipped {
        *run.targets[replies.target].skipped.entry(reason.clone()).or_default() += 1;
        if let Some(given) = round.given.get(place)
            && run.notes.len() < MAX_NOTES
        {
            let name = printable(&run.identity.targets[replies.target]);
            run.add_notes([format!("{}: skipped for {name}: {}", given.origin, reason.text())]);
        }
    }
}
