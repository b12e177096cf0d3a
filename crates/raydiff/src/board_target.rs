//! Puts cases to a user's [`Board`].

use std::any::TypeId;

use raydiff_board::{Move, Position};
use raydiff_cases::{
    legal::{LegalCase, Perft},
    state::{Ask, Line, StateAnswer, StateCase, Step},
};
use raydiff_question::{
    failure::{Failure, FindingKind, Reply},
    offers::{Offer, Offers},
    oracle::legal_moves,
    panics::catch_panic,
    text::excerpt,
    traits::Wire,
};

use crate::{board::Board, watchdog::Pulse};

/// A board of any type, as the functions that ask it.
#[derive(Clone, Copy)]
pub struct AnyBoard {
    pub type_id: TypeId,
    pub offers: fn() -> Offers,
    pub count: fn(&LegalCase, &Pulse) -> Reply<Perft>,
    /// Answers a case that takes one request.
    pub state: fn(&StateCase) -> Reply<StateAnswer>,
}

impl AnyBoard {
    pub fn of<B: Board>() -> Self {
        Self {
            type_id: TypeId::of::<B>(),
            offers: offers::<B>,
            count: count::<B>,
            state: state::<B>,
        }
    }
}

/// Tries each optional method on the start position. One that panics is there, for a case to show.
fn offers<B: Board>() -> Offers {
    let is_offered = |offer: &Offer| {
        let answers = || {
            let board = &mut B::load(Position::START);
            match offer {
                Offer::Legal | Offer::Undo => true,
                Offer::Fen => board.fen().is_some(),
                Offer::Key => board.key().is_some(),
                Offer::Captures => board.captures().is_some(),
                Offer::Accepts => board.accepts("e2e4").is_some(),
                word => holds(board, *word).is_some(),
            }
        };
        catch_panic(answers).unwrap_or(true)
    };
    Offers::ALL.iter().filter(is_offered).collect()
}

fn holds(board: &mut impl Board, word: Offer) -> Option<bool> {
    match word {
        Offer::Check => board.is_check(),
        Offer::Mate => board.is_mate(),
        Offer::Stalemate => board.is_stalemate(),
        Offer::Repetition => board.is_repetition(),
        Offer::Fifty => board.is_fifty(),
        _ => None,
    }
}

fn board_after<B: Board>(line: &Line) -> B {
    let mut board = B::load(&line.start.to_string());
    for step in &line.steps {
        match step {
            Step::Play(mv) => board.make(&mv.to_string()),
            Step::Undo => board.unmake(),
        }
    }
    board
}

fn count<B: Board>(case: &LegalCase, pulse: &Pulse) -> Reply<Perft> {
    // A diagnosis may try whether an illegal move is refused. A board is promised none.
    let line = Line::played(case.start, &case.moves);
    line.check(|_| true).map_err(|_| garbled("cannot be sent an illegal move".into()))?;
    divide(&mut board_after::<B>(&line), &line.end(), case.depth, pulse)
}

/// Perft by the board's own make and unmake. `position` is where it should be.
fn divide(board: &mut impl Board, position: &Position, depth: u32, pulse: &Pulse) -> Reply<Perft> {
    pulse.beat();
    let moves = read_moves(board.legal())?;
    if depth == 1 {
        return Ok(Perft::divided(moves.into_iter().map(|mv| (mv, 1))));
    }
    let legal = legal_moves(position);
    let mut rows = Vec::new();
    for mv in moves {
        // An illegal move is never made, so its row has no leaves.
        let mut leaves = 0;
        if legal.contains(&mv) {
            board.make(&mv.to_string());
            let after = Line::played(*position, &[mv]).end();
            leaves = divide(board, &after, depth - 1, pulse)?.total;
            board.unmake();
        }
        rows.push((mv, leaves));
    }
    Ok(Perft::divided(rows))
}

fn state<B: Board>(case: &StateCase) -> Reply<StateAnswer> {
    case.line.check(|_| true).map_err(|_| garbled("cannot be sent an illegal move".into()))?;
    let board = &mut board_after::<B>(&case.line);
    let none = || garbled(format!("returned None for `{}`, and not before", case.ask.word()));
    match &case.ask {
        Ask::Legal => Ok(StateAnswer::moves(read_moves(board.legal())?)),
        Ask::Captures => Ok(StateAnswer::moves(read_moves(board.captures().ok_or_else(none)?)?)),
        Ask::Fen => {
            let fen = board.fen().ok_or_else(none)?;
            let no_fen = || garbled(format!("returned \"{}\", which is no FEN", excerpt(&fen)));
            case.read_reply(&fen).ok_or_else(no_fen)
        }
        Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) => {
            Ok(StateAnswer::Key(board.key().ok_or_else(none)?.to_string()))
        }
        Ask::Status(words) => {
            let mut said = Offers::NONE;
            for word in words.iter() {
                if holds(board, word).ok_or_else(none)? {
                    said = said | word;
                }
            }
            Ok(StateAnswer::Status(said))
        }
        Ask::Accepts(moves) => {
            let mut accepted = Vec::new();
            for &mv in moves {
                if board.accepts(&mv.to_string()).ok_or_else(none)? {
                    accepted.push(mv);
                }
            }
            Ok(StateAnswer::moves(accepted))
        }
    }
}

/// The moves that a user's function has returned.
pub fn read_moves(words: Vec<String>) -> Reply<Vec<Move>> {
    let no_move =
        |word: &str| garbled(format!("returned \"{}\", which is no UCI move", excerpt(word)));
    words.iter().map(|word| word.parse().map_err(|_| no_move(word))).collect()
}

/// The failure of a function that returns no answer.
pub fn garbled(what: String) -> Failure {
    Failure::new(FindingKind::Garbled, what)
}
