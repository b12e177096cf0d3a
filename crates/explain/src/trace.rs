//! Turns one wrong reply into the mismatches that are counted for it.

use raydiff_cases::{connection::Wait, probe::CachedProbe, registry::Registered};
use raydiff_question::{
    error::Halt,
    failure::{FindingKind, Reply},
    signature::Signature,
    symptom::{Mismatch, Symptom},
    traits::{Probe, Question},
};

/// A mismatch with the signature under which it is counted.
#[derive(Debug)]
pub struct SignedMismatch<Q> {
    /// The key under which it is counted.
    pub signature: Signature,
    /// The mismatch.
    pub mismatch: Mismatch<Q>,
}

/// Follows a wrong reply back to where it starts. Returns its mismatches in the order of their
/// signatures. There are none if all that is wrong is inherited from the probe's baseline.
pub fn trace<Q: Registered>(
    probe: &mut CachedProbe<Q>,
    case: &Q,
    reply: Reply<Q::Answer>,
) -> Result<Vec<SignedMismatch<Q>>, Halt> {
    let has_timed_out = matches!(&reply, Err(failure) if failure.kind == FindingKind::Timeout);
    probe.remember(case.clone(), reply);
    let Some(case) = &probe.newly_wrong(case)? else { return Ok(Vec::new()) };
    probe.set_wait(Wait::Short);
    let mut mismatches = localise(probe, case)?;
    // Follow-up questions get a short timeout, so a deep one that timed out may only be slow.
    if !has_timed_out && mismatches.iter().any(is_deep_hang) {
        mismatches = localise_with_long_wait(probe, case)?;
    }
    let mut signed: Vec<SignedMismatch<Q>> = mismatches
        .into_iter()
        .map(|mismatch| SignedMismatch { signature: signature_of(&mismatch), mismatch })
        .collect();
    signed.sort_by_key(|signed| signed.signature);
    Ok(signed)
}

fn is_deep_hang<Q: Question>(mismatch: &Mismatch<Q>) -> bool {
    mismatch.symptom == Symptom::Failure(FindingKind::Timeout)
        && mismatch.case.outline().depth() > 1
}

/// Asks again in a new process, with several times the time, to tell slow from hung.
fn localise_with_long_wait<Q: Registered>(
    probe: &mut CachedProbe<Q>,
    case: &Q,
) -> Result<Vec<Mismatch<Q>>, Halt> {
    probe.start_over();
    probe.set_wait(Wait::Long);
    if probe.ask(case)?.is_err() {
        probe.set_wait(Wait::Short);
    }
    localise(probe, case)
}

/// The mismatches of a case, but for those that are inherited from the probe's baseline.
pub fn localise<Q: Registered>(
    probe: &mut CachedProbe<Q>,
    case: &Q,
) -> Result<Vec<Mismatch<Q>>, Halt> {
    let mut mismatches = probe.for_new_mistakes(|probe| case.localise(probe))?;
    if probe.has_baseline() {
        // No part of such a list was seen to be newly wrong: an inherited bug has refused one of
        // the case's moves, so the list is that of another board.
        mismatches
            .retain(|it| it.symptom != Symptom::Inconsistent || it.case.outline().depth() > 1);
    }
    Ok(mismatches)
}

/// The signature under which a mismatch is counted.
pub fn signature_of<Q: Question>(mismatch: &Mismatch<Q>) -> Signature {
    match mismatch.symptom {
        Symptom::Failure(kind) => Signature::of_failure(kind, mismatch.case.features().foremost())
            .in_group(mismatch.case.failure_group()),
        symptom => mismatch.case.signature(symptom),
    }
}
