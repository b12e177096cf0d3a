//! What a file of positions is read into, whatever its format.

use std::ops::ControlFlow;

use raydiff_board::{Board, FenError, Move, Position};

/// The longest line, and the longest JSON entry.
pub const MAX_ENTRY_BYTES: usize = 8192;

/// Takes each entry and each unusable line of a file, and says whether to read on.
pub type Take<'a> = dyn FnMut(Result<Entry, UnusableLine>) -> ControlFlow<()> + 'a;

/// What a file says that a perft gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The depth as the file gives it, which may be more than raydiff can ask.
    pub depth: u64,
    /// The leaves at that depth.
    pub nodes: u64,
}

/// The moves that are played from an entry's position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Played {
    /// They are legal.
    pub moves: Vec<Move>,
    /// How many of them lead to the first position that no other entry has.
    pub first_new: usize,
    /// The number of their game in a PGN file, from 1.
    pub game: Option<u64>,
    /// Whether they branch off a game's main line.
    pub is_variation: bool,
    /// The move at which they stop, where the file has one that cannot be played.
    pub cut_short: Option<UnusableLine>,
}

/// One position of a file, and the moves that are played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its FEN, as the file has it.
    pub fen: String,
    /// Its pieces, which is all that the slider levels need.
    pub board: Board,
    /// The position, or why the `legal` level cannot use it.
    pub position: Result<Position, String>,
    /// The moves, if any.
    pub played: Played,
    /// The perft counts after those moves, or why they cannot be read.
    pub counts: Result<Vec<Count>, String>,
    /// Where the file lists the legal moves: whether they are ours, or how they differ.
    pub listed_moves: Option<Result<(), String>>,
    /// The names of its other fields. They may expect something that nothing is compared with.
    pub not_compared: Vec<String>,
}

/// A line, or a JSON object, that gives no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnusableLine {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Why it cannot be used.
    pub cause: String,
    /// What it is.
    pub kind: LineKind,
}

/// What an unusable line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// It was meant to give a position, and has a mistake.
    Faulty,
    /// It has nothing to do with a position, as a title has not.
    Prose,
    /// It is the rest of a talk between a GUI and an engine, such as `go` or `bestmove`.
    Log,
}

impl UnusableLine {
    /// A line that was meant to give a position or its counts, and has a mistake.
    pub(crate) fn faulty(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), kind: LineKind::Faulty }
    }
}

impl Entry {
    /// An entry with no counts yet. Only the FEN's first field, the board, has to be good.
    pub(crate) fn of_fen(line: u64, fen: &str, chess960: bool) -> Result<Self, UnusableLine> {
        let board;
        let position;
        match fen.parse::<Position>() {
            Ok(parsed) => {
                board = parsed.board;
                position = playable(Position { chess960: parsed.chess960 || chess960, ..parsed });
            }
            Err(cause) => {
                let first_field = fen.split_whitespace().next().unwrap_or_default();
                board = first_field
                    .parse()
                    .map_err(|cause| UnusableLine::faulty(line, bad_fen(cause)))?;
                position = Err(bad_fen(cause));
            }
        }
        Ok(Self {
            line,
            fen: fen.into(),
            board,
            position,
            played: Played::default(),
            counts: Ok(Vec::new()),
            listed_moves: None,
            not_compared: Vec::new(),
        })
    }

    /// Whether it has counts or a list of the legal moves.
    pub fn has_expectations(&self) -> bool {
        self.listed_moves.is_some() || self.counts.as_ref().is_ok_and(|counts| !counts.is_empty())
    }

    /// The position after its moves, or why there is none.
    pub fn end(&self) -> Result<Position, String> {
        let mut position = self.position.clone()?;
        for &mv in &self.played.moves {
            position = raydiff_movegen::play(&position, mv);
        }
        Ok(position)
    }
}

fn playable(position: Position) -> Result<Position, String> {
    match raydiff_naive::playable(&position) {
        Ok(()) => Ok(position),
        Err(flaw) => Err(format!("unplayable position: {flaw}")),
    }
}

fn bad_fen(cause: FenError) -> String {
    format!("bad FEN: {cause}")
}
