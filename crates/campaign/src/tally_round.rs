//! Follows one target's wrong replies of one round to their mismatches, and counts those.

use std::time::Instant;

use raydiff_core::{
    diagnosed::DiagnosedCase,
    error::Halt,
    failure::FindingKind,
    probe::{CachedProbe, ProbeLimits},
    question::Probe,
    questions::Registered,
    signature::Signature,
    symptom::Mismatch,
    tally::counts::{Key, SavedCase, Tally},
    trace::{SignedMismatch, trace},
};

use crate::{
    ask_round::{Connection, Replies, Round},
    examine_saved::examine_case,
    shared::Shared,
};

/// The most mismatches of one case that are examined behind a waiver.
const MAX_CHECKS_PER_CASE: usize = 4;

/// Adds to the round's own tally each wrong reply to a case that is still in the round.
pub fn tally_round<Q: Registered>(
    shared: &Shared,
    connection: &mut Connection,
    round: &Round<Q>,
    replies: &Replies<Q>,
    tally: &mut Tally,
) -> Result<(), Halt> {
    for (&place, reply) in replies.wrong.range(..round.cases.len()) {
        let started = Instant::now();
        let mut wrong = WrongCase { shared, round, replies, place, tally };
        let has_timed_out = matches!(reply, Err(failure) if failure.kind == FindingKind::Timeout);
        if has_timed_out && replies.was_waited_briefly {
            // It was not waited for in full, so it is only counted, with the hang that was.
            wrong.tally.count(wrong.key(Signature::HANG), true);
            continue;
        }
        wrong.trace_and_count(connection)?;
        if reply.is_err() && !has_timed_out {
            connection.memories.at(Q::LEVEL).add_lost_time(started.elapsed());
        }
    }
    Ok(())
}

/// One wrong reply of a round, and the tally that it goes into.
struct WrongCase<'a, Q: Registered> {
    shared: &'a Shared,
    round: &'a Round<'a, Q>,
    replies: &'a Replies<Q>,
    place: usize,
    tally: &'a mut Tally,
}

impl<Q: Registered> WrongCase<'_, Q> {
    fn key(&self, signature: Signature) -> Key {
        Key { target: self.replies.target, level: self.round.stream.level, signature }
    }

    fn number(&self) -> u64 {
        self.round.first + self.place as u64
    }

    fn trace_and_count(&mut self, connection: &mut Connection) -> Result<(), Halt> {
        let offers = connection.tested.offers;
        let limits =
            ProbeLimits { stop: Some(&self.shared.plan.stop), offers, ..ProbeLimits::default() };
        let oracle = self.shared.oracle(Q::LEVEL);
        let mut probe = CachedProbe::new(&mut *connection.target, oracle, limits);
        let reply = self.replies.wrong[&self.place].clone();
        let mismatches = trace(&mut probe, &self.round.cases[self.place], reply)?;
        if mismatches.iter().any(|signed| signed.signature == Signature::HANG) {
            connection.memories.at(Q::LEVEL).has_hung = true;
        }
        self.count(&mut probe, &mismatches)?;
        if !self.shared.has_waivers {
            return Ok(());
        }

        let to_check = self.choose_waiver_checks(&mut probe, &mismatches)?;
        for (key, saved) in to_check {
            self.check_waiver(connection, key, saved)?;
        }
        if let Some(steering) = &mut connection.steering
            && let Some(situations) = self.round.situations.get(self.place)
        {
            let run = &self.shared.state().run;
            if mismatches.iter().all(|it| run.waives(self.key(it.signature)) == Some(true)) {
                steering.note_waived(situations);
            }
        }
        Ok(())
    }

    /// Counts the case once under each of its signatures, and saves it where it is among the first.
    fn count(&mut self, probe: &mut dyn Probe<Q>, all: &[SignedMismatch<Q>]) -> Result<(), Halt> {
        for (rank, alike) in all.chunk_by(|a, b| a.signature == b.signature).enumerate() {
            let key = self.key(alike[0].signature);
            self.tally.count(key, rank == 0);
            let is_wanted = self.tally.would_save(key, self.number())
                && self.shared.state().run.tally.would_save(key, self.number());
            if is_wanted {
                let saved = self.saved_case(probe, &alike[0].mismatch)?;
                self.tally.save(key, [saved]);
            }
        }
        Ok(())
    }

    fn saved_case(
        &self,
        probe: &mut dyn Probe<Q>,
        mismatch: &Mismatch<Q>,
    ) -> Result<SavedCase, Halt> {
        let asked = &self.round.cases[self.place];
        let diagnosed = DiagnosedCase::unshrunk(probe, mismatch)?;
        Ok(SavedCase {
            number: self.number(),
            origin: self.round.given.get(self.place).map(|given| given.origin.clone()),
            asked: (*asked != mismatch.case).then(|| asked.clone().into_case()),
            mismatch: Mismatch { case: diagnosed.case.clone(), symptom: mismatch.symptom },
            first_difference: diagnosed.difference.clone(),
            diagnosed,
            conversation: self.replies.conversation.clone(),
            is_claimed: false,
        })
    }

    /// The mismatches to examine at once, because their signature is waived or may turn out to be.
    fn choose_waiver_checks(
        &self,
        probe: &mut dyn Probe<Q>,
        all: &[SignedMismatch<Q>],
    ) -> Result<Vec<(Key, SavedCase)>, Halt> {
        let mut chosen = Vec::new();
        // Each step of shrinking a hang costs a wait, and all hangs have one name.
        for signed in all.iter().filter(|signed| signed.signature != Signature::HANG) {
            if chosen.len() == MAX_CHECKS_PER_CASE {
                break;
            }
            let key = self.key(signed.signature);
            let mut state = self.shared.state();
            let cases = state.run.progress(self.round.stream).cases;
            let is_chosen = state.run.waives(key) != Some(false)
                && state.waiver_checks.take(key, &signed.mismatch, cases);
            drop(state);
            if is_chosen {
                chosen.push((key, self.saved_case(probe, &signed.mismatch)?));
            }
        }
        Ok(chosen)
    }

    /// Examines a mismatch. If it has a diagnosis that is not waived, it is saved under that.
    fn check_waiver(
        &mut self,
        connection: &mut Connection,
        key: Key,
        saved: SavedCase,
    ) -> Result<(), Halt> {
        let started = Instant::now();
        let ignored = self.shared.state().run.identity.ignored.clone();
        let fails_run = |result: &DiagnosedCase| !ignored.contains(&result.diagnosis);
        let mut result = saved.diagnosed.clone();
        examine_case::<Q>(self.shared, connection, &saved, &fails_run, &mut result)?;
        self.shared.state().waiver_checks.add_time(started.elapsed());
        if !result.is_shrunk {
            return Ok(());
        }
        if !fails_run(&result) {
            self.tally.count_examined(key);
            return Ok(());
        }
        let own_key = self.key(Signature::behind_waiver(result.diagnosis));
        self.tally.count(own_key, false);
        self.tally.save(own_key, [SavedCase { diagnosed: result, conversation: None, ..saved }]);
        Ok(())
    }
}
