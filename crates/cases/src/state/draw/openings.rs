//! Cases from the start position and its first moves. Only these show what `position startpos`
//! fails to reset: a longer game has a capture or a pawn move, which resets the halfmove clock
//! anyway.

use raydiff_board::Position;
use raydiff_question::{
    dice::Dice,
    offers::{Offer, Offers},
    source::{Drawn, Source},
};

use super::walks::Walk;
use crate::state::{
    case::{Ask, StateCase},
    line::Line,
};

/// The most plies that are played.
const MAX_PLIES: usize = 3;

/// Whether the case at this place of a block is an opening.
pub fn is_opening_at(place: u64) -> bool {
    place % 64 == 63
}

/// The openings of one block.
pub struct Openings {
    dice: Dice,
    /// The questions to ask. There is at least one.
    asks: Vec<Ask>,
}

impl Openings {
    /// Returns the openings for targets with these features, or `None` if no target shows its FEN
    /// or key.
    pub fn new(dice: Dice, offers: &[Offers]) -> Option<Self> {
        let mut asks = Vec::new();
        for (offer, ask) in [(Offer::Fen, Ask::Fen), (Offer::Key, Ask::KeyAsLoaded)] {
            if offers.iter().any(|offers| offers.has(offer)) {
                asks.push(ask);
            }
        }
        (!asks.is_empty()).then_some(Self { dice, asks })
    }
}

impl Source<StateCase> for Openings {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<StateCase>) {
        let start = Position::START.parse().expect("this FEN is well formed");
        for _ in 0..count {
            let mut walk = Walk::new(Line::loaded(start));
            let plies = self.dice.below(MAX_PLIES + 1);
            walk.quietly(&mut self.dice, plies);
            let ask = self.asks[self.dice.below(self.asks.len())].clone();
            drawn.cases.push(StateCase { line: walk.line, ask });
        }
    }
}
