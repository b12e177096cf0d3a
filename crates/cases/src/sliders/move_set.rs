//! The answer at the `slides` level.

use raydiff_board::{Bitboard, Move, Square};

/// A slider's list of moves, without its order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveSet {
    /// Where the moves go.
    pub squares: Bitboard,
    /// The squares that were listed more than once.
    pub repeated: Bitboard,
    /// Listed moves that cannot be the slider's: those from another square, and promotions.
    pub strays: Vec<Move>,
}

impl MoveSet {
    /// Each of these squares once.
    #[inline]
    pub fn of(squares: Bitboard) -> Self {
        Self { squares, ..Self::default() }
    }

    /// Adds a move of the slider.
    #[inline]
    pub fn add(&mut self, to: Square) {
        self.repeated |= self.squares & to.bit();
        self.squares |= to.bit();
    }

    /// What a list of moves says about the slider on `from`.
    pub fn from_moves(from: Square, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut set = Self::default();
        for mv in moves {
            if mv.from == from && mv.promotion.is_none() {
                set.add(mv.to);
            } else {
                set.strays.push(mv);
            }
        }
        set
    }
}
