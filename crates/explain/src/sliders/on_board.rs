//! Lets the two slider levels share their edits: each is written once, for a board.

use raydiff_board::Bitboard;
use raydiff_cases::{
    registry::Registered,
    sliders::{
        case::{AttacksCase, SlidesCase},
        move_set::MoveSet,
    },
};
use raydiff_question::{error::Halt, traits::Probe};

use super::diagnose::observation::Observation;

/// A case about one slider.
pub trait OnBoard: Registered {
    /// The case as a board.
    fn to_board(&self) -> SlidesCase;

    /// The same question about another board.
    fn with_board(&self, board: SlidesCase) -> Self;

    /// What an answer to this case says about the slider.
    fn observation(&self, answer: Self::Answer) -> Observation;

    /// Asks the same question about another board.
    fn observe(
        &self,
        probe: &mut dyn Probe<Self>,
        board: &SlidesCase,
    ) -> Result<Option<Observation>, Halt> {
        let case = self.with_board(*board);
        Ok(probe.answer(&case)?.map(|answer| case.observation(answer)))
    }
}

impl OnBoard for SlidesCase {
    fn to_board(&self) -> SlidesCase {
        *self
    }

    fn with_board(&self, board: SlidesCase) -> Self {
        board
    }

    fn observation(&self, answer: MoveSet) -> Observation {
        Observation::of_slides(self, answer)
    }
}

impl OnBoard for AttacksCase {
    fn to_board(&self) -> SlidesCase {
        self.as_slides()
    }

    fn with_board(&self, board: SlidesCase) -> Self {
        board.as_attacks(self.has_own_square())
    }

    fn observation(&self, answer: Bitboard) -> Observation {
        Observation::of_attacks(self, answer)
    }
}
