//! Boards on which a move gives check, or nearly does: directly, by discovery, or both.

use raydiff_board::{Bitboard, Color, Move, Position, Role};
use raydiff_movegen::play;
use raydiff_question::{
    dice::Dice,
    geometry::{Event, STEPS, origins, ray},
    oracle::legal_moves,
};

use super::by_question::Workshop;
use crate::legal::{
    families::{MOVES_TO_UNDO, sketch::Sketch},
    repair::without_stale_rights,
};

/// A board with its enemy king placed for one of its moves. It need not be strict.
pub fn with_check(workshop: &mut Workshop) -> Option<Position> {
    let mut position = with_special_move(workshop)?;
    let dice = &mut *workshop.dice;
    let us = position.turn;
    let mv = any_kind_of_move(dice, &position)?;
    let mut after = play(&position, mv).board;
    let old_king = position.board.pieces(!us, Role::King);
    after.clear(old_king);
    position.board.clear(old_king);

    let mut direct = Bitboard::EMPTY;
    for (square, piece) in after.iter().filter(|&(at, it)| position.board.get(at) != Some(it)) {
        // As a near miss, the king stands where another piece would attack it, or behind a blocker.
        let any_role = dice.pick(&Role::PROMOTIONS);
        let role = if dice.percent(10) { any_role } else { piece.role };
        let blockers = if dice.percent(10) { Bitboard::EMPTY } else { after.occupied() };
        direct |= origins(role, !us, square, blockers);
    }
    let free = !(position.board.occupied() | after.occupied());
    let mut king_squares = direct & free;
    if dice.percent(55) {
        let vacated = dice.square(position.board.occupied() & !after.occupied())?;
        let (files, ranks) = dice.pick(&STEPS);
        let on_ray = |step| ray(vacated, step).collect::<Bitboard>() & free;
        let slider = if files == 0 || ranks == 0 { Role::Rook } else { Role::Bishop };
        let behind = dice.square(on_ray((-files, -ranks)))?;
        position.board.put(behind, dice.pick(&[slider, slider, Role::Queen]).of(us));
        let is_double = (king_squares & on_ray((files, ranks))).any() && dice.percent(70);
        king_squares =
            on_ray((files, ranks)) & if is_double { king_squares } else { Bitboard::FULL };
    }
    position.board.put(dice.square(king_squares)?, Role::King.of(!us));
    without_stale_rights(position)
}

/// A playable board: one of the `legal` level, or the few pieces of a special move.
pub fn with_special_move(workshop: &mut Workshop) -> Option<Position> {
    if workshop.dice.percent(40) {
        return Some(Position { halfmove: 0, fullmove: 1, ..workshop.any_line().end() });
    }
    let family = workshop.dice.weighted(&MOVES_TO_UNDO)?;
    let mut sketch = Sketch::new(workshop.dice, workshop.chess960);
    family(&mut sketch)?;
    finished(sketch)
}

/// The sketch with its kings and a few more pieces, for either side to move, if it is playable.
pub(super) fn finished(mut sketch: Sketch) -> Option<Position> {
    for color in Color::ALL {
        sketch.ensure_king(color, Bitboard::FULL)?;
    }
    for _ in 0..sketch.dice.pick(&[0, 1, 1, 2, 5]) {
        let color = sketch.dice.color();
        sketch.put_any(color, Bitboard::FULL);
    }
    let position =
        if sketch.dice.percent(50) { sketch.position } else { sketch.position.flipped() };
    raydiff_naive::playable(&position).ok().map(|()| position)
}

fn any_kind_of_move(dice: &mut Dice, position: &Position) -> Option<Move> {
    let weight = |mv: Move| match Event::of(position, mv) {
        Event::Castling(_) | Event::EnPassant => 150,
        Event::Promotion(..) | Event::DoubleStep | Event::Capture(_) => 20,
        Event::Quiet(Role::Pawn) => 5,
        Event::Quiet(_) => 1,
    };
    dice.weighted(&legal_moves(position).into_iter().map(|mv| (mv, weight(mv))).collect::<Vec<_>>())
}
