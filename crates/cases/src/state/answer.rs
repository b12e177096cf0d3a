//! The answer at the `state` level, and how the correct one is found.

use raydiff_board::{Board, Move, Position};
use raydiff_naive::{History, is_insufficient, is_same_position};
use raydiff_question::{
    offers::{Offer, Offers},
    oracle::{Oracle, legal_moves},
    symptom::FenField,
};

use super::{
    case::{Ask, StateCase},
    convention::Convention,
    line::{Line, Step},
    rules::{self, FIFTY_MOVES, THREEFOLD},
};

/// What a target says about one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateAnswer {
    /// Moves, sorted.
    Moves(Vec<Move>),
    /// A FEN.
    Fen(WrittenFen),
    /// One key, as the target wrote it.
    Key(String),
    /// Whether two keys are equal.
    KeysAreEqual(bool),
    /// The status words that are true, such as `check` or `mate`.
    Status(Offers),
    /// One word for each thing that was asked, in order.
    Words(Vec<String>),
}

impl StateAnswer {
    /// The answer that lists these moves, in any order.
    pub fn moves(mut moves: Vec<Move>) -> Self {
        moves.sort_unstable();
        Self::Moves(moves)
    }

    /// Its moves, if it is a list of moves.
    pub fn listed_moves(&self) -> &[Move] {
        if let Self::Moves(moves) = self { moves } else { &[] }
    }

    /// Its words, if it is a list of words.
    pub fn words(&self) -> &[String] {
        if let Self::Words(words) = self { words } else { &[] }
    }

    /// The answer that is the FEN of this position.
    pub fn fen(position: &Position) -> Self {
        let fields = position.to_string().split(' ').map(String::from).collect();
        Self::Fen(WrittenFen { fields, convention: None })
    }
}

/// A FEN as a target wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenFen {
    /// Six fields, or the first four if an engine's display leaves the clocks out.
    fields: Vec<String>,
    /// When the target writes an en passant square, if that matters for this case.
    pub convention: Option<Convention>,
}

impl WrittenFen {
    /// Builds a FEN from four or six words, if the first word is a board.
    pub fn new(words: &[&str]) -> Option<Self> {
        if !matches!(words.len(), 4 | 6) || words[0].parse::<Board>().is_err() {
            return None;
        }
        Some(Self { fields: words.iter().map(|&word| word.into()).collect(), convention: None })
    }

    /// Like `new`, but also accepts a board of eight ranks in which one rank is too long or too
    /// short. That counts as a wrong answer from the FEN writer, not as garbage.
    pub fn with_any_ranks(words: &[&str]) -> Option<Self> {
        let has_eight_ranks = words.len() == 6 && words[0].split('/').count() == 8;
        let fields = words.iter().map(|&word| word.into()).collect();
        Self::new(words).or(has_eight_ranks.then_some(Self { fields, convention: None }))
    }

    /// One of its fields.
    pub fn field(&self, field: FenField) -> Option<&str> {
        self.fields.get(field as usize).map(String::as_str)
    }

    /// Whether its fourth field names a square.
    pub fn has_en_passant(&self) -> bool {
        self.field(FenField::EnPassant) != Some("-")
    }

    /// Its text.
    pub fn text(&self) -> String {
        self.fields.join(" ")
    }
}

/// The data from which every correct answer is computed.
struct Facts {
    position: Position,
    legal: Vec<Move>,
    is_check: bool,
    occurrences: usize,
}

/// The correct answer to a case. Where correct libraries differ, it follows the FEN standard and
/// the FIDE laws.
pub fn right_answer(case: &StateCase, oracle: Oracle) -> StateAnswer {
    let facts = match oracle {
        Oracle::Naive => naive_facts(&case.line),
        Oracle::Fast => fast_facts(&case.line),
    };
    let position = &facts.position;
    let mut legal = facts.legal.clone();
    match &case.ask {
        Ask::Legal => StateAnswer::moves(legal),
        Ask::Fen => StateAnswer::fen(position),
        Ask::Key => StateAnswer::Key(rules::identity(position).to_string()),
        Ask::KeyAsLoaded => StateAnswer::KeysAreEqual(true),
        Ask::KeyPair(other) => StateAnswer::KeysAreEqual(end_alike(&case.line, other, oracle)),
        Ask::Status(words) => StateAnswer::Status(status(&facts).among(*words)),
        Ask::Captures => {
            legal.retain(|&mv| rules::victim(position, mv).is_some());
            StateAnswer::moves(legal)
        }
        Ask::Accepts(moves) => {
            legal.retain(|mv| moves.contains(mv));
            StateAnswer::moves(legal)
        }
        Ask::Query(query) => query.rules().right(position),
    }
}

/// Returns the words of [`Offers::STATUS`] that are true after a line's moves.
pub fn status_of(line: &Line) -> Offers {
    status(&fast_facts(line)).among(Offers::STATUS)
}

fn status(facts: &Facts) -> Offers {
    let holds = |word: &Offer| match word {
        Offer::Check => facts.is_check,
        Offer::Mate => facts.is_check && facts.legal.is_empty(),
        Offer::Stalemate => !facts.is_check && facts.legal.is_empty(),
        Offer::Repetition => facts.occurrences >= THREEFOLD,
        Offer::Fifty => facts.position.halfmove >= FIFTY_MOVES,
        Offer::Insufficient => is_insufficient(&facts.position.board) == Some(true),
        _ => false,
    };
    Offers::STATUS_WORDS.iter().filter(holds).collect()
}

fn fast_facts(line: &Line) -> Facts {
    let game = line.history();
    let position = game[game.len() - 1];
    Facts {
        position,
        legal: legal_moves(&position),
        is_check: rules::is_check(&position),
        occurrences: rules::occurrences(&game).len(),
    }
}

fn naive_facts(line: &Line) -> Facts {
    let history = naive_history(line);
    let position = history.now().position();
    Facts {
        position,
        legal: history.now().legal_moves(),
        is_check: history.now().checkers(position.turn).any(),
        occurrences: history.occurrences(),
    }
}

fn naive_history(line: &Line) -> History {
    let mut history = History::new(&line.start);
    for step in &line.steps {
        match step {
            Step::Play(mv) => history.play(*mv),
            Step::Undo => history.undo(),
            Step::Null => history.pass(),
        }
    }
    history
}

/// Whether two lines (a FEN and its moves) lead to the same position.
fn end_alike(one: &Line, other: &Line, oracle: Oracle) -> bool {
    match oracle {
        Oracle::Naive => is_same_position(naive_history(one).now(), naive_history(other).now()),
        Oracle::Fast => rules::identity(&one.end()) == rules::identity(&other.end()),
    }
}
