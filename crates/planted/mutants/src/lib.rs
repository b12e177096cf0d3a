//! Generators with planted, named bugs: the harness's own test subjects.
//!
//! Each bug sits in the algorithm, where a programmer would make it. None edits a correct answer.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod bugs;
mod engine;
mod fault;
mod generate;
mod lookups;
mod safety;
mod walkers;

pub use bugs::Bugs;
pub use fault::Mutant;
use raydiff_board::{Bitboard, Board, Color, Move, Position, Slider, Square};

impl Mutant {
    /// What a slider attacks.
    pub fn attacks(self, slider: Slider, from: Square, occupied: Bitboard) -> Bitboard {
        lookups::attacks(self, slider, from, occupied).unwrap_or_else(|| {
            let mut attacked = Bitboard::EMPTY;
            let sides = walkers::Sides { friends: Bitboard::EMPTY, enemies: occupied };
            walkers::slides(self, slider, from, sides, &mut |to| attacked |= to.bit());
            attacked
        })
    }

    /// Calls `add` with each move of the slider on `from`, ignoring checks.
    pub fn slides(self, board: &Board, from: Square, mut add: impl FnMut(Square)) {
        let Some(piece) = board.get(from) else { return };
        let Some(slider) = piece.role.slider() else { return };
        let side = |color: Color| board.color(color);
        let sides = walkers::Sides { friends: side(piece.color), enemies: side(!piece.color) };
        match lookups::attacks(self, slider, from, board.occupied()) {
            Some(attacked) => (attacked & !sides.friends).iter().for_each(add),
            None => walkers::slides(self, slider, from, sides, &mut add),
        }
    }

    /// Returns the divide after `moves`. Like Stockfish, stops playing at a move that it cannot
    /// find.
    pub fn divide(self, start: &Position, moves: &[Move], depth: u32) -> Vec<(Move, u64)> {
        Bugs::from(self).divide(start, moves, depth)
    }
}
