//! Draws the cases of the `legal` level.
//!
//! Candidates come from sketches of a rule, from random games and from small changes to earlier
//! cases. Of many candidates, the chooser takes the one that tries the most that is new, for the
//! work that it costs the target.
//!
//! Every roll of the dice is part of what a seed means, even one whose result is not used.

mod bystanders;
mod bytes;
mod candidates;
mod chooser;
mod families;
mod lock;
mod pace;
mod player;
mod pool;
mod sketch;
mod small_boards;
mod start_position;
mod vary;
mod worth;

pub use self::bytes::from_bytes;
use self::{candidates::Candidates, chooser::Chooser, pace::Pace};
use super::case::LegalCase;
use crate::source::{Block, Source};

/// The cases of one random block.
pub fn random(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let pace = Pace { block: block.number, is_searched: block.is_searched, chooses: true };
    at_pace(block, pace)
}

/// The strict candidates of one block as they come, with no choosing among them.
pub fn unchosen(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let pace = Pace { block: block.number, is_searched: block.is_searched, chooses: false };
    at_pace(block, pace)
}

fn at_pace(block: Block<LegalCase>, pace: Pace) -> Box<dyn Source<LegalCase>> {
    let examples = block.examples.iter().map(LegalCase::end).collect();
    let candidates = Candidates::new(block.dice, block.chess960, examples);
    Box::new(Chooser::new(candidates, pace))
}

#[cfg(test)]
mod tests;
