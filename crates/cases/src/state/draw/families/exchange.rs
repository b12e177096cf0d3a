//! Repetitions in which two pieces have changed places.
//!
//! The rules treat two rooks as identical. An engine may not: one rook was promoted or has castled,
//! or their piece list indices differ. Swapping two different pieces gives a new position.

use raydiff_board::{Bitboard, Color, Move, Position, Role, Square};
use raydiff_question::{
    dice::Dice,
    geometry::{Event, origins},
    oracle::legal_moves,
};

use super::Drawer;
use crate::{
    legal::{describe::ply::Footprint, draw::one_confusion},
    state::{
        case::StateCase,
        draw::walks::{Walk, is_reversible},
        fair::is_fair_line,
        line::Line,
    },
};

/// The most moves that a piece takes to reach the other's square.
const LONGEST_ROUTE: usize = 5;
/// How many boards are tried. On most boards a check interrupts the exchange.
const TRIES: usize = 100;

impl Drawer<'_> {
    /// A candidate of [`super::Family::Exchange`].
    pub(super) fn exchange(&mut self, chess960: bool) -> Option<StateCase> {
        let past = self.dice.pick(&[Past::Promotion, Past::Promotion, Past::Castling, Past::Any]);
        let is_twin = self.dice.percent(75);
        let line = (0..TRIES).find_map(|_| line(self.dice, chess960, past, is_twin))?;
        Some(self.status(line))
    }
}

/// The earlier move made by one of the two pieces.
#[derive(Clone, Copy)]
enum Past {
    Promotion,
    Castling,
    Any,
}

/// A line in which the same squares are occupied three times.
fn line(dice: &mut Dice, chess960: bool, past: Past, is_twin: bool) -> Option<Line> {
    let mut case = one_confusion(dice, chess960);
    case.moves.truncate(1);
    match (past, Event::of(&case.start, case.moves[0])) {
        (Past::Promotion, Event::Promotion(..)) | (Past::Castling, Event::Castling(_)) => {}
        (Past::Any, _) => {}
        _ => return None,
    }
    let footprint = Footprint::of(&case.start, case.moves[0]);
    let one = footprint.rook_arrival.unwrap_or(footprint.arrival);
    let piece = case.end().board.get(one).filter(|it| Role::PROMOTIONS.contains(&it.role))?;
    let other = dice.square(!case.start.board.occupied() & !footprint.squares())?;
    let role = if is_twin { piece.role } else { dice.pick(&Role::PROMOTIONS) };
    case.start.board.put(other, role.of(piece.color));
    let line = Line::played(case.start, &case.moves);
    if !is_fair_line(&line) {
        return None;
    }

    let mut walk = Walk::new(line);
    for exchanges in dice.pick(&[[true, false], [false, true], [true, true]]) {
        if exchanges {
            exchange(dice, &mut walk, one, other)?;
        } else {
            walk.out_and_back(dice, 1);
        }
    }
    (walk.now().board.occupied() == case.end().board.occupied()).then_some(walk.line)
}

/// Two pieces of the side that is not to move change places. The other side goes back and forth.
fn exchange(dice: &mut Dice, walk: &mut Walk, one: Square, other: Square) -> Option<()> {
    let position = walk.now();
    let moves = exchanging_moves(dice, &position, one, other).filter(|it| it.len() % 2 == 0)?;
    let mut waiting_moves = legal_moves(&position);
    waiting_moves.retain(|&mv| is_reversible(&position, mv));
    let mut waiting = *waiting_moves.get(dice.below(waiting_moves.len()))?;
    for mv in moves {
        if !walk.try_move(waiting) || !walk.try_move(mv) {
            return None;
        }
        waiting = Move::new(waiting.to, waiting.from);
    }
    Some(())
}

/// One piece steps aside, the other takes its square, and the first goes on to the other's.
fn exchanging_moves(
    dice: &mut Dice,
    position: &Position,
    one: Square,
    other: Square,
) -> Option<Vec<Move>> {
    let role_of_one = position.board.role_at(one)?;
    let role_of_other = position.board.role_at(other)?;
    let occupied = position.board.occupied();
    let aside = dice.square(steps(role_of_one, one, occupied))?;
    let rest = occupied & !one.bit() & !other.bit();
    let mut moves = vec![Move::new(one, aside)];
    moves.extend(route(dice, role_of_other, Move::new(other, one), rest | aside.bit())?);
    moves.extend(route(dice, role_of_one, Move::new(aside, other), rest | one.bit())?);
    Some(moves)
}

/// One of the shortest routes between two squares, over empty ones.
fn route(dice: &mut Dice, role: Role, ends: Move, occupied: Bitboard) -> Option<Vec<Move>> {
    // The squares that are no more than 0, 1, 2 ... moves from the goal.
    let mut rings = vec![ends.to.bit()];
    while !rings[rings.len() - 1].has(ends.from) {
        if rings.len() > LONGEST_ROUTE {
            return None;
        }
        let ring = rings[rings.len() - 1];
        rings.push(ring.iter().fold(ring, |all, square| all | steps(role, square, occupied)));
    }
    let mut moves = Vec::new();
    let mut from = ends.from;
    for &ring in rings.iter().rev().skip(1) {
        let to = dice.square(ring & steps(role, from, occupied))?;
        moves.push(Move::new(from, to));
        from = to;
    }
    Some(moves)
}

/// The empty squares that a piece can go to. It is no pawn, so its colour does not matter.
fn steps(role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    origins(role, Color::White, from, occupied) & !occupied
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::rules::occurrences;

    #[test]
    fn a_position_repeats_with_a_promoted_piece_on_the_square_of_its_twin() {
        let dice = &mut Dice::new(1, 0, 0);
        let mut lines = (0..2000).filter_map(|_| line(dice, false, Past::Promotion, true));
        assert!(lines.any(|line| {
            let moves = line.standing_moves();
            let follow = |square, mv: &Move| if mv.from == square { mv.to } else { square };
            let promoted = moves.iter().fold(moves[0].from, follow);
            promoted != moves[0].to && occurrences(&line.history()).len() == 3
        }));
    }
}
