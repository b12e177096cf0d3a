//! Our incremental board's answers at the `state` level.

use raydiff_board::SliderAttacks;
use raydiff_cases::state::{Ask, StateAnswer, StateCase, Step};
use raydiff_incremental::{Bug, Incremental};
use raydiff_question::offers::Offer;

/// The answer to a case that takes one request.
pub fn state_by(sliders: impl SliderAttacks, bug: Option<Bug>, case: &StateCase) -> StateAnswer {
    let mut board = Incremental::load(sliders, &case.line.start, bug);
    for step in &case.line.steps {
        match step {
            Step::Play(mv) => board.make(*mv),
            Step::Undo => board.unmake(),
        }
    }
    let holds = |word: &Offer| match word {
        Offer::Check => board.is_check(),
        Offer::Mate => board.is_mate(),
        Offer::Stalemate => board.is_stalemate(),
        Offer::Repetition => board.is_repetition(),
        Offer::Fifty => board.is_fifty(),
        _ => false,
    };
    match &case.ask {
        Ask::Legal => StateAnswer::moves(board.legal_moves()),
        Ask::Fen => StateAnswer::fen(&board.position()),
        Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) => {
            StateAnswer::Key(format!("{:016x}", board.key()))
        }
        Ask::Status(words) => StateAnswer::Status(words.iter().filter(holds).collect()),
        Ask::Captures => StateAnswer::moves(board.captures()),
        Ask::Accepts(moves) => {
            StateAnswer::moves(moves.iter().copied().filter(|&mv| board.accepts(mv)).collect())
        }
    }
}
