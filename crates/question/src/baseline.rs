//! Tells what a build gets wrong anew from what it has inherited from a baseline.
//!
//! The baseline is asked only about a case that the build gets wrong.

use raydiff_board::Slider;

use crate::{
    error::Halt,
    failure::{FindingKind, Reply},
    offers::Offers,
    symptom::{Aspect, Difference, Symptom},
    traits::{Probe, Question},
};

/// The symptoms of the build's reply that the baseline's reply does not have, move for move.
fn new_symptoms<Q: Question>(
    case: &Q,
    build: &mut dyn Probe<Q>,
    baseline: &mut dyn Probe<Q>,
) -> Result<Vec<Symptom>, Halt> {
    let mut symptoms = build.symptoms(case)?;
    if symptoms.is_empty() || is_same_reply(case, build, baseline)? {
        return Ok(Vec::new());
    }
    let (Some(got), Some(old)) = (build.answer(case)?, baseline.answer(case)?) else {
        return Ok(symptoms);
    };
    let right = build.right(case);
    let old_symptoms = baseline.symptoms(case)?;
    let differences = [case.difference(&got, &right), case.difference(&old, &right)];
    symptoms.retain(|symptom| !old_symptoms.contains(symptom) || differs(*symptom, &differences));
    Ok(symptoms)
}

/// The case, or the part of its tree, where the build has a mistake that the baseline has not.
pub fn newly_wrong<Q: Question>(
    case: &Q,
    build: &mut dyn Probe<Q>,
    baseline: &mut dyn Probe<Q>,
) -> Result<Option<Q>, Halt> {
    if case.outline().depth() <= 1 {
        let is_new = !new_symptoms(case, build, baseline)?.is_empty();
        return Ok(is_new.then(|| case.clone()));
    }
    if build.is_right(case)? || is_same_reply(case, build, baseline)? {
        return Ok(None);
    }
    if baseline.is_right(case)? {
        return Ok(Some(case.clone()));
    }
    case.newly_wrong_part(build, baseline)
}

/// Whether both builds fail in the same way, or give the same answer. Where one gives only a total,
/// that is all that can be compared.
fn is_same_reply<Q: Question>(
    case: &Q,
    build: &mut dyn Probe<Q>,
    baseline: &mut dyn Probe<Q>,
) -> Result<bool, Halt> {
    Ok(match (build.ask(case)?, baseline.ask(case)?) {
        (Ok(got), Ok(old)) if Q::is_bare_total(&got) || Q::is_bare_total(&old) => {
            Q::total(&got) == Q::total(&old) && !case.agrees(&old, &build.right(case))
        }
        (Ok(got), Ok(old)) => got == old,
        // The connection has judged these answers, and its words are all that is known of them.
        (Err(failure), Err(old)) if failure.kind == FindingKind::Mismatch => {
            failure.what == old.what
        }
        (Err(failure), Err(old)) => failure.kind == old.kind,
        _ => false,
    })
}

/// Whether two answers that share a symptom have other values in the part that it names.
fn differs(symptom: Symptom, [one, other]: &[Difference; 2]) -> bool {
    match symptom {
        Symptom::State(Aspect::Field(field)) => {
            let mut values = one.values.iter().filter(|value| value.name == field.name());
            values.any(|value| !other.values.contains(value))
        }
        Symptom::State(Aspect::Text(..)) => one.values.iter().any(|it| !other.values.contains(it)),
        Symptom::Total(_) => one.totals != other.totals,
        _ => false,
    }
}

/// A probe of the build to which only a new mistake is a mistake. A case that is traced or shrunk
/// through it stays new.
pub struct OnlyNew<'a, Q: Question> {
    /// The build under test.
    pub build: &'a mut dyn Probe<Q>,
    /// The build that it is held against.
    pub baseline: &'a mut dyn Probe<Q>,
}

impl<Q: Question> Probe<Q> for OnlyNew<'_, Q> {
    fn ask(&mut self, case: &Q) -> Result<Reply<Q::Answer>, Halt> {
        self.build.ask(case)
    }

    fn ask_briefly(&mut self, case: &Q) -> Result<Reply<Q::Answer>, Halt> {
        self.build.ask_briefly(case)
    }

    fn right(&self, case: &Q) -> Q::Answer {
        self.build.right(case)
    }

    fn sliders(&self) -> &[Slider] {
        self.build.sliders()
    }

    fn offers(&self) -> Offers {
        self.build.offers()
    }

    fn symptoms(&mut self, case: &Q) -> Result<Vec<Symptom>, Halt> {
        if case.outline().depth() <= 1 {
            return new_symptoms(case, self.build, self.baseline);
        }
        // The symptoms of a count say nothing of what lies below it.
        match newly_wrong(case, self.build, self.baseline)? {
            Some(_) => self.build.symptoms(case),
            None => Ok(Vec::new()),
        }
    }
}
