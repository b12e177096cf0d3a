//! Makes a case simpler while it keeps its symptom: fewer steps first, then fewer pieces.

mod simpler;

use super::{case::StateCase, fair::is_fair};
use crate::{error::Halt, question::Probe, symptom::Mismatch};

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
            && probe.symptoms(&case)?.contains(&mismatch.symptom)
        {
            return Ok(Some(case));
        }
    }
    Ok(None)
}
