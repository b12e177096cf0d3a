//! The enemy piece that a missing move hangs on, though by the rules it has no bearing on it.

use raydiff_board::{Move, Position, Role, Square};

use super::{Diagnosis, Explanation, the};
use crate::{
    case::LegalCase,
    compare::{Probe, Symptom, Way},
    generate::settled,
    geometry::{between, checkers},
    oracle::legal_moves,
    target::Halt,
};

/// The farthest from the king first: a nearer one may only be what an attack wrongly passes through.
fn suspects(position: &Position) -> Vec<Square> {
    let (board, king) = (&position.board, position.board.king(position.turn));
    let mut enemies: Vec<_> =
        (board.color(!position.turn) & !board.role(Role::King)).iter().collect();
    enemies.sort_by_key(|&at| std::cmp::Reverse(king.map(|king| king.distance(at))));
    enemies
}

fn without(mut position: Position, suspect: Square) -> Option<Position> {
    position.board.clear(suspect.bit());
    settled(position).filter(|position| raydiff_naive::strict(position).is_ok())
}

fn is_calm(position: &Position) -> bool {
    checkers(&position.board, position.turn).is_empty() && raydiff_naive::strict(position).is_ok()
}

/// How many of these legal moves the target misses.
fn missed(probe: &mut Probe, position: Position, moves: &[Move]) -> Result<usize, Halt> {
    let symptoms = probe.legal(&LegalCase::new(position, 1))?;
    let is_missed = |&&mv: &&Move| {
        symptoms.iter().any(|&s| s == Symptom::Move(Way::Missing, mv) || s == Symptom::NoMoves)
    };
    Ok(moves.iter().filter(is_missed).count())
}

/// The position with one more knight, and its moves, none of which could answer a check by `suspect`.
fn with_witness(position: &Position, suspect: Square) -> Option<(Position, Vec<Move>)> {
    let line = between(position.board.king(position.turn)?, suspect) | suspect.bit();
    (!(position.board.occupied() | line)).iter().find_map(|square| {
        let mut with = *position;
        with.board.put(square, Role::Knight.of(position.turn));
        let mut moves = is_calm(&with).then(|| legal_moves(&with))?;
        moves.retain(|mv| mv.from == square);
        (moves.len() >= 4 && moves.iter().all(|mv| !line.has(mv.to))).then_some((with, moves))
    })
}

/// A missing move, if the target acts as if in check: even a new piece cannot move until one enemy goes.
pub(super) fn phantom_check(
    probe: &mut Probe,
    position: &Position,
    mv: Move,
) -> Result<Option<Explanation>, Halt> {
    let board = &position.board;
    if board.role(Role::King).has(mv.from) || !is_calm(position) {
        return Ok(None);
    }
    for suspect in suspects(position) {
        let Some((with, moves)) = with_witness(position, suspect) else { continue };
        if let Some(without) = without(with, suspect).filter(is_calm)
            && missed(probe, with, &moves)? == moves.len()
            && missed(probe, without, &moves)? == 0
        {
            return Ok(Some(Diagnosis::PhantomCheck.because(format!(
                "{mv} is legal, since the king is not in check. The target acts as if {} checked it: no other piece may move until that one is gone.",
                the(board, suspect)
            ))));
        }
    }
    Ok(None)
}

/// Adds to the explanation of a missing move the piece that it needs and does not mention.
pub(super) fn named(
    probe: &mut Probe,
    position: &Position,
    mv: Move,
    mut explanation: Explanation,
) -> Result<Explanation, Halt> {
    for suspect in suspects(position) {
        let piece = the(&position.board, suspect);
        let rest = without(*position, suspect).filter(|rest| legal_moves(rest).contains(&mv));
        if let Some(rest) = rest.filter(|_| suspect != mv.to && !explanation.why.contains(&piece))
            && probe.legal(&LegalCase::new(rest, 1))?.is_empty()
        {
            explanation.why += &format!(" Without {piece}, the target is right.");
            break;
        }
    }
    Ok(explanation)
}
