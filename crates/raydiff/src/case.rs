//! The questions that targets are asked.

use std::{fmt, str::FromStr};

use raydiff_board::{Bitboard, Board, Color, Move, Piece, Position, Role, Slider, Square};
use raydiff_naive::{Flaw, Game};
use serde::{Deserialize, Serialize};

/// The deepest perft that is accepted anywhere.
pub const MAX_DEPTH: u32 = 15;

/// A kind of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// What does a slider attack?
    Attacks,
    /// Where may a slider move, checks ignored?
    Slides,
    /// What is perft, move by move?
    Legal,
}

impl Level {
    /// From the simplest to the fullest.
    pub const ALL: [Self; 3] = [Self::Attacks, Self::Slides, Self::Legal];

    /// Its name on the command line and in the protocol.
    pub fn name(self) -> &'static str {
        ["attacks", "slides", "legal"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|level| level.name() == text);
        named.ok_or("the levels are attacks, slides and legal")
    }
}

/// A question at the `attacks` level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttacksCase {
    /// The piece.
    pub slider: Slider,
    /// Where it stands.
    pub square: Square,
    /// With or without that square.
    pub occupied: Bitboard,
}

/// The dullest piece that may stand on a square.
pub fn blocker(square: Square, color: Color) -> Piece {
    if Bitboard::BACK_RANKS.has(square) { Role::Knight } else { Role::Pawn }.of(color)
}

impl AttacksCase {
    /// The same question on a board: a white slider among black blockers.
    pub fn as_slides(&self) -> SlidesCase {
        let mut board = Board::default();
        self.occupied.iter().for_each(|square| board.put(square, blocker(square, Color::Black)));
        SlidesCase::new(board, self.square, self.slider, Color::White)
    }
}

/// A question at the `slides` level. A slider always stands on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SlidesCase {
    board: Board,
    square: Square,
    slider: Slider,
    color: Color,
}

impl SlidesCase {
    /// Puts the slider on the board.
    #[inline]
    pub fn new(mut board: Board, square: Square, slider: Slider, color: Color) -> Self {
        board.put(square, slider.role().of(color));
        Self { board, square, slider, color }
    }

    /// The question about the piece on this square, if it is a slider.
    pub fn about(board: Board, square: Square) -> Option<Self> {
        let piece = board.get(square)?;
        Some(Self { board, square, slider: piece.role.slider()?, color: piece.color })
    }

    /// The same slider among other pieces.
    pub fn on(&self, board: Board) -> Self {
        Self::new(board, self.square, self.slider, self.color)
    }

    /// The board, with the slider.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the slider stands.
    pub fn square(&self) -> Square {
        self.square
    }

    /// What it is.
    pub fn slider(&self) -> Slider {
        self.slider
    }

    /// Whose it is.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The squares of its side, its own among them.
    pub fn friends(&self) -> Bitboard {
        self.board.color(self.color)
    }

    /// The squares of every other piece.
    pub fn others(&self) -> Bitboard {
        self.board.occupied() & !self.square.bit()
    }

    /// The same question without colours.
    pub fn as_attacks(&self, own_square: bool) -> AttacksCase {
        let occupied = if own_square { self.board.occupied() } else { self.others() };
        AttacksCase { slider: self.slider, square: self.square, occupied }
    }
}

/// A question at the `legal` level: a playable position, legal moves, and a depth of at least 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LegalCase {
    /// The FEN that the target loads.
    pub start: Position,
    /// What it then plays.
    pub moves: Vec<Move>,
    /// How deep it then counts.
    pub depth: u32,
}

impl LegalCase {
    /// A question with no moves.
    pub fn new(start: Position, depth: u32) -> Self {
        Self { start, moves: Vec::new(), depth }
    }

    /// Checks what comes from outside.
    pub fn checked(start: Position, moves: Vec<Move>, depth: u32) -> Result<Self, String> {
        raydiff_naive::playable(&start).map_err(|flaw| format!("unplayable position: {flaw}"))?;
        if !(1..=MAX_DEPTH).contains(&depth) {
            return Err(format!("the depth must be from 1 to {MAX_DEPTH}, not {depth}"));
        }
        let mut game = Game::from(&start);
        for &mv in &moves {
            if !game.legal_moves().contains(&mv) {
                return Err(format!("{mv} is not legal in {}", game.position()));
            }
            game = game.play(mv);
        }
        Ok(Self { start, moves, depth })
    }

    /// The position after the first `plies` moves.
    pub fn after(&self, plies: usize) -> Position {
        self.moves[..plies].iter().fold(self.start, |at, &mv| raydiff_movegen::play(&at, mv))
    }

    /// The position after all the moves.
    pub fn end(&self) -> Position {
        self.after(self.moves.len())
    }

    /// The same question with its first `plies` moves folded into the FEN.
    pub fn folded(&self, plies: usize) -> Self {
        Self { start: self.after(plies), moves: self.moves[plies..].to_vec(), depth: self.depth }
    }

    /// The move list after the first `plies` moves.
    pub fn prefix(&self, plies: usize) -> Self {
        Self { start: self.start, moves: self.moves[..plies].to_vec(), depth: 1 }
    }

    /// The question about the subtree under one move.
    pub fn child(&self, mv: Move) -> Self {
        let moves = self.moves.iter().copied().chain([mv]).collect();
        Self { start: self.start, moves, depth: (self.depth - 1).max(1) }
    }

    /// Whether every correct engine must accept it.
    pub fn strict(&self) -> Result<(), Flaw> {
        raydiff_naive::strict(&self.start)
    }
}

/// One question at any level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "crate::store::CaseText", try_from = "crate::store::CaseText")]
#[expect(missing_docs, reason = "one variant for each level")]
pub enum Case {
    Attacks(AttacksCase),
    Slides(SlidesCase),
    Legal(LegalCase),
}

impl Case {
    /// Its level.
    pub fn level(&self) -> Level {
        match self {
            Self::Attacks(_) => Level::Attacks,
            Self::Slides(_) => Level::Slides,
            Self::Legal(_) => Level::Legal,
        }
    }

    /// The question on a board, at the two slider levels.
    pub fn slider(&self) -> Option<SlidesCase> {
        match self {
            Self::Attacks(case) => Some(case.as_slides()),
            Self::Slides(case) => Some(*case),
            Self::Legal(_) => None,
        }
    }

    /// The question, at the `legal` level.
    pub fn legal(&self) -> Option<&LegalCase> {
        if let Self::Legal(case) = self { Some(case) } else { None }
    }

    /// The board that the answer is about: after the moves, where there are some.
    pub fn board(&self) -> Board {
        match self {
            Self::Attacks(case) => case.as_slides().board,
            Self::Slides(case) => case.board,
            Self::Legal(case) => case.end().board,
        }
    }

    /// How many pieces the target is given.
    pub fn pieces(&self) -> u32 {
        self.legal().map_or_else(|| self.board(), |case| case.start.board).occupied().len()
    }

    /// Whether it is a Chess960 question.
    pub fn is_chess960(&self) -> bool {
        self.legal().is_some_and(|case| case.start.chess960)
    }
}
