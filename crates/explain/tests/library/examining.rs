//! Examines a target's wrong answers as a campaign does.

use raydiff_cases::{
    connection::{Target, ask_one},
    diagnosed::DiagnosedCase,
    probe::{CachedProbe, ProbeLimits},
};
use raydiff_explain::{
    edit::Explain,
    examine::{Examination, examine},
    trace::trace,
};
use raydiff_question::{oracle::Oracle, signature::Signature};

/// Shrinks and diagnoses each mismatch of the case whose signature `is_wanted` accepts.
pub fn examine_each<Q: Explain>(
    target: &mut dyn Target,
    case: &Q,
    mut is_wanted: impl FnMut(Signature) -> bool,
) -> Vec<DiagnosedCase> {
    let reply = ask_one(target, case).unwrap();
    let mut probe = CachedProbe::new(target, Oracle::Fast, ProbeLimits::default());
    let mut findings = Vec::new();
    for signed in trace(&mut probe, case, reply).unwrap() {
        if !is_wanted(signed.signature) {
            continue;
        }
        let mismatch = signed.mismatch;
        let mut finding = DiagnosedCase::unshrunk(&mut probe, &mismatch).unwrap();
        let examination =
            Examination { mismatch, asked: None, would_be_reported: &|_| false, seeks_root: true };
        examine(&mut probe, examination, &mut finding).unwrap();
        findings.push(finding);
    }
    findings
}
