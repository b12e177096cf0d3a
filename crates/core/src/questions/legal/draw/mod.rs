//! Draws the cases of the `legal` level.
//!
//! Candidates come from sketches of a rule, from random games and from small changes to earlier
//! cases. Of many candidates, the chooser takes the one whose situations were tried least.
//!
//! Every roll of the dice is part of what a seed means, even one whose result is not used.

mod bystanders;
mod bytes;
mod candidates;
mod chooser;
mod families;
mod player;
mod sketch;
mod start_position;
mod vary;

pub use self::bytes::from_bytes;
use self::{candidates::Candidates, chooser::Chooser};
use super::case::LegalCase;
use crate::source::{Block, Source};

/// One block in so many is chosen with the most care, the first among them.
const THOROUGH_EVERY: u64 = 32;
/// So many blocks at the start are all that a short run sees.
const EARLY_BLOCKS: u64 = 4;

/// The cases of one random block.
pub fn random(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let effort = effort(block.number);
    with_effort(block, effort)
}

/// The strict candidates of one block as they come, with no choosing among them.
pub fn unchosen(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    with_effort(block, 0)
}

fn with_effort(block: Block<LegalCase>, effort: usize) -> Box<dyn Source<LegalCase>> {
    let examples = block.examples.iter().map(LegalCase::end).collect();
    let candidates = Candidates::new(block.dice, block.chess960, examples);
    Box::new(Chooser::new(candidates, effort))
}

/// How many candidates a block draws for each case.
/// Most later blocks draw few, so that a fast engine is not kept waiting.
fn effort(block: u64) -> usize {
    if block.is_multiple_of(THOROUGH_EVERY) {
        64
    } else if block < EARLY_BLOCKS {
        24
    } else {
        6
    }
}

#[cfg(test)]
mod tests;
