//! Takes one kept case through the later stages: confirm, shrink, diagnose, confirm again.

use serde::{Deserialize, Serialize};

use crate::{
    Error,
    answer::{Answer, Kind},
    case::Case,
    compare::{Difference, Lead, Probe, Symptom, localise},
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

/// The cause that a replay of this case would find: with this symptom, if one has it.
fn afresh(probe: &mut Probe, case: &Case, symptom: Symptom) -> Result<Option<Lead>, Halt> {
    probe.start_over();
    probe.set_haste(Haste::Normal);
    if probe.symptoms(case)?.is_empty() {
        return Ok(None);
    }
    probe.set_haste(Haste::Hurried);
    Ok(localise(probe, case)?.into_iter().min_by_key(|lead| lead.symptom != symptom))
}

/// Whether a fresh process shows the symptom.
fn repeats(probe: &mut Probe, lead: &Lead) -> Result<bool, Halt> {
    if lead.symptom == Symptom::Inconsistent {
        // Any wrong count looks alike, until it is followed down.
        let cause = afresh(probe, &lead.case, lead.symptom)?;
        return Ok(cause.is_some_and(|cause| cause.symptom == lead.symptom));
    }
    probe.start_over();
    probe.set_haste(Haste::Normal);
    still_shows(probe, lead)
}

/// Improves `specimen` until it is shrunk and diagnosed. If that is halted, it is the best so far.
/// `asked` is the case whose wrong answer led to `lead`, if that was another.
///
/// What is reported must repeat in a fresh process, as it will be replayed. A start can cost
/// seconds, so that is tried only on a result of which `is_news` says that it would be reported.
pub fn examine(
    probe: &mut Probe,
    (lead, asked): (&Lead, Option<&Case>),
    specimen: &mut Specimen,
    is_news: impl Fn(&Specimen) -> bool,
) -> Result<(), Halt> {
    // Each step that still hangs costs a wait, so only the last one gets the whole timeout.
    let hangs = lead.symptom == Symptom::Failure(Kind::Timeout);
    probe.set_haste(if hangs { Haste::Hurried } else { Haste::Normal });
    let (first, deadline, mut best) = (specimen.clone(), probe.deadline, lead.clone());
    if still_shows(probe, lead)? {
        let result = simplest(probe, &mut best, specimen)?;
        if !is_news(&result) || repeats(probe, &best)? {
            *specimen = result;
            return Ok(());
        }
    }

    // Its answers depend on earlier questions, through a hash table, stale state or undefined
    // behaviour. What can be replayed is what it gets wrong as a process's first question.
    (*specimen, probe.deadline) = (first, deadline);
    probe.isolate();
    let mut cases: Vec<_> = [&best.case, &lead.case].into_iter().chain(asked).collect();
    cases.dedup();
    for case in cases {
        let Some(whole) = afresh(probe, case, lead.symptom)? else { continue };
        if !repeats(probe, &whole)? {
            continue;
        }
        let fallback = repeating_alone(probe, &whole)?;
        let mut best = whole;
        let result = simplest(probe, &mut best, specimen)?;
        *specimen = if repeats(probe, &best)? { result } else { fallback };
        return Ok(());
    }
    unsteady(probe, lead, specimen)
}

/// Shrinks and diagnoses a lead. Meanwhile `specimen` is what there is to show if that is halted.
fn simplest(probe: &mut Probe, lead: &mut Lead, specimen: &mut Specimen) -> Result<Specimen, Halt> {
    probe.set_haste(Haste::Hurried);
    let shrunk = shrink(probe, lead);
    *specimen = Specimen::unshrunk(probe, lead)?;
    shrunk?;
    // So near the end, it is worth overtime.
    probe.deadline = None;
    diagnosed(probe, lead)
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

/// What is said of a lead that repeats in a fresh process, where its shrunk case does not.
fn repeating_alone(probe: &mut Probe, lead: &Lead) -> Result<Specimen, Halt> {
    let (got, right) = (probe.ask(&lead.case)?, confirmed(&lead.case)?);
    let what = got.failure().map_or("is wrong here", |failure| &failure.what);
    // A simpler count may be wrong every time, only for another cause.
    let (diagnosis, simpler) = match lead.symptom {
        Symptom::Inconsistent => (Diagnosis::Unexplained, "it does not"),
        _ => (Diagnosis::Flaky, "it comes and goes"),
    };
    let why =
        format!("The target {what}. That repeats in a fresh process; on simpler cases {simpler}.");
    Ok(Specimen::new(&lead.case, &got, &right, diagnosis.because(why), true))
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
