//! Finds a shrunk case's root: the most basic thing that is wrong after the same moves.

use raydiff_cases::{
    legal::LegalCase,
    state::{
        case::{Ask, STREAM, StateCase},
        layers::{lower_cases, mismatch_below},
        localise::localise,
    },
};
use raydiff_question::{
    causes::{
        fault::{Fault, Root},
        titles::title,
    },
    diagnosis::Diagnosis,
    error::Halt,
    explanation::Explanation,
    symptom::{Aspect, FenField, Mismatch, Symptom, Way},
    traits::Probe,
};

use super::{as_legal::LegalProbe, diagnose::leftover};
use crate::{
    diagnose::{explain_case, find_root},
    edit::Shrunk,
    legal::roots::faults::fault_of_playing,
};

/// The classes of this question's own bugs. The numbers are stored in runs.
const KEY_AFTER_MOVE: u8 = 0;
const KEY_AFTER_UNDO: u8 = 1;
const FIELD_AFTER_UNDO: u8 = 2;
const FIELD_AS_LOADED: u8 = 3;

/// Finds the root by the diagnosis alone, for a long game or a failure, where no more basic answer
/// can be asked.
pub fn found_by_diagnosis(
    _: &mut dyn Probe<StateCase>,
    shrunk: &Shrunk<StateCase>,
) -> Result<Option<Root>, Halt> {
    let is_failure = matches!(shrunk.symptom, Symptom::Failure(_));
    let is_own_root = is_failure || shrunk.diagnosis == Diagnosis::LongGame;
    Ok(is_own_root.then(|| Root::named(shrunk.diagnosis)))
}

/// Returns the root of a case that only repeats a simpler case's bug, given that case's root and
/// explanation.
fn echo_of(root: Root, explanation: &Explanation, observed: String) -> Root {
    Root {
        title: root.title.or(Some(title(explanation.diagnosis).to_owned())),
        look: root.look.or(explanation.look.map(String::from)),
        observed: Some(observed),
        is_echo: true,
        ..root
    }
}

/// Finds the root in a more basic answer that this answer depends on, if that is wrong too.
pub fn in_lower_answer(
    probe: &mut dyn Probe<StateCase>,
    shrunk: &Shrunk<StateCase>,
) -> Result<Option<Root>, Halt> {
    for lower in lower_cases(&shrunk.case, shrunk.symptom) {
        if let Some(below) = mismatch_below(probe, lower, shrunk.symptom)?
            && let Some(root) = root_below(probe, &below)?
        {
            return Ok(Some(root));
        }
    }
    Ok(None)
}

/// Returns the root of a case whose wrong answer follows from this mismatch.
fn root_below(
    probe: &mut dyn Probe<StateCase>,
    below: &Mismatch<StateCase>,
) -> Result<Option<Root>, Halt> {
    let mismatches = localise(probe, &below.case)?;
    let mismatch = mismatches.iter().find(|it| it.symptom == below.symptom).unwrap_or(below);
    let explanation = explain_case(probe, &mismatch.case, mismatch.symptom)?;
    // These may be bugs in the FEN writer, on which no other answer depends. A wrong clock is
    // different: it affects the answers that use the clock, and only those.
    let may_be_of_writing =
        matches!(explanation.diagnosis, Diagnosis::FenWrong | Diagnosis::EnPassantField);
    if may_be_of_writing && below.symptom != Symptom::State(Aspect::Field(FenField::Halfmove)) {
        return Ok(None);
    }
    let root = own_root(probe, &Shrunk::new(mismatch.clone(), &explanation))?;
    let word = match below.symptom {
        Symptom::State(Aspect::Word(_, word)) => word.word(),
        _ => below.case.ask.word(),
    };
    let mut observed =
        format!("Its answer for `{word}` is wrong on this line too. {}", explanation.why);
    if explanation.diagnosis == Diagnosis::NotPlayed
        && let Some(reason) = &root.observed
    {
        observed += &format!(" {reason}");
    }
    Ok(Some(echo_of(root, &explanation, observed)))
}

/// Returns the root of a case that no more basic answer explains.
pub fn own_root(
    probe: &mut dyn Probe<StateCase>,
    shrunk: &Shrunk<StateCase>,
) -> Result<Root, Halt> {
    let &Shrunk { ref case, symptom, diagnosis, .. } = shrunk;
    let is_undo = diagnosis == Diagnosis::UndoWrong;
    match symptom {
        _ if diagnosis == Diagnosis::NullWrong => Ok(Root::named(diagnosis)),
        _ if case.has_null() && !is_undo => Ok(Root::default()),
        Symptom::State(Aspect::KeysDiffer) => {
            let class = if is_undo { KEY_AFTER_UNDO } else { KEY_AFTER_MOVE };
            let parts = leftover::find(probe, case)?.map(|it| it.parts).unwrap_or_default();
            let fault = |part| Fault::of_question(STREAM, class, part as u8);
            Ok(Root { faults: parts.into_iter().map(fault).collect(), ..Root::default() })
        }
        Symptom::State(Aspect::Field(field)) if is_undo => {
            Ok(Root::at(Fault::of_question(STREAM, FIELD_AFTER_UNDO, field as u8)))
        }
        // Each FEN field has its own code for reading and writing, so each is a separate cause.
        Symptom::State(Aspect::Field(field)) if diagnosis == Diagnosis::FenWrong => Ok(Root {
            title: Some(format!("the FEN's {} is not written as it was read", field.name())),
            ..Root::at(Fault::of_question(STREAM, FIELD_AS_LOADED, field as u8))
        }),
        // Nothing separates this from other undo bugs, so it is grouped with the simplest of them.
        _ if is_undo => Ok(Root::default()),
        Symptom::State(Aspect::Field(_)) if diagnosis == Diagnosis::NotPlayed => {
            Ok(root_of_unlisted_move(probe, case)?.unwrap_or(Root::named(diagnosis)))
        }
        Symptom::State(Aspect::Field(_)) => Ok(root_of_field(case, diagnosis)),
        Symptom::Move(..) if case.ask == Ask::Legal => root_of_list(probe, case),
        _ => Ok(Root::named(diagnosis)),
    }
}

/// Finds the root when an engine refuses to play a move that its generator misses. The bug is then
/// in the generator.
fn root_of_unlisted_move(
    probe: &mut dyn Probe<StateCase>,
    refused: &StateCase,
) -> Result<Option<Root>, Halt> {
    let Some(ply) = refused.line.last_ply() else { return Ok(None) };
    // The answer that shows the refusal is the evidence that can be stored at this level.
    probe.answer(refused)?;
    let probe = &mut LegalProbe(probe);
    let case = LegalCase::new(ply.before, 1);
    let symptom = Symptom::Move(Way::Missing, ply.mv);
    if !probe.symptoms(&case)?.contains(&symptom) {
        return Ok(None);
    }
    let explanation = explain_case(probe, &case, symptom)?;
    let root = find_root(probe, &Shrunk::new(Mismatch { case, symptom }, &explanation))?;
    let observed = format!("It does not list {} as a legal move. {}", ply.mv, explanation.why);
    Ok(Some(echo_of(root, &explanation, observed)))
}

/// Returns the root of a wrong FEN field. A wrongly played move gets the same root as at the
/// `legal` level.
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
    let Some((shrunk, _)) = probe.explain(&case.line)? else { return Ok(Root::default()) };
    let root = find_root(probe, &shrunk)?;
    // The `legal` level shows it more plainly, if that is run too.
    Ok(Root { is_echo: true, ..root })
}
