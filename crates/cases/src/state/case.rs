//! One case of the `state` level: a line (a FEN, then moves and undos) and a question at its end.

use raydiff_board::{Move, Position};
use raydiff_question::offers::{Offer, Offers};

use super::{
    line::Line,
    questions::{Query, loads::Loads},
};

/// This question's id in the random seed. Changing it changes the cases of every seed.
pub const STREAM: u64 = 3;

/// What is asked at the end of a line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ask {
    /// The legal moves.
    Legal,
    /// The FEN.
    Fen,
    /// The Zobrist key. A key alone cannot be wrong, so this is only a step of other questions.
    Key,
    /// Whether the key equals the key of the same position loaded from its FEN.
    KeyAsLoaded,
    /// Whether the key equals the key at the end of another line. The keys must be equal for the
    /// same position, and differ otherwise.
    KeyPair(Line),
    /// Which of these status words (such as `check` or `mate`) are true.
    Status(Offers),
    /// The legal captures.
    Captures,
    /// Which of these moves are legal.
    Accepts(Vec<Move>),
    /// One of the questions in the `questions` folder.
    Query(Query),
}

impl Ask {
    /// The word that starts its requests.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::Fen => "fen",
            Self::Key | Self::KeyAsLoaded | Self::KeyPair(_) => "key",
            Self::Status(_) => "status",
            Self::Captures => "captures",
            Self::Accepts(_) => "accepts",
            Self::Query(Query::Loads(Loads { then: Some(word), is_listing: true, .. })) => {
                word.word()
            }
            Self::Query(query) => query.offer().word(),
        }
    }
}

/// A case at the `state` level. Its lines start from playable positions, and their moves are legal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StateCase {
    /// What the target loads, plays and takes back.
    pub line: Line,
    /// What it is then asked.
    pub ask: Ask,
}

impl StateCase {
    /// The same question at the end of another line.
    pub fn on(&self, line: Line) -> Self {
        Self { line, ask: self.ask.clone() }
    }

    /// Another question at the end of the same line.
    pub fn asking(&self, ask: Ask) -> Self {
        Self { line: self.line.clone(), ask }
    }

    /// Returns the case's line, and the second line if keys are compared.
    pub fn lines(&self) -> Vec<&Line> {
        match &self.ask {
            Ask::KeyPair(other) => vec![&self.line, other],
            _ => vec![&self.line],
        }
    }

    /// The case with each of its lines changed.
    pub fn with_lines(&self, change: impl Fn(&Line) -> Line) -> Self {
        let ask = match &self.ask {
            Ask::KeyPair(other) => Ask::KeyPair(change(other)),
            other => other.clone(),
        };
        Self { line: change(&self.line), ask }
    }

    /// The case with the start of each of its lines changed.
    pub fn with_starts(&self, change: impl Fn(Position) -> Position) -> Self {
        self.with_lines(|line| Line { start: change(line.start), steps: line.steps.clone() })
    }

    /// The case with White and Black exchanged.
    pub fn flipped(&self) -> Self {
        let mut flipped = self.with_lines(Line::flipped);
        if let Ask::Accepts(moves) = &mut flipped.ask {
            for mv in moves {
                *mv = mv.map(|square| square.flipped());
            }
        }
        if let Ask::Query(query) = &self.ask {
            flipped.ask = query.rules().flipped();
        }
        flipped
    }

    /// Whether it takes any move back.
    pub fn has_undo(&self) -> bool {
        self.lines().into_iter().any(Line::has_undo)
    }

    /// Whether it has a null move.
    pub fn has_null(&self) -> bool {
        self.lines().into_iter().any(Line::has_null)
    }

    /// Returns the features that a target must offer to answer this case.
    pub fn offers_needed(&self) -> Offers {
        let question = match &self.ask {
            Ask::Legal => Offer::Legal.into(),
            Ask::Fen => Offer::Fen.into(),
            Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) => Offer::Key.into(),
            Ask::Status(words) => *words,
            Ask::Captures => Offer::Captures.into(),
            Ask::Accepts(_) => Offer::Accepts.into(),
            Ask::Query(query) => query.rules().also_needs() | query.offer(),
        };
        let steps = [(Offer::Undo, self.has_undo()), (Offer::Null, self.has_null())];
        steps.into_iter().filter(|step| step.1).fold(question, |needed, step| needed | step.0)
    }
}
