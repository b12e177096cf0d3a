//! Holds one target against the right answers, for one batch.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Shared, caution::Caution};
use crate::{
    answer::{Answer, Kind},
    case::{Case, Level},
    compare::{Lead, Probe, Symptom, localise},
    diagnose::Signature,
    examine::Specimen,
    generate::Given,
    oracle::Oracle,
    store::TargetProgress,
    tally::{Exemplar, Key, Tally},
    target::{Halt, Haste, Question, Standing, Subject, Target, Trouble},
};

/// After this long a batch that meets a failure is cut short, so that the clock is looked at.
const SLICE: Duration = Duration::from_millis(250);

/// Some cases with their right answers.
pub(super) struct Round<'a, Q: Question> {
    pub level: Level,
    pub oracle: Oracle,
    /// The number of the first case.
    pub first: u64,
    pub cases: &'a [Q],
    pub right: &'a [Q::Reply],
    /// The same cases, if they are the user's.
    pub given: &'a [Given],
}

/// One worker's line to one target.
pub(super) struct Seat<'a> {
    pub place: usize,
    pub subject: &'a Subject,
    pub target: Box<dyn Target>,
    pub cautions: [Caution; 3],
}

/// What came of asking. Cases are named by their place in the round.
#[derive(Default)]
pub(super) struct Heard {
    /// How many of the cases were got through.
    pub done: usize,
    pub wrong: Vec<(usize, Answer)>,
    pub skipped: BTreeMap<usize, String>,
    conversation: Option<Arc<str>>,
}

impl Seat<'_> {
    fn refusal<Q: Question>(
        &self,
        shared: &Shared,
        round: &Round<Q>,
        place: usize,
    ) -> Option<String> {
        let Some(given) = round.given.get(place) else {
            let caution = &self.cautions[round.level as usize];
            let avoided = caution.has_given_up() || caution.avoids(&round.cases[place].case());
            return avoided.then(|| TargetProgress::AVOIDED.into());
        };
        let theirs = matches!(self.subject.standing, Standing::Outside | Standing::Linked);
        let case = given.case.legal().filter(|_| theirs)?;
        if case.start.chess960 && !self.subject.chess960 {
            return Some("Chess960, which it does not play".into());
        }
        let flaw = raydiff_naive::harmless(&case.start).err().filter(|_| shared.plan.strict)?;
        Some(format!("not strict: {flaw} (--no-strict sends it anyway)"))
    }

    /// Asks the round's cases, going on past failures.
    pub fn ask<Q: Question>(
        &mut self,
        shared: &Shared,
        round: &Round<Q>,
        replies: &mut Vec<Q::Reply>,
    ) -> Result<Heard, Halt> {
        let (mut heard, started, level) = (Heard::default(), Instant::now(), round.level as usize);
        self.target.set_haste(if self.cautions[level].hangs && round.given.is_empty() {
            Haste::Hurried
        } else {
            Haste::Normal
        });
        while heard.done < round.cases.len() {
            let (from, wary) = (heard.done, self.cautions[level].is_wary());
            let mut rest = from..round.cases.len();
            let refused = (wary || !round.given.is_empty())
                .then(|| rest.find_map(|place| Some((place, self.refusal(shared, round, place)?))));
            let (until, refusal) = refused
                .flatten()
                .map_or((round.cases.len(), None), |(place, why)| (place, Some(why)));
            let asking = Instant::now();
            replies.clear();
            let outcome = if until > from {
                Q::ask(&mut *self.target, &round.cases[from..until], replies)
            } else {
                Ok(())
            };
            let pairs = replies.iter().zip(&round.right[from..]);
            // Without a branch, the usual case of no difference is a few vector instructions.
            if !pairs.clone().fold(true, |all, (got, right)| all & Q::agrees(got, right)) {
                let wrong = pairs.enumerate().filter(|(_, (got, right))| !Q::agrees(got, right));
                heard.wrong.extend(wrong.map(|(place, (got, _))| (from + place, Q::answer(got))));
            }
            heard.done += replies.len();
            if wary {
                round.cases[from..heard.done]
                    .iter()
                    .for_each(|case| self.cautions[level].answered(&case.case()));
            }
            match outcome {
                Err(Trouble::Halt(halt)) => return Err(halt),
                Err(Trouble::Failed(failure)) => {
                    self.cautions[level].failed(
                        &round.cases[heard.done].case(),
                        failure.kind,
                        asking.elapsed(),
                    );
                    heard.wrong.push((heard.done, Answer::Failed(failure)));
                    heard.done += 1;
                    // A process's conversation ends with it, so its wrong answers are looked at now.
                    if self.subject.standing == Standing::Outside || started.elapsed() > SLICE {
                        break;
                    }
                }
                Ok(()) => {
                    if let Some(why) = refusal {
                        heard.skipped.insert(heard.done, why);
                        heard.done += 1;
                    }
                }
            }
        }
        heard.conversation = (!heard.wrong.is_empty()).then(|| self.target.conversation().into());
        Ok(heard)
    }

    /// Follows each wrong answer among the first `done` cases to its causes, and counts them.
    pub fn tally<Q: Question>(
        &mut self,
        shared: &Shared,
        round: &Round<Q>,
        heard: &Heard,
        done: usize,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        for (place, got) in heard.wrong.iter().filter(|wrong| wrong.0 < done) {
            let (case, number, started) =
                (round.cases[*place].case(), round.first + *place as u64, Instant::now());
            let caution = &mut self.cautions[round.level as usize];
            let key = |signature| Key { target: self.place, level: round.level, signature };
            let timed_out = got.failure().is_some_and(|failure| failure.kind == Kind::Timeout);
            if timed_out && caution.hangs && round.given.is_empty() {
                // It was not waited for in full, so it is counted with the hang that was, and never shown.
                let entry = tally.0.entry(key(Signature::HANG)).or_default();
                (entry.cases, entry.led) = (entry.cases + 1, entry.led + 1);
                continue;
            }
            let (mut probe, leads) =
                causes(&mut *self.target, round.oracle, shared, &case, got.clone())?;
            let mut leads: Vec<_> =
                leads.into_iter().map(|lead| (Signature::of(&lead), lead)).collect();
            leads.sort_by_key(|lead| lead.0);
            leads.dedup_by_key(|lead| lead.0);
            for (rank, (signature, lead)) in leads.into_iter().enumerate() {
                caution.hangs |= signature == Signature::HANG;
                let wanted = tally.wants(key(signature), number)
                    && shared.state().run.tally.wants(key(signature), number);
                let entry = tally.0.entry(key(signature)).or_default();
                (entry.cases, entry.led) = (entry.cases + 1, entry.led + u64::from(rank == 0));
                if wanted {
                    let (specimen, origin) = (
                        Specimen::unshrunk(&mut probe, &lead)?,
                        round.given.get(*place).map(|given| given.origin.clone()),
                    );
                    let (first_seen, conversation) =
                        (specimen.difference.clone(), heard.conversation.clone());
                    entry.exemplars.push(Exemplar {
                        number,
                        origin,
                        asked: (case != lead.case).then(|| case.clone()),
                        lead,
                        first_seen,
                        specimen,
                        conversation,
                        claimed: false,
                    });
                }
            }
            if got.failure().is_some() && !timed_out {
                caution.charge(started.elapsed());
            }
        }
        Ok(())
    }
}

/// The causes of a wrong answer: none, if the target was only slow on a deep case.
fn causes<'a>(
    target: &'a mut dyn Target,
    oracle: Oracle,
    shared: &'a Shared,
    case: &Case,
    got: Answer,
) -> Result<(Probe<'a>, Vec<Lead>), Halt> {
    let mut probe = Probe::new(target, oracle, &shared.plan.stop);
    probe.set_haste(Haste::Hurried);
    probe.assume(case.clone(), got);
    let leads = localise(&mut probe, case)?;
    let deep_hang = |lead: &Lead| {
        lead.symptom == Symptom::Failure(Kind::Timeout)
            && lead.case.legal().is_some_and(|case| case.depth > 1)
    };
    if !leads.iter().any(deep_hang) {
        return Ok((probe, leads));
    }
    probe.start_over();
    probe.set_haste(Haste::Generous);
    let again = probe.ask(case)?;
    if again.failure().is_some() {
        probe.set_haste(Haste::Hurried);
    }
    let leads = localise(&mut probe, case)?;
    Ok((probe, leads))
}
