//! One entry of the usual table of slider attacks.

use raydiff_board::{Bitboard, Slider, SliderAttacks, Square};
use raydiff_naive::Naive;
use raydiff_question::geometry::{ray_ends, rays};

/// The squares that index a slider's table: its rays, without the last square of each.
pub fn mask(slider: Slider, square: Square) -> Bitboard {
    rays(slider, square) & !ray_ends(slider, square)
}

/// A slider on a square, with one occupancy of its mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The piece.
    pub slider: Slider,
    /// Where it stands.
    pub square: Square,
    /// The squares of its mask that hold a piece.
    pub blockers: Bitboard,
}

impl Entry {
    /// The entry that is looked up when these squares are occupied.
    pub fn of(slider: Slider, square: Square, occupied: Bitboard) -> Self {
        Self { slider, square, blockers: occupied & mask(slider, square) }
    }

    /// The squares that index it.
    pub fn mask(self) -> Bitboard {
        mask(self.slider, self.square)
    }

    /// The slider's rays, out to the edge.
    pub fn rays(self) -> Bitboard {
        rays(self.slider, self.square)
    }

    /// What it should hold.
    pub fn attacks(self) -> Bitboard {
        Naive.attacks(self.slider, self.square, self.blockers)
    }

    /// The last square that is attacked on each ray: its first blocker, or its end.
    pub fn last_attacked(self) -> Bitboard {
        self.attacks() & (self.blockers | !self.mask())
    }
}
