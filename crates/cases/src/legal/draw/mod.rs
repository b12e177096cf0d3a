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
mod games;
mod lock;
mod pace;
mod player;
mod pool;
mod small_boards;
mod start_position;
mod vary;
mod worth;

use raydiff_question::{
    dice::Dice,
    source::{Block, Domain, Interleaved, Source},
};

pub use self::{
    bytes::from_bytes,
    games::{game_of_length, plain_game},
};
use self::{
    candidates::Candidates,
    chooser::Chooser,
    games::{Games, is_game_at},
    pace::Pace,
};
use super::case::LegalCase;

/// The cases of one random block.
pub fn random(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let pace = Pace { block: block.number, is_searched: block.is_searched, chooses: true };
    let dice_of_games = Dice::new(block.dice.clone().word(), 0, 0);
    let games = Box::new(Games::new(dice_of_games, block.chess960));
    Box::new(Interleaved::new(at_pace(block, pace), games, is_game_at))
}

/// The strict candidates of one block as they come, with no choosing among them.
pub fn unchosen(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let pace = Pace { block: block.number, is_searched: block.is_searched, chooses: false };
    at_pace(block, pace)
}

/// One strict case. It is a game, or deep, as often as the cases of a block are.
pub fn one(dice: &mut Dice, domain: &Domain) -> LegalCase {
    if dice.below(games::ONE_CASE_IN) == 0 {
        return games::any_game(dice, domain.chess960);
    }
    one_candidate(dice, domain)
}

/// One strict candidate.
pub fn one_candidate(dice: &mut Dice, domain: &Domain) -> LegalCase {
    // Any block but the first, which opens with cheap cases.
    let pace = Pace { block: 1, is_searched: domain.is_searched, chooses: false };
    let wanted = pace.wanted(1 + dice.below(pace::CYCLE) as u64);
    let mut candidates = Candidates::new(dice.clone(), domain.chess960, Vec::new());
    loop {
        let case = candidates.draw(wanted);
        if case.move_lists() <= wanted.most_lists && case.strict().is_ok() {
            *dice = candidates.into_dice();
            return case;
        }
    }
}

fn at_pace(block: Block<LegalCase>, pace: Pace) -> Box<dyn Source<LegalCase>> {
    let examples = block.examples.iter().map(LegalCase::end).collect();
    let candidates = Candidates::new(block.dice, block.chess960, examples);
    Box::new(Chooser::new(candidates, pace))
}

#[cfg(test)]
mod tests;
