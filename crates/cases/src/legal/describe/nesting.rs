//! Finds searches in which a special move is made below another move of the same kind. An engine
//! that keeps its undo data in one variable then loses the data of the outer move.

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

/// Notes each move of the same kind as `outer` in the subtree of `after`, the position after
/// `outer`. The last ply is left out, because many engines count those moves without making them.
pub(super) fn note_nested(scene: &mut Scene, outer: Outer, after: &Position, depth: u32) {
    // After a double push only the en passant square must be restored, as after any move.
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

/// All four promotions are in the same tree, so the queen promotion represents them.
fn to_any_piece(event: Event) -> Event {
    match event {
        Event::Promotion(_, captures) => Event::Promotion(Role::Queen, captures),
        other => other,
    }
}
