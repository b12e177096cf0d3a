//! A case of any question as plain data, for the stages that store and print it.

use raydiff_board::{Bitboard, Board, Position, Slider, Square};

/// A case as text fields. Each question fills the fields that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CaseFields {
    /// The FEN. At the slider levels, only the piece placement. For `loads`, possibly an invalid
    /// FEN.
    pub fen: String,
    /// The slider's square.
    pub square: Option<String>,
    /// Whether the occupancy holds the slider's own square. By default it does.
    pub own_square: Option<bool>,
    /// The moves that are played first.
    pub moves: Vec<String>,
    /// The perft depth. The default is 1.
    pub depth: Option<u32>,
    /// Whether the case is Chess960. By default, only if the FEN's castling rights require it.
    pub chess960: bool,
    /// At the `state` level, what is asked.
    pub ask: Option<String>,
    /// The FEN and the moves of the line that a key is compared with.
    pub other: Option<String>,
}

/// A correct answer as text fields. Each question fills one field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnswerFields {
    /// Squares, in any order.
    pub squares: Option<Vec<String>>,
    /// Moves, in any order.
    pub moves: Option<Vec<String>>,
    /// A count.
    pub nodes: Option<u64>,
    /// A FEN, or some words.
    pub text: Option<String>,
}

/// A field that is wrong, and how.
#[derive(Debug, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FieldError {
    /// Its name in a case file.
    pub field: &'static str,
    /// What is wrong with it.
    pub cause: String,
}

impl FieldError {
    /// Builds the error for `field`, with this cause.
    pub fn new(field: &'static str, cause: impl ToString) -> Self {
        Self { field, cause: cause.to_string() }
    }
}

/// A summary of a case, for code that works with every kind of question.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// The board that the answer is about: after the moves, where there are some.
    pub board: Board,
    /// What the target is given.
    pub setting: Setting,
}

/// What a target is given in a case.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    /// One slider among any pieces.
    Slider {
        /// The type of slider.
        slider: Slider,
        /// Where it stands.
        square: Square,
        /// The occupancy, if the target is given that in place of a board.
        occupancy: Option<Bitboard>,
    },
    /// A position of a game.
    Position {
        /// The FEN that it loads.
        start: Position,
        /// How many moves it then plays.
        moves: usize,
        /// The search depth after the moves: 1, unless the target counts a perft tree.
        depth: u32,
    },
}

impl Outline {
    /// The FEN that the target loads, unless the case is about one slider.
    pub fn start(&self) -> Option<Position> {
        match self.setting {
            Setting::Slider { .. } => None,
            Setting::Position { start, .. } => Some(start),
        }
    }

    /// The slider that the case is about, with its square.
    pub fn slider(&self) -> Option<(Slider, Square)> {
        match self.setting {
            Setting::Slider { slider, square, .. } => Some((slider, square)),
            Setting::Position { .. } => None,
        }
    }

    /// The occupancy, if the target is given that in place of a board.
    pub fn occupancy(&self) -> Option<Bitboard> {
        match self.setting {
            Setting::Slider { occupancy, .. } => occupancy,
            Setting::Position { .. } => None,
        }
    }

    /// How many moves the target plays first.
    pub fn moves(&self) -> usize {
        match self.setting {
            Setting::Slider { .. } => 0,
            Setting::Position { moves, .. } => moves,
        }
    }

    /// How many plies the target looks ahead.
    pub fn depth(&self) -> u32 {
        match self.setting {
            Setting::Slider { .. } => 1,
            Setting::Position { depth, .. } => depth,
        }
    }

    /// How many pieces the target is given.
    pub fn pieces(&self) -> u32 {
        let given = self.start().map_or(self.board, |start| start.board);
        given.occupied().len()
    }
}
