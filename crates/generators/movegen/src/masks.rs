//! The rules, as sets of squares. Listing moves and counting them both start here.

use raydiff_board::{Bitboard, SliderAttacks, Square};

use crate::{
    state::{State, castling_goals, color},
    tables::{
        ahead, ahead_east, ahead_west, around, behind, between, knight_attacks, pawn_attacks,
    },
};

/// What checks and pins leave to the pieces other than the king.
#[derive(Clone, Copy)]
pub(crate) struct Masks {
    /// Where a move may end: not on a friend and, in check, on the checker or in its way.
    pub targets: Bitboard,
    /// The rank and file rays that pin a piece, each with its pinner.
    pub straight_pins: Bitboard,
    /// The diagonal ones.
    pub diagonal_pins: Bitboard,
}

/// The squares that pawns reach, by the step that takes them there.
pub(crate) struct PawnTargets {
    pub single: Bitboard,
    pub double: Bitboard,
    pub west: Bitboard,
    pub east: Bitboard,
}

impl Masks {
    #[inline(always)]
    pub fn new<const WHITE: bool>(state: &State) -> Self {
        let near = around(state.our_king);
        // A game never has two of these at once, but a composed position may.
        let steppers = state.them
            & (near.pawn[color::<WHITE>() as usize] & state.pawns | near.knight & state.knights);
        let mut targets = match (steppers.0, steppers.0 & steppers.0.wrapping_sub(1)) {
            (0, _) => !state.us,
            (_, 0) => steppers,
            _ => Bitboard::EMPTY,
        };
        let straight_pins = pins(state, near.straight & state.straight, &mut targets);
        let diagonal_pins = pins(state, near.diagonal & state.diagonal, &mut targets);
        Self { targets, straight_pins, diagonal_pins }
    }

    #[inline(always)]
    pub fn unpinned(&self, pieces: Bitboard) -> Bitboard {
        pieces & !(self.straight_pins | self.diagonal_pins)
    }

    /// The pieces that may move diagonally, and those that may move straight.
    #[inline(always)]
    pub fn sliders(&self, state: &State) -> (Bitboard, Bitboard) {
        let ours = state.us;
        (ours & state.diagonal & !self.straight_pins, ours & state.straight & !self.diagonal_pins)
    }

    /// Where these pins let the piece on `from` go.
    #[inline(always)]
    pub fn leash(pins: Bitboard, from: Square) -> Bitboard {
        if pins.has(from) { pins } else { Bitboard::FULL }
    }

    #[inline(always)]
    pub fn pawns<const WHITE: bool>(&self, state: &State) -> PawnTargets {
        let (pawns, empty) = (state.us & state.pawns, !state.occupied());
        let free = self.unpinned(pawns);
        let (straight, diagonal) = (self.straight_pins, self.diagonal_pins);
        let single = (ahead::<WHITE>(free) | ahead::<WHITE>(pawns & straight) & straight) & empty;
        let double = ahead::<WHITE>(single & Bitboard::rank(color::<WHITE>().rank(2))) & empty;
        let west = ahead_west::<WHITE>(free) | ahead_west::<WHITE>(pawns & diagonal) & diagonal;
        let east = ahead_east::<WHITE>(free) | ahead_east::<WHITE>(pawns & diagonal) & diagonal;
        PawnTargets {
            single: single & self.targets,
            double: double & self.targets,
            west: west & state.them & self.targets,
            east: east & state.them & self.targets,
        }
    }
}

/// The pins by these sliders on the king's lines. Each check by one narrows `targets`.
#[inline(always)]
fn pins(state: &State, sliders: Bitboard, targets: &mut Bitboard) -> Bitboard {
    let mut pins = Bitboard::EMPTY;
    for slider in sliders & state.them {
        let path = between(state.our_king, slider);
        let blockers = path & state.occupied();
        if blockers.is_empty() {
            *targets &= path | slider.bit();
        } else if blockers.0 & (blockers.0 - 1) == 0 {
            // Where the one blocker is theirs, the ray holds no piece of ours to restrain.
            pins |= if (blockers & state.us).any() { path | slider.bit() } else { Bitboard::EMPTY };
        }
    }
    pins
}

/// The squares that must be safe for castling with this rook: the king's, from start to goal.
#[inline(always)]
pub(crate) fn castling_path(king: Square, rook: Square) -> Bitboard {
    let (king_to, _) = castling_goals(king, rook);
    king.bit() | between(king, king_to) | king_to.bit()
}

/// The squares that must be empty for castling with this rook.
#[inline(always)]
pub(crate) fn castling_room(king: Square, rook: Square) -> Bitboard {
    let (_, rook_to) = castling_goals(king, rook);
    let crossed = castling_path(king, rook) | between(rook, rook_to) | rook_to.bit();
    crossed & !(king.bit() | rook.bit())
}

/// The squares that the king may step to, and the rooks that it may castle with.
#[inline(always)]
pub(crate) fn king_options<const WHITE: bool>(
    sliders: impl SliderAttacks,
    state: &State,
) -> (Bitboard, Bitboard) {
    let king = state.our_king;
    let steps = around(king).king & !state.us;
    let mut rooks = Bitboard::EMPTY;
    for rook in state.castling & state.us {
        if (castling_room(king, rook) & state.occupied()).is_empty() {
            rooks |= rook.bit();
        }
    }
    if (steps | rooks).is_empty() {
        return (steps, rooks);
    }

    let (them, without_king) = (state.them, state.occupied() ^ king.bit());
    let mut danger = pawn_attacks(!color::<WHITE>(), them & state.pawns)
        | knight_attacks(them & state.knights)
        | around(state.their_king).king;
    for slider in them & state.diagonal {
        danger |= sliders.bishop(slider, without_king);
    }
    for slider in them & state.straight {
        danger |= sliders.rook(slider, without_king);
    }
    for rook in rooks {
        let (king_to, _) = castling_goals(king, rook);
        // In Chess960 the rook may be all that stands between the king's goal and an attacker.
        let shields = !matches!(rook.file(), 0 | 7)
            && (sliders.rook(king_to, without_king ^ rook.bit()) & them & state.straight).any();
        if shields || (danger & castling_path(king, rook)).any() {
            rooks ^= rook.bit();
        }
    }
    (steps & !danger, rooks)
}

/// The pawns that may take en passant: the board after each capture is tested outright.
#[inline(always)]
pub(crate) fn en_passant_takers<const WHITE: bool>(
    sliders: impl SliderAttacks,
    state: &State,
) -> Bitboard {
    let (us, king, goal) = (color::<WHITE>(), state.our_king, state.en_passant);
    let mut takers = pawn_attacks(!us, goal) & state.us & state.pawns;
    let victim = behind::<WHITE>(goal);
    for taker in takers {
        let occupied = state.occupied() ^ taker.bit() ^ victim ^ goal;
        let attackers = around(king).pawn[us as usize] & state.pawns
            | around(king).knight & state.knights
            | sliders.bishop(king, occupied) & state.diagonal
            | sliders.rook(king, occupied) & state.straight;
        if (attackers & state.them & !victim).any() {
            takers ^= taker.bit();
        }
    }
    takers
}
