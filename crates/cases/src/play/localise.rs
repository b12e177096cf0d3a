//! Follows a wrong answer back to the simplest question that shows it.

use raydiff_question::{
    error::Halt,
    symptom::{Mismatch, Symptom},
    traits::{Probe, Question},
};

use super::case::PlayCase;

/// A wrong answer after moves is a bug in the rules if the FEN alone shows it. Otherwise it starts
/// with the first move after which the engine is wrong.
pub fn localise(
    probe: &mut dyn Probe<PlayCase>,
    case: &PlayCase,
) -> Result<Vec<Mismatch<PlayCase>>, Halt> {
    let Some(wrong) = mismatch(probe, case)? else { return Ok(Vec::new()) };
    if case.line.moves.is_empty() || wrong.symptom == Symptom::IllegalPv {
        return Ok(vec![wrong]);
    }
    if let Some(from_fen) = mismatch(probe, &case.folded())? {
        return Ok(vec![from_fen]);
    }
    // An engine that has not played a move is wrong from there on, so bisection finds that move.
    let mut first_wrong = wrong;
    let mut correct_plies = 0;
    while correct_plies + 1 < first_wrong.case.line.moves.len() {
        let plies = (correct_plies + first_wrong.case.line.moves.len()) / 2;
        match mismatch(probe, &PlayCase::best_move(case.line.prefix(plies)))? {
            Some(earlier) if earlier.symptom != Symptom::IllegalPv => first_wrong = earlier,
            _ => correct_plies = plies,
        }
    }
    Ok(vec![first_wrong])
}

fn mismatch(
    probe: &mut dyn Probe<PlayCase>,
    case: &PlayCase,
) -> Result<Option<Mismatch<PlayCase>>, Halt> {
    if !probe.offers().includes(case.offers_needed()) {
        return Ok(None);
    }
    let symptom = probe.symptoms(case)?.pop();
    Ok(symptom.map(|symptom| Mismatch { case: case.clone(), symptom }))
}
