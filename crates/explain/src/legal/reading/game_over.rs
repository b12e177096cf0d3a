//! Whether a bug shows only because the game is over on its board.

use raydiff_board::{Move, Position, Role};
use raydiff_cases::legal::{case::LegalCase, compare::symptoms::may_be_called_drawn};
use raydiff_naive::Game;
use raydiff_question::{
    diagnosis::Diagnosis, error::Halt, explanation::Explanation, geometry::checkers,
    oracle::legal_moves, symptom::Symptom, traits::Probe,
};

use crate::{
    edit::{Outcome, outcome},
    legal::boards::{scattered, sound, with_piece},
};

/// The pieces that are added in turn, so that the game goes on.
const ADDED: [Role; 3] = [Role::Pawn, Role::Rook, Role::Queen];
/// So many of those must cure the bug. One could do so for another reason.
const LEAST_CURES: usize = 2;

/// Blames the handling of a finished game, if the target is correct once the game goes on.
pub fn game_is_over(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Option<Explanation>, Halt> {
    if !case.moves.is_empty() {
        return Ok(None);
    }
    let Some(ending) = ending_of(&case.start, symptom) else { return Ok(None) };
    let going_on: Vec<Position> =
        ADDED.into_iter().filter_map(|role| with_one_more_piece(case.start, role)).collect();
    if going_on.len() < LEAST_CURES {
        return Ok(None);
    }
    for &position in &going_on[..LEAST_CURES] {
        if outcome(probe, &LegalCase::new(position, case.depth), symptom)? != Outcome::Cured {
            return Ok(None);
        }
    }
    let mut why =
        format!("{ending} The target is correct once one more piece lets the game go on.");
    let pseudo_legal = Game::from(&case.start).pseudo_legal_moves().len() as u64;
    if probe.answer(case)?.is_some_and(|got| got.total == pseudo_legal) {
        why += &format!(" Here it counts {pseudo_legal}, the number of pseudo-legal moves.");
    }
    Ok(Some(Diagnosis::GameOver.because(why)))
}

/// A sentence on how the game has ended, if that could explain the symptom.
fn ending_of(position: &Position, symptom: Symptom) -> Option<String> {
    let us = position.turn;
    if legal_moves(position).is_empty() {
        let is_in_check = checkers(&position.board, us).any();
        return Some(format!("{us} is {}.", if is_in_check { "checkmated" } else { "stalemated" }));
    }
    // An empty list in a drawn position has a diagnosis of its own.
    let is_failure = matches!(symptom, Symptom::Failure(_));
    (is_failure && may_be_called_drawn(position))
        .then(|| "Neither side has the material to force mate.".to_owned())
}

/// The position with a piece that has a legal move, and that changes no check and no other move.
fn with_one_more_piece(position: Position, role: Role) -> Option<Position> {
    let us = position.turn;
    let old_moves = legal_moves(&position);
    scattered(!position.board.occupied()).find_map(|square| {
        let changed = sound(with_piece(position, square, role.of(us)))?;
        let (own, others): (Vec<Move>, Vec<Move>) =
            legal_moves(&changed).into_iter().partition(|mv| mv.from == square);
        let keeps_checks = checkers(&changed.board, us) == checkers(&position.board, us);
        (keeps_checks && !own.is_empty() && others == old_moves).then_some(changed)
    })
}
