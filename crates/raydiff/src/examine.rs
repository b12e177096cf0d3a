//! Takes one kept case through the later stages: confirm, shrink, diagnose, confirm again.

use serde::{Deserialize, Serialize};

use crate::{
    Error,
    answer::{Answer, Kind},
    case::Case,
    compare::{Difference, Lead, Probe, Symptom},
    diagnose::{Diagnosis, Explanation, at_a_glance, diagnose},
    oracle::Oracle,
    shrink::shrink,
    target::{Halt, Haste},
};

/// A case that a target gets wrong, with all that is known about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Specimen {
    /// The case.
    pub case: Case,
    /// How the target fails on it.
    pub kind: Kind,
    /// The name of the diagnosis. As text, so that a stored one never depends on the catalogue.
    pub diagnosis: String,
    /// What the board shows.
    pub why: String,
    /// Where to look.
    pub look: String,
    /// What is wrong with the answer.
    pub difference: Difference,
    /// The end of the target's standard error, for a failure.
    pub stderr: String,
    /// Whether examining it is finished.
    pub shrunk: bool,
}

impl Specimen {
    fn new(
        case: &Case,
        got: &Answer,
        right: &Answer,
        explanation: Explanation,
        shrunk: bool,
    ) -> Self {
        let mut difference = Difference::new(case, got, right);
        if !explanation.inferred.is_empty() {
            difference = Difference {
                totals: difference.totals,
                ..Difference::of_moves(&explanation.inferred)
            };
        }
        Self {
            case: case.clone(),
            kind: got.failure().map_or(Kind::Mismatch, |failure| failure.kind),
            diagnosis: explanation.diagnosis.name().into(),
            why: explanation.why,
            look: explanation.diagnosis.look().into(),
            difference,
            stderr: got.failure().map(|failure| failure.last_words()).unwrap_or_default(),
            shrunk,
        }
    }

    /// A lead as it stands, with the answer that the probe has for it.
    pub fn unshrunk(probe: &mut Probe, lead: &Lead) -> Result<Self, Halt> {
        let got = probe.ask(&lead.case)?;
        Ok(Self::new(&lead.case, &got, &confirmed(&lead.case)?, at_a_glance(lead), false))
    }

    /// Which of two specimens shows a finding better: the lesser.
    pub fn rank(&self) -> impl Ord + use<> {
        let (moves, depth) =
            self.case.legal().map_or((0, 0), |case| (case.moves.len(), case.depth));
        (
            !self.shrunk,
            self.case.level() == crate::case::Level::Legal,
            self.case.pieces(),
            depth,
            moves,
            self.case.level(),
        )
    }
}

/// The right answer by the reference. A tree too large for it is confirmed at its top.
fn confirmed(case: &Case) -> Result<Answer, Error> {
    match case.legal() {
        Some(legal) if legal.depth > 4 => {
            confirmed(&Case::Legal(crate::case::LegalCase { depth: 4, ..legal.clone() }))?;
            Ok(Oracle::Fast.answer(case))
        }
        _ => Ok(Oracle::Naive.answer(case)),
    }
}

fn still_shows(probe: &mut Probe, lead: &Lead) -> Result<bool, Halt> {
    let shown = probe.symptoms(&lead.case)?;
    Ok(if lead.symptom == Symptom::Inconsistent {
        !shown.is_empty()
    } else {
        shown.contains(&lead.symptom)
    })
}

/// Whether a fresh process shows the symptom, or else another one twice. Undefined behaviour can
/// look different once the earlier questions are gone, and is no less repeatable for that.
fn repeats(probe: &mut Probe, lead: &mut Lead) -> Result<bool, Halt> {
    probe.start_over();
    if still_shows(probe, lead)? {
        return Ok(true);
    }
    let shallow = lead.case.legal().is_none_or(|case| case.depth == 1);
    let Some(&other) = probe.symptoms(&lead.case)?.first().filter(|_| shallow) else {
        return Ok(false);
    };
    lead.symptom = other;
    probe.start_over();
    still_shows(probe, lead)
}

/// Improves `specimen` until it is shrunk and diagnosed. If that is halted, it is the best so far.
///
/// What is reported must repeat in a fresh process, as it will be replayed. A start can cost
/// seconds, so that is tried only on a result of which `is_news` says that it would be reported.
pub fn examine(
    probe: &mut Probe,
    lead: &mut Lead,
    specimen: &mut Specimen,
    is_news: impl Fn(&Specimen) -> bool,
) -> Result<(), Halt> {
    // Each step that still hangs costs a wait, so only the last one gets the whole timeout.
    probe.set_haste(if lead.symptom == Symptom::Failure(Kind::Timeout) {
        Haste::Hurried
    } else {
        Haste::Normal
    });
    if !still_shows(probe, lead)? && !repeats(probe, lead)? {
        return unsteady(probe, lead, specimen);
    }
    let (mut whole, mut first) = (lead.clone(), specimen.clone());
    probe.set_haste(Haste::Hurried);
    let shrunk = shrink(probe, lead);
    *specimen = Specimen::unshrunk(probe, lead)?;
    shrunk?;

    // So near the end, it is worth overtime.
    probe.deadline = None;
    let mut result = diagnosed(probe, lead)?;
    if is_news(&result) {
        let symptom = lead.symptom;
        probe.set_haste(Haste::Normal);
        if repeats(probe, lead)? {
            probe.set_haste(Haste::Hurried);
            result = if lead.symptom == symptom { result } else { diagnosed(probe, lead)? };
        } else if repeats(probe, &mut whole)? {
            let why = "It repeats in a fresh process, but the simpler cases like it depend on earlier questions.";
            let (got, right) = (probe.ask(&whole.case)?, confirmed(&whole.case)?);
            result =
                Specimen::new(&whole.case, &got, &right, Diagnosis::Unexplained.because(why), true);
        } else {
            unsteady(probe, &whole, &mut first)?;
            result = first;
        }
    }
    *specimen = result;
    Ok(())
}

fn diagnosed(probe: &mut Probe, lead: &Lead) -> Result<Specimen, Halt> {
    let (got, right) = (probe.ask(&lead.case)?, confirmed(&lead.case)?);
    if got.agrees(&right) {
        let fen = crate::store::CaseText::from(lead.case.clone()).fen;
        return Err(Error::CouldNotTest(format!(
            "raydiff's own generators disagree about {fen}: that is a bug in raydiff"
        ))
        .into());
    }
    Ok(Specimen::new(&lead.case, &got, &right, diagnose(probe, lead)?, true))
}

/// The symptom did not repeat in a fresh process.
fn unsteady(probe: &mut Probe, lead: &Lead, specimen: &mut Specimen) -> Result<(), Halt> {
    let first = match specimen.kind {
        Kind::Crash => "crashed",
        Kind::Timeout => "gave no answer",
        Kind::Garbled => "printed garbage",
        _ => "was wrong",
    };
    let again =
        if probe.symptoms(&lead.case)?.is_empty() { "right" } else { "wrong in another way" };
    specimen.why = format!(
        "The target {first} here once, and was {again} when asked again in a fresh process."
    );
    (specimen.kind, specimen.shrunk) = (Kind::Flaky, true);
    (specimen.diagnosis, specimen.look) =
        (Diagnosis::Flaky.name().into(), Diagnosis::Flaky.look().into());
    Ok(())
}
