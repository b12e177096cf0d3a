//! Traces a shrunk case to the lowest thing that is wrong at the end of the same line.
//!
//! From the lowest: the position as the FEN gives it, the legal moves, the key. The status, the
//! captures and the single-move test are built on those.

use super::{
    as_legal::LegalProbe,
    case::{Ask, STREAM, StateCase},
    diagnose::{diagnose, leftover},
    fair::is_fair,
    localise::localise,
};
use crate::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    error::Halt,
    offers::Offer,
    question::{Probe, Question},
    questions::legal::fault_of_playing,
    symptom::{Aspect, FenField, Symptom},
};

/// The classes of this question's own faults. The numbers are stored in runs.
const KEY_AFTER_MOVE: u8 = 0;
const KEY_AFTER_UNDO: u8 = 1;
const FIELD_AFTER_UNDO: u8 = 2;

/// The root of a shrunk case with this symptom and this diagnosis.
pub fn root(
    probe: &mut dyn Probe<StateCase>,
    case: &StateCase,
    symptom: Symptom,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    if diagnosis == Diagnosis::LongGame || matches!(symptom, Symptom::Failure(_)) {
        return Ok(Root::named(diagnosis));
    }
    for ask in lower_questions(case, symptom) {
        let lower = case.asking(ask);
        if probe.offers().includes(lower.offers_needed())
            && is_fair(&lower)
            && let Some(root) = root_below(probe, &lower, symptom)?
        {
            return Ok(root);
        }
    }
    own_root(probe, case, symptom, diagnosis)
}

/// The questions whose answers that of this case is built on, the lowest first.
fn lower_questions(case: &StateCase, symptom: Symptom) -> Vec<Ask> {
    match (symptom, &case.ask) {
        (_, Ask::Fen) => Vec::new(),
        (Symptom::State(Aspect::Word(_, Offer::Repetition)), _) => vec![Ask::Fen, Ask::KeyAsLoaded],
        (Symptom::State(Aspect::Word(_, Offer::Fifty)), _) => vec![Ask::Fen],
        (_, Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) | Ask::Legal) => vec![Ask::Fen],
        _ => vec![Ask::Fen, Ask::Legal],
    }
}

/// Whether a fault below could give the symptom above.
fn bears_on(below: Symptom, above: Symptom) -> bool {
    match (below, above) {
        (Symptom::Failure(_), _) => false,
        (Symptom::State(Aspect::Field(field)), Symptom::State(Aspect::Word(_, Offer::Fifty))) => {
            field == FenField::Halfmove
        }
        (Symptom::State(Aspect::Field(FenField::Halfmove)), _) => {
            matches!(above, Symptom::State(Aspect::Word(_, Offer::Repetition)))
        }
        (Symptom::State(Aspect::Field(FenField::Fullmove)), _) => false,
        (Symptom::Move(..), Symptom::Move(..)) => below == above,
        _ => true,
    }
}

/// The root of a lower question, if its answer is wrong in a way that bears on the symptom.
fn root_below(
    probe: &mut dyn Probe<StateCase>,
    lower: &StateCase,
    above: Symptom,
) -> Result<Option<Root>, Halt> {
    let symptoms = probe.symptoms(lower)?;
    let Some(&below) = symptoms.iter().find(|&&below| bears_on(below, above)) else {
        return Ok(None);
    };
    let mismatches = localise(probe, lower)?;
    let Some(mismatch) = mismatches.iter().find(|it| it.symptom == below).or(mismatches.first())
    else {
        return Ok(None);
    };
    let explanation = diagnose(probe, &mismatch.case, mismatch.symptom)?;
    // These are faults of how a FEN is written, which nothing else is built on.
    if matches!(explanation.diagnosis, Diagnosis::FenWrong | Diagnosis::EnPassantField) {
        return Ok(None);
    }
    let root = own_root(probe, &mismatch.case, mismatch.symptom, explanation.diagnosis)?;
    let word = lower.ask.word();
    let observed = format!("Its answer to `{word}` is wrong here too. {}", explanation.why);
    Ok(Some(Root {
        faults: root.faults,
        observed: Some(observed),
        is_echo: true,
        ..Root::default()
    }))
}

/// The root of a case that nothing lower explains.
fn own_root(
    probe: &mut dyn Probe<StateCase>,
    case: &StateCase,
    symptom: Symptom,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    let is_undo = diagnosis == Diagnosis::UndoWrong;
    match symptom {
        Symptom::State(Aspect::KeysDiffer) => {
            let class = if is_undo { KEY_AFTER_UNDO } else { KEY_AFTER_MOVE };
            let parts = leftover::find(probe, case)?.map(|it| it.parts).unwrap_or_default();
            let fault = |part| Fault::of_question(STREAM, class, part as u8);
            Ok(Root { faults: parts.into_iter().map(fault).collect(), ..Root::default() })
        }
        Symptom::State(Aspect::Field(field)) if is_undo => {
            Ok(Root::at(Fault::of_question(STREAM, FIELD_AFTER_UNDO, field as u8)))
        }
        // With nothing to tell it from other faults of undo, it goes with the plainest of them.
        _ if is_undo => Ok(Root::default()),
        Symptom::State(Aspect::Field(_)) => Ok(root_of_field(case, diagnosis)),
        Symptom::Move(..) if case.ask == Ask::Legal => root_of_list(probe, case),
        _ => Ok(Root::named(diagnosis)),
    }
}

/// A move that is played wrongly has the fault that the `legal` level finds for it.
fn root_of_field(case: &StateCase, diagnosis: Diagnosis) -> Root {
    let is_of_playing = matches!(
        diagnosis,
        Diagnosis::MoveMade
            | Diagnosis::EnPassantMade
            | Diagnosis::CastlingMade
            | Diagnosis::PromotionMade
            | Diagnosis::EnPassantNotSet
    );
    match case.line.last_ply() {
        Some(ply) if is_of_playing && case.line.steps.len() == 1 => {
            Root::at(fault_of_playing(&ply.before, ply.mv))
        }
        _ => Root::named(diagnosis),
    }
}

fn root_of_list(probe: &mut dyn Probe<StateCase>, case: &StateCase) -> Result<Root, Halt> {
    let probe = &mut LegalProbe(probe);
    let Some(explained) = probe.explain(&case.line)? else { return Ok(Root::default()) };
    let mismatch = explained.mismatch;
    let root = mismatch.case.root(probe, mismatch.symptom, explained.explanation.diagnosis)?;
    // The `legal` level shows it more plainly, if that is run too.
    Ok(Root { is_echo: true, ..root })
}
