//! Which answers depend on which, so that a wrong answer can be traced to a more basic bug.
//!
//! From the most basic: the position loaded from the FEN, the legal moves, the key. All other
//! answers depend on these.

use raydiff_question::{
    error::Halt,
    offers::Offer,
    symptom::{Aspect, FenField, Mismatch, Symptom, Way},
    traits::Probe,
};

use super::{
    answer::StateAnswer,
    case::{Ask, StateCase},
    fair::is_fair,
    line::Line,
    questions::Query,
    rules::{FIFTY_MOVES, identity, occurrences},
};

/// Returns the cases that this case's answer depends on, the most basic first.
pub fn lower_cases(case: &StateCase, symptom: Symptom) -> Vec<StateCase> {
    let mut asks = vec![Ask::Fen];
    match (symptom, &case.ask) {
        (_, Ask::Fen | Ask::Query(Query::Loads(_))) => return Vec::new(),
        (Symptom::State(Aspect::Word(_, Offer::Repetition)), _) => {
            asks.push(Ask::KeyAsLoaded);
            asks.extend(earlier_lookalike(&case.line).map(Ask::KeyPair));
        }
        (Symptom::State(Aspect::Word(_, Offer::Fifty | Offer::Insufficient)), _) => {}
        (Symptom::State(Aspect::Word(_, Offer::Mate | Offer::Stalemate)), _) => {
            asks.extend([Ask::Legal, Ask::Status(Offer::Check.into())]);
        }
        (_, Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) | Ask::Legal) => {}
        _ => asks.push(Ask::Legal),
    }
    let mut cases: Vec<StateCase> = asks.into_iter().map(|ask| case.asking(ask)).collect();
    if symptom == Symptom::State(Aspect::Word(Way::Missing, Offer::Repetition)) {
        // A mistake at the first occurrence may have been corrected by a later move.
        let first = occurrences(&case.line.history())[0];
        let line = case.line.without_undo().prefix(first);
        cases.extend([Ask::Fen, Ask::KeyAsLoaded].map(|ask| StateCase { line: line.clone(), ask }));
    }
    cases
}

/// Returns a prefix of the line that ends with the same board, but a different position.
fn earlier_lookalike(line: &Line) -> Option<Line> {
    let end = identity(&line.end());
    let game = line.history();
    let plies = game.iter().position(|it| it.board == end.board && identity(it) != end)?;
    Some(line.without_undo().prefix(plies))
}

/// Asks a more basic case if possible, and returns its mismatch if that could cause `above`.
pub fn mismatch_below(
    probe: &mut dyn Probe<StateCase>,
    lower: StateCase,
    above: Symptom,
) -> Result<Option<Mismatch<StateCase>>, Halt> {
    if !probe.offers().includes(lower.offers_needed()) || !is_fair(&lower) {
        return Ok(None);
    }
    let Some(answer) = probe.answer(&lower)? else { return Ok(None) };
    let below = probe.symptoms(&lower)?.into_iter().find(|&it| bears_on(it, &answer, above));
    Ok(below.map(|symptom| Mismatch { case: lower, symptom }))
}

fn bears_on(below: Symptom, answer: &StateAnswer, above: Symptom) -> bool {
    let field = match below {
        Symptom::State(Aspect::Field(field)) => Some(field),
        _ => None,
    };
    match (field, above) {
        (_, Symptom::State(Aspect::Word(way, Offer::Fifty))) => {
            field == Some(FenField::Halfmove) && shows_fifty(answer) == (way == Way::Extra)
        }
        (_, Symptom::State(Aspect::Word(_, Offer::Insufficient))) => field == Some(FenField::Board),
        (Some(FenField::Halfmove), _) => {
            above == Symptom::State(Aspect::Word(Way::Missing, Offer::Repetition))
        }
        (Some(FenField::Fullmove), _) => false,
        (None, Symptom::Move(..)) => below == above,
        _ => true,
    }
}

/// Whether the fifty-move rule holds by the clock in the target's own FEN.
fn shows_fifty(answer: &StateAnswer) -> bool {
    let StateAnswer::Fen(fen) = answer else { return false };
    let clock = fen.field(FenField::Halfmove).and_then(|clock| clock.parse::<u16>().ok());
    clock.is_some_and(|clock| clock >= FIFTY_MOVES)
}
