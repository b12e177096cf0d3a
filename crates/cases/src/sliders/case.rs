//! The cases of the two slider questions, and how one turns into the other.

use raydiff_board::{Bitboard, Board, Color, Piece, Role, Slider, SliderAttacks, Square};

use super::move_set::MoveSet;

/// A case at the `attacks` level: what does this slider attack?
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttacksCase {
    /// The piece.
    pub slider: Slider,
    /// Where it stands.
    pub square: Square,
    /// The squares that hold a piece, with or without the slider's own.
    pub occupied: Bitboard,
}

impl AttacksCase {
    /// Whether the occupancy holds the slider's own square.
    pub fn has_own_square(&self) -> bool {
        self.occupied.has(self.square)
    }

    /// The same case on a board: a white slider among black blockers.
    pub fn as_slides(&self) -> SlidesCase {
        let mut board = Board::default();
        for square in self.occupied {
            board.put(square, blocker(square, Color::Black));
        }
        SlidesCase::new(board, self.square, self.slider, Color::White)
    }
}

/// A case at the `slides` level: where may this slider move, checks ignored?
///
/// The slider always stands on its square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SlidesCase {
    board: Board,
    square: Square,
    slider: Slider,
    color: Color,
}

impl SlidesCase {
    /// Puts the slider on the board, in place of whatever stood on its square.
    #[inline]
    pub fn new(mut board: Board, square: Square, slider: Slider, color: Color) -> Self {
        board.put(square, slider.role().of(color));
        Self { board, square, slider, color }
    }

    /// The case about the piece on this square, if it is a slider.
    pub fn about(board: Board, square: Square) -> Option<Self> {
        let piece = board.get(square)?;
        let slider = piece.role.slider()?;
        Some(Self { board, square, slider, color: piece.color })
    }

    /// One case for each slider on the board, from a1 to h8.
    pub fn about_each_slider(board: &Board) -> Vec<Self> {
        board.occupied().iter().filter_map(|square| Self::about(*board, square)).collect()
    }

    /// The same slider among the pieces of another board.
    pub fn on(&self, board: Board) -> Self {
        Self::new(board, self.square, self.slider, self.color)
    }

    /// The same slider with no other piece.
    pub fn alone(&self) -> Self {
        self.on(Board::default())
    }

    /// The same slider with no other piece, on another square.
    pub fn alone_on(&self, square: Square) -> Self {
        Self::new(Board::default(), square, self.slider, self.color)
    }

    /// The case with these squares emptied. The slider stays.
    pub fn without(&self, squares: Bitboard) -> Self {
        let mut board = self.board;
        board.clear(squares);
        self.on(board)
    }

    /// The case with a pawn of this side on a square, or a knight where no pawn may stand.
    pub fn with_blocker(&self, square: Square, color: Color) -> Self {
        let mut board = self.board;
        board.put(square, blocker(square, color));
        self.on(board)
    }

    /// The board, with the slider.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the slider stands.
    #[inline]
    pub fn square(&self) -> Square {
        self.square
    }

    /// What it is.
    #[inline]
    pub fn slider(&self) -> Slider {
        self.slider
    }

    /// Whose it is.
    #[inline]
    pub fn color(&self) -> Color {
        self.color
    }

    /// The squares of its side, its own among them.
    #[inline]
    pub fn friends(&self) -> Bitboard {
        self.board.color(self.color)
    }

    /// The squares of every piece but the slider.
    pub fn others(&self) -> Bitboard {
        self.board.occupied() & !self.square.bit()
    }

    /// The same case without colours. `own_square` says whether the slider's square is occupied.
    pub fn as_attacks(&self, own_square: bool) -> AttacksCase {
        let occupied = if own_square { self.board.occupied() } else { self.others() };
        AttacksCase { slider: self.slider, square: self.square, occupied }
    }

    /// The slider's moves by this way of finding attacks: to all that it attacks but its own side.
    #[inline]
    pub fn answer_by(&self, sliders: impl SliderAttacks) -> MoveSet {
        let attacked = sliders.attacks(self.slider, self.square, self.board.occupied());
        MoveSet::of(attacked & !self.friends())
    }
}

/// A piece that is only there to be in the way: a pawn, or a knight where no pawn may stand.
pub fn blocker(square: Square, color: Color) -> Piece {
    let role = if Bitboard::BACK_RANKS.has(square) { Role::Knight } else { Role::Pawn };
    role.of(color)
}
