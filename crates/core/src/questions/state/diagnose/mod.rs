//! Names the mistake behind a shrunk case, and says what the board shows.

mod fen;
mod key;
pub mod leftover;
mod moves;
mod status;

use super::{
    answer::StateAnswer,
    as_legal::LegalProbe,
    case::{Ask, StateCase},
    line::Line,
    localise::LONG_GAME,
    rules::move_in_words,
};
use crate::{
    diagnosis::Diagnosis,
    error::Halt,
    explanation::Explanation,
    question::Probe,
    symptom::{Aspect, Symptom},
};

/// Explains a wrong answer to a shrunk case.
pub fn diagnose(
    probe: &mut dyn Probe<StateCase>,
    case: &StateCase,
    symptom: Symptom,
) -> Result<Explanation, Halt> {
    let plies = case.line.steps.iter().filter_map(|step| step.played()).count();
    if plies >= LONG_GAME {
        return long_game(probe, case, plies);
    }
    if case.has_undo() && probe.is_right(&case.with_lines(Line::without_undo))? {
        return undo(probe, case, symptom);
    }
    match symptom {
        Symptom::State(Aspect::Field(field)) => match probe.answer(case)? {
            Some(StateAnswer::Fen(got)) => Ok(fen::explain(&case.line, &got, field)),
            _ => Ok(unexplained()),
        },
        Symptom::State(Aspect::KeysDiffer) => key::explain_different(probe, case),
        Symptom::State(Aspect::KeysEqual) => Ok(key::explain_equal(case)),
        Symptom::State(Aspect::Word(way, word)) => Ok(status::explain(&case.line, way, word)),
        Symptom::Move(..) if case.ask == Ask::Legal => {
            let explained = LegalProbe(probe).explain(&case.line)?;
            Ok(explained.map_or_else(unexplained, |explained| explained.explanation))
        }
        Symptom::Move(way, mv) => Ok(moves::explain(case, way, mv)),
        _ => Ok(unexplained()),
    }
}

fn unexplained() -> Explanation {
    Diagnosis::Unexplained.because("The answer differs from the reference's.")
}

fn long_game(
    probe: &mut dyn Probe<StateCase>,
    case: &StateCase,
    plies: usize,
) -> Result<Explanation, Halt> {
    let mut why = format!(
        "The answer to `{}` is wrong after {plies} plies. No shorter game that was tried shows it.",
        case.ask.word()
    );
    if case.has_undo() && probe.is_right(&case.with_lines(Line::without_undo))? {
        why += " It is right where no move is taken back.";
    }
    Ok(Diagnosis::LongGame.because(why))
}

/// Explains a case that is right without the moves that it takes back.
fn undo(
    probe: &mut dyn Probe<StateCase>,
    case: &StateCase,
    symptom: Symptom,
) -> Result<Explanation, Halt> {
    let what = match symptom {
        Symptom::State(Aspect::Field(field)) => format!("the FEN's {}", field.name()),
        Symptom::State(Aspect::Word(_, word)) => format!("`{word}`"),
        Symptom::State(Aspect::KeysDiffer | Aspect::KeysEqual) => "the key".to_owned(),
        _ => format!("the answer to `{}`", case.ask.word()),
    };
    let undos = case.line.steps.iter().filter(|step| step.played().is_none()).count();
    let ply = case.line.up_to_last_undo().and_then(|line| line.last_ply());
    let undone = match ply {
        Some(ply) if undos == 1 => {
            format!("{}, {}, is", ply.mv, move_in_words(&ply.before, ply.mv))
        }
        _ => format!("{undos} moves are"),
    };
    let mut why = format!("After {undone} taken back, {what} is wrong. Without that it is right.");
    if let Some(leftover) = leftover::find(probe, case)? {
        why += &format!(" {}", leftover.sentence);
    }
    Ok(Diagnosis::UndoWrong.because(why))
}
