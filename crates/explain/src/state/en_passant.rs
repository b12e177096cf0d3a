//! Finds out whether a bug of the `state` level needs its move to be an en passant capture.
//!
//! Removing the en passant square from the FEN cannot show that: it makes the move illegal.

use raydiff_board::{Move, Position, Square};
use raydiff_cases::state::{
    case::{Ask, StateCase},
    line::{Line, Step},
};
use raydiff_naive::Game;
use raydiff_question::{oracle::legal_moves, symptom::Symptom};

use crate::edit::{Edited, Shrunk, Variation};

/// How many other moves are played from the same FEN.
const OTHER_MOVES: usize = 2;

/// Changes the en passant capture into a plain capture. If the capture is played, other moves are
/// played in its place too: a bug that stays with those needs only the en passant square.
pub fn plain_capture(shrunk: &Shrunk<StateCase>) -> Vec<Variation<StateCase>> {
    let case = &shrunk.case;
    let start = case.line.start;
    let Some(mv) = only_move(shrunk) else { return Vec::new() };
    let Some(victim) = Game::from(&start).en_passant_victim(mv) else { return Vec::new() };

    let mut changed = vec![case.with_starts(|start| with_victim_on(mv.to, victim, start))];
    if !case.line.steps.is_empty() {
        let others = legal_moves(&start).into_iter().filter(|other| other.to != mv.to);
        changed.extend(others.take(OTHER_MOVES).map(|other| with_first_move(other, case)));
    }
    let edited = changed.into_iter().map(|case| Edited::new(case, shrunk.symptom));
    vec![Variation::new("the move takes en passant", edited)]
}

/// The one move that the case plays, or else the move that its answer gets wrong.
fn only_move(shrunk: &Shrunk<StateCase>) -> Option<Move> {
    // Another move would change the correct answer to these questions.
    if matches!(shrunk.case.ask, Ask::KeyPair(_) | Ask::Status(_)) {
        return None;
    }
    match (&shrunk.case.line.steps[..], shrunk.symptom) {
        ([Step::Play(mv)] | [Step::Play(mv), Step::Undo], _) => Some(*mv),
        ([], Symptom::Move(_, mv)) => Some(mv),
        _ => None,
    }
}

fn with_victim_on(square: Square, victim: Square, position: Position) -> Position {
    let mut board = position.board;
    if let Some(pawn) = board.get(victim) {
        board.clear(victim.bit());
        board.put(square, pawn);
    }
    Position { board, en_passant: None, ..position }
}

fn with_first_move(mv: Move, case: &StateCase) -> StateCase {
    let mut steps = case.line.steps.clone();
    steps[0] = Step::Play(mv);
    case.on(Line { start: case.line.start, steps })
}

#[cfg(test)]
mod tests {
    use raydiff_cases::{
        function_target::FunctionTarget,
        probe::{CachedProbe, ProbeLimits},
        state::answer::StateAnswer,
    };
    use raydiff_question::{geometry::Event, oracle::Oracle, symptom::Aspect, traits::Judge};

    use super::*;
    use crate::test_needs::conditions_of;

    /// Whether en passant is reported as a need, for a hash that is wrong after some moves.
    fn needs_en_passant(has_wrong_hash: fn(&Position, Move) -> bool) -> bool {
        let mut target = FunctionTarget::new(|case: &StateCase| {
            let is_wrong = case.line.last_ply().is_some_and(|it| has_wrong_hash(&it.before, it.mv));
            Ok(if is_wrong { StateAnswer::KeysAreEqual(false) } else { case.right(Oracle::Fast) })
        });
        let mut probe = CachedProbe::new(&mut target, Oracle::Fast, ProbeLimits::default());
        let line = "4k3/8/8/8/1K1Pp3/8/8/8 b - d3 0 1 moves e4d3".parse().unwrap();
        let case = StateCase { line, ask: Ask::KeyAsLoaded };
        let found = conditions_of(&mut probe, &case, Symptom::State(Aspect::KeysDiffer));
        found.needs.iter().any(|need| need.text == "the move takes en passant")
    }

    #[test]
    fn the_capture_is_a_need_only_if_other_moves_from_that_fen_are_correct() {
        assert!(needs_en_passant(|position, mv| Event::of(position, mv) == Event::EnPassant));
        assert!(!needs_en_passant(|position, _| position.en_passant.is_some()));
    }
}
