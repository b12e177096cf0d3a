//! Makes a case simpler while it keeps its symptom: fewer steps first, then fewer pieces.

mod simpler;

use super::{
    answer::{StateAnswer, right_answer},
    case::StateCase,
    fair::is_fair,
};
use crate::{
    error::Halt,
    oracle::Oracle,
    question::Probe,
    symptom::{Aspect, Mismatch, Symptom, Way},
};

/// Runs the passes until none of them helps. Each gives only simpler cases, so that ends.
pub fn shrink(
    probe: &mut dyn Probe<StateCase>,
    mismatch: &mut Mismatch<StateCase>,
) -> Result<(), Halt> {
    loop {
        let before = mismatch.case.clone();
        for pass in simpler::PASSES {
            while let Some(case) = first_with_symptom(probe, mismatch, pass)? {
                mismatch.case = case;
            }
        }
        if mismatch.case == before {
            return Ok(());
        }
    }
}

fn first_with_symptom(
    probe: &mut dyn Probe<StateCase>,
    mismatch: &Mismatch<StateCase>,
    pass: simpler::Pass,
) -> Result<Option<StateCase>, Halt> {
    for case in pass(&mismatch.case) {
        if case != mismatch.case
            && is_fair(&case)
            && can_show(&case, mismatch.symptom)
            && probe.symptoms(&case)?.contains(&mismatch.symptom)
        {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

/// Whether the right answer leaves room for the symptom. If not, the target need not be asked.
fn can_show(case: &StateCase, symptom: Symptom) -> bool {
    match (symptom, right_answer(case, Oracle::Fast)) {
        (Symptom::State(Aspect::Word(way, word)), StateAnswer::Status(words)) => {
            words.has(word) == (way == Way::Missing)
        }
        (Symptom::Move(way, mv), StateAnswer::Moves(moves)) => {
            moves.contains(&mv) == (way != Way::Extra)
        }
        (_, StateAnswer::KeysAreEqual(are_equal)) if !matches!(symptom, Symptom::Failure(_)) => {
            are_equal == (symptom == Symptom::State(Aspect::KeysDiffer))
        }
        _ => true,
    }
}
