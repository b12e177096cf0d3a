//! Situations of a search in which a special move is made under another of its kind.
//! An engine that keeps what unmake needs in one variable has lost it for the outer move.

use std::mem::discriminant;

use raydiff_board::{Position, Role};
use raydiff_question::{geometry::Event, oracle::legal_moves, situations::facts::Facts};

use super::scene::{Scene, note_theme};

/// A move at the root.
#[derive(Clone, Copy)]
pub(super) struct Outer {
    pub event: Event,
    pub facts: Facts,
}

/// Notes each move of its kind that is made under a move at the root, which led to `after`.
/// Many engines only count the moves of the last ply, so those are left out.
pub(super) fn note_nested(scene: &mut Scene, outer: Outer, after: &Position, depth: u32) {
    // A double step leaves nothing to restore but the en passant square, as any move does.
    if !outer.event.is_special() || outer.event == Event::DoubleStep {
        return;
    }
    note_below(scene, outer, after, depth - 2);
}

fn note_below(scene: &mut Scene, outer: Outer, position: &Position, plies: u32) {
    if plies == 0 {
        return;
    }
    for mv in legal_moves(position) {
        let inner = Event::of(position, mv);
        if discriminant(&inner) == discriminant(&outer.event) {
            let first = to_any_piece(outer.event);
            note_theme!(scene, outer.facts, UnmakesNested, first, to_any_piece(inner));
        }
        if plies > 1 {
            note_below(scene, outer, &raydiff_movegen::play(position, mv), plies - 1);
        }
    }
}

/// The four promotions are all in one tree, so the queen stands for them.
fn to_any_piece(event: Event) -> Event {
    match event {
        Event::Promotion(_, captures) => Event::Promotion(Role::Queen, captures),
        other => other,
    }
}
