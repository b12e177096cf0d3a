use std::ops::{Index, IndexMut};

use raydiff_board::{Board, Piece, Square};

/// The board as an 8x8 array: row 0 is the first rank and column 0 the a-file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(pub(crate) [[Option<Piece>; 8]; 8]);

impl Grid {
    /// The same pieces as a [`Board`].
    pub fn board(&self) -> Board {
        let mut board = Board::default();
        for square in Square::all() {
            if let Some(piece) = self[square] {
                board.put(square, piece);
            }
        }
        board
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        let mut grid = Self([[None; 8]; 8]);
        for (square, piece) in board.iter() {
            grid[square] = Some(piece);
        }
        grid
    }
}

impl Index<Square> for Grid {
    type Output = Option<Piece>;

    fn index(&self, square: Square) -> &Option<Piece> {
        &self.0[square.rank() as usize][square.file() as usize]
    }
}

impl IndexMut<Square> for Grid {
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.0[square.rank() as usize][square.file() as usize]
    }
}
