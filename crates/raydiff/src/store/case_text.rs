//! A case in words, as every stored format has it.

use raydiff_board::{Board, Move, Position, Square};
use serde::{Deserialize, Serialize};

use crate::{
    case::{Case, LegalCase, Level, SlidesCase},
    text::strings,
};

/// The fields that say which question is asked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseText {
    /// Its level.
    pub level: Level,
    /// At the slider levels, the placement alone.
    pub fen: String,
    /// The slider's square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub square: Option<String>,
    /// At the `attacks` level, whether the occupancy holds the slider's own square. By default it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_square: Option<bool>,
    /// The moves that are played first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// By default, only if the FEN's rights say so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chess960: bool,
}

impl From<Case> for CaseText {
    fn from(case: Case) -> Self {
        let legal = case.legal();
        Self {
            level: case.level(),
            fen: legal.map_or_else(|| case.board().to_string(), |case| case.start.to_string()),
            square: case.slider().map(|case| case.square().to_string()),
            own_square: if let Case::Attacks(case) = case {
                Some(case.occupied.has(case.square))
            } else {
                None
            },
            moves: strings(legal.iter().flat_map(|case| &case.moves)),
            depth: legal.map(|case| case.depth),
            chess960: case.is_chess960(),
        }
    }
}

/// A field that is wrong, and how.
#[derive(Debug, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FieldError {
    pub(super) field: &'static str,
    cause: String,
}

pub(super) fn wrong(field: &'static str, cause: impl ToString) -> FieldError {
    FieldError { field, cause: cause.to_string() }
}

impl TryFrom<CaseText> for Case {
    type Error = FieldError;

    fn try_from(text: CaseText) -> Result<Self, FieldError> {
        if text.level == Level::Legal {
            let mut start: Position = text.fen.parse().map_err(|cause| wrong("fen", cause))?;
            start.chess960 |= text.chess960;
            let moves = text.moves.iter().map(|mv| mv.parse::<Move>()).collect::<Result<_, _>>();
            let (moves, depth) =
                (moves.map_err(|cause| wrong("moves", cause))?, text.depth.unwrap_or(1));
            LegalCase::checked(start, Vec::new(), 1).map_err(|cause| wrong("fen", cause))?;
            LegalCase::checked(start, Vec::new(), depth).map_err(|cause| wrong("depth", cause))?;
            return LegalCase::checked(start, moves, depth)
                .map(Self::Legal)
                .map_err(|cause| wrong("moves", cause));
        }
        let board: Board = text
            .fen
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .parse()
            .map_err(|cause| wrong("fen", cause))?;
        let square = text.square.ok_or_else(|| wrong("level", "this level needs a `square`"))?;
        let square: Square = square.parse().map_err(|cause| wrong("square", cause))?;
        let case = SlidesCase::about(board, square).ok_or_else(|| {
            wrong("square", format!("no rook, bishop or queen stands on {square}"))
        })?;
        Ok(if text.level == Level::Slides {
            Self::Slides(case)
        } else {
            Self::Attacks(case.as_attacks(text.own_square.unwrap_or(true)))
        })
    }
}
