//! Hands each legal move to a sink, without a list in between.

use raydiff_board::{Bitboard, Role, SliderAttacks, Square};

use crate::{
    masks::{Masks, en_passant_takers, king_options},
    state::{Kind, State, Step},
    tables::around,
};

/// What becomes of the moves.
pub(crate) trait Sink {
    fn take<const WHITE: bool>(&mut self, state: &State, step: Step);
}

#[inline(always)]
pub(crate) fn generate<const WHITE: bool>(
    sliders: impl SliderAttacks,
    state: &State,
    sink: &mut impl Sink,
) {
    let (masks, occupied, king) = (Masks::new::<WHITE>(state), state.occupied(), state.our_king);

    let pawns = masks.pawns::<WHITE>(state);
    let up: i8 = if WHITE { 8 } else { -8 };
    let back = |to: Square, by: i8| Square::new((to.index() as i8 - by) as u8);
    for (targets, by) in [(pawns.single, up), (pawns.west, up - 1), (pawns.east, up + 1)] {
        for to in targets & !Bitboard::BACK_RANKS {
            sink.take::<WHITE>(state, Step { from: back(to, by), to, kind: Kind::Pawn });
        }
        for to in targets & Bitboard::BACK_RANKS {
            for kind in Role::PROMOTIONS.map(Kind::Promotion) {
                sink.take::<WHITE>(state, Step { from: back(to, by), to, kind });
            }
        }
    }
    for to in pawns.double {
        sink.take::<WHITE>(state, Step { from: back(to, 2 * up), to, kind: Kind::DoubleStep });
    }
    if let Some(to) = state.en_passant.first() {
        for from in en_passant_takers::<WHITE>(sliders, state) {
            sink.take::<WHITE>(state, Step { from, to, kind: Kind::EnPassant });
        }
    }

    for from in masks.unpinned(state.us & state.knights) {
        for to in around(from).knight & masks.targets {
            sink.take::<WHITE>(state, Step { from, to, kind: Kind::Knight });
        }
    }
    let (diagonal, straight) = masks.sliders(state);
    for from in diagonal | straight {
        let mut reach = Bitboard::EMPTY;
        if diagonal.has(from) {
            reach |= sliders.bishop(from, occupied) & Masks::leash(masks.diagonal_pins, from);
        }
        if straight.has(from) {
            reach |= sliders.rook(from, occupied) & Masks::leash(masks.straight_pins, from);
        }
        for to in reach & masks.targets {
            sink.take::<WHITE>(state, Step { from, to, kind: Kind::Slider });
        }
    }

    let (steps, rooks) = king_options::<WHITE>(sliders, state);
    for to in steps {
        sink.take::<WHITE>(state, Step { from: king, to, kind: Kind::King });
    }
    for to in rooks {
        sink.take::<WHITE>(state, Step { from: king, to, kind: Kind::Castling });
    }
}
