//! What a file of positions is read into, whatever its format.

use std::ops::ControlFlow;

use raydiff_board::{Board, FenError, Move, Position};
use raydiff_question::text::excerpt;

use super::column_names::{FULLMOVE_NAME, HALFMOVE_NAME};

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
    /// Whether they show that a log has one more game, which shares its opening with another.
    pub is_other_game: bool,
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
    /// Where the file lists the legal moves: whether they are ours, or else why the list fails.
    pub listed_moves: Option<Result<(), String>>,
    /// The names of its other fields, such as `bm`. None holds a perft count or the legal moves.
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
    /// Whether it has a perft count or a list of moves, which now cannot be compared.
    pub has_expectations: bool,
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
    /// A line with no count and no list of moves.
    pub fn new(line: u64, cause: impl Into<String>, kind: LineKind) -> Self {
        Self { line, cause: cause.into(), kind, has_expectations: false }
    }

    /// A line that was meant to give a position or its counts, and has a mistake.
    pub(crate) fn faulty(line: u64, cause: impl Into<String>) -> Self {
        Self::new(line, cause, LineKind::Faulty)
    }

    /// The same line, where it is known whether it has a count or a list of moves.
    pub(crate) fn expecting(self, has_expectations: bool) -> Self {
        Self { has_expectations, ..self }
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

    /// Sets a clock, if `name` is EPD's name for one.
    pub(crate) fn set_clock(&mut self, name: &str, value: &str) {
        let Ok(position) = &mut self.position else { return };
        match (name.to_lowercase().as_str(), value.trim_matches([' ', '"']).parse::<u16>()) {
            (HALFMOVE_NAME, Ok(plies)) => position.halfmove = plies,
            (FULLMOVE_NAME, Ok(number)) => position.fullmove = number.max(1),
            (HALFMOVE_NAME | FULLMOVE_NAME, Err(_)) => {
                self.position = Err(bad_fen(FenError::Counter(excerpt(value))));
            }
            _ => {}
        }
    }

    /// Records that it has a count which was not read. An earlier cause is kept.
    pub(crate) fn refuse_counts(&mut self, cause: String) {
        if self.counts.is_ok() {
            self.counts = Err(cause);
        }
    }

    /// Records that a field or a column holds counts or legal moves in a form that is not known.
    pub(crate) fn refuse_field(&mut self, name: &str) {
        self.refuse_counts(format!(
            "`{}` was not understood; a count needs its depth, as under `depth` and `nodes`, and \
             the legal moves go under `legal_moves`",
            excerpt(name)
        ));
    }

    /// Records that it has a list of moves which cannot be compared.
    pub(crate) fn refuse_list(&mut self, cause: &str) {
        self.listed_moves = Some(Err(format!("its list of moves was not compared: {cause}")));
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
