//! Builds a board on which a given move mates or stalemates, or leaves just one move.
//!
//! Pieces are added, moved and removed at random, and each change stays if it leaves the defender
//! no more moves than before. So any kind of move can be the last one.

use raydiff_board::{Bitboard, Move, Position, Role};
use raydiff_movegen::play;

use super::walks::eventfulness;
use crate::{
    dice::Dice,
    geometry::{ALL_BUT_KING, Event, checkers, neighbours},
    oracle::legal_moves,
    questions::{
        legal::repair::without_stale_rights,
        state::{fair::is_loadable, line::Line, rules::is_check},
    },
};

/// How many changes are tried.
const TRIES: usize = 150;
/// What it costs to lack the check that is wanted, or to have one that is not, in spare moves.
const WRONG_CHECK: usize = 20;

/// What the board should come to.
struct Goal {
    /// The move that is played.
    mv: Move,
    /// What sort of move it must stay.
    event: Event,
    /// Whether it gives check.
    is_check: bool,
    /// The reply that is to be left, if any.
    reply: Option<Move>,
}

/// A line of one move from a board like this one, after which few moves are left, or none.
pub fn ending(dice: &mut Dice, start: &Position) -> Option<Line> {
    let mv = eventful_move(dice, start)?;
    let mut reply = None;
    if dice.percent(50) {
        reply = eventful_move(dice, &play(start, mv));
    }
    let goal = Goal { mv, event: Event::of(start, mv), is_check: dice.percent(55), reply };

    let mut best = without_idle_defenders(dice, start, &goal);
    let mut least = goal.distance(&best)?;
    for _ in 0..TRIES {
        if least == 0 {
            break;
        }
        let Some(changed) = changed(dice, best, &goal) else { continue };
        let Some(distance) = goal.distance(&changed) else { continue };
        let is_smaller = changed.board.occupied().len() <= best.board.occupied().len();
        if (distance < least || distance == least && is_smaller) && is_loadable(&changed) {
            best = changed;
            least = distance;
        }
    }
    Some(Line::played(best, &[mv]))
}

impl Goal {
    /// How far a board is from the goal, unless the move or the reply cannot be played there.
    fn distance(&self, start: &Position) -> Option<usize> {
        let is_playable = checkers(&start.board, !start.turn).is_empty();
        if !is_playable || !legal_moves(start).contains(&self.mv) {
            return None;
        }
        if Event::of(start, self.mv) != self.event {
            return None;
        }
        let after = play(start, self.mv);
        let mut spare = legal_moves(&after);
        if let Some(reply) = self.reply {
            spare.iter().find(|&&mv| mv == reply)?;
            // The four promotions on one square count as one reply.
            spare.retain(|mv| mv.from != reply.from || mv.to != reply.to);
        }
        Some(spare.len() + WRONG_CHECK * usize::from(is_check(&after) != self.is_check))
    }
}

fn eventful_move(dice: &mut Dice, position: &Position) -> Option<Move> {
    let weighted = |mv: Move| (mv, eventfulness(position, mv));
    dice.weighted(&legal_moves(position).into_iter().map(weighted).collect::<Vec<_>>())
}

/// The board without most of the defender's pieces, since each has moves that must be stopped.
fn without_idle_defenders(dice: &mut Dice, start: &Position, goal: &Goal) -> Position {
    let mut position = *start;
    for square in start.board.color(!start.turn) & !start.board.role(Role::King) {
        let mut fewer = position;
        fewer.board.clear(square.bit());
        if let Some(fewer) = without_stale_rights(fewer)
            && dice.percent(85)
            && goal.distance(&fewer).is_some()
        {
            position = fewer;
        }
    }
    position
}

/// The board with one random change.
fn changed(dice: &mut Dice, mut position: Position, goal: &Goal) -> Option<Position> {
    let attacker = position.turn;
    let board = &mut position.board;
    let king = board.king(!attacker)?;
    let empty = !board.occupied() & !goal.mv.to.bit();
    match dice.below(10) {
        0..2 => {
            board.clear(king.bit());
            board.put(dice.square(empty)?, Role::King.of(!attacker));
        }
        2..4 => board.clear(dice.square(board.occupied() & !board.role(Role::King))?.bit()),
        4 => board
            .put(dice.square(empty & neighbours(king))?, dice.pick(&ALL_BUT_KING).of(!attacker)),
        _ => board.put(dice.square(empty)?, dice.pick(&ALL_BUT_KING).of(attacker)),
    }
    board.clear(board.role(Role::Pawn) & Bitboard::BACK_RANKS);
    without_stale_rights(position)
}
