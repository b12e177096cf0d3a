//! The `my_engine` of docs/adapters.md, for `ci/fuzz`. Planted: it castles out of check.

use raydiff_board::{Move, Position};
use raydiff_mutants::Mutant;

/// A position, and the moves that were made from it.
pub struct Board {
    start: Position,
    moves: Vec<Move>,
}

impl Board {
    pub fn from_fen(fen: &str) -> Option<Self> {
        Some(Self { start: fen.parse().ok()?, moves: Vec::new() })
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let planted = Mutant::named("castles-out-of-check").expect("this mutant exists");
        planted.divide(&self.start, &self.moves, 1).into_iter().map(|row| row.0).collect()
    }

    pub fn make_move(&mut self, mv: Move) {
        self.moves.push(mv);
    }

    pub fn unmake_move(&mut self) {
        self.moves.pop();
    }
}
