//! Draws the cases of the `legal` level.
//!
//! Candidates come from positions built around one rule, from moves that engines confuse, from
//! random games and from small changes to earlier cases. The chooser takes the candidate that
//! covers the most new situations (ways in which a rule applies) for the work that it costs the
//! target.
//!
//! Adding or removing a random draw changes the cases of every seed, even if its result is unused.

mod bystanders;
mod bytes;
mod candidates;
mod chooser;
mod confusion;
mod games;
mod lock;
mod long_list;
mod pace;
mod player;
mod pool;
mod small_boards;
mod start_position;
mod vary;
mod weights;
mod worth;

use raydiff_question::{
    dice::Dice,
    source::{Block, Domain, Drawn, Interleaved, Source},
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
    player::Player,
};
use super::case::LegalCase;

/// Returns the source of cases for one random block (a run of cases that share a seed).
pub fn random(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let pace = Pace::of(&block);
    let dice_of_games = Dice::new(block.dice.clone().word(), 0, 0);
    let games = Box::new(Games::new(dice_of_games, block.chess960));
    let chooser = Box::new(Chooser::new(candidates_of(block), pace));
    Box::new(Interleaved::new(chooser, games, is_game_at))
}

/// Returns one block's candidates in the order drawn, with no choosing. All are strict.
pub fn unchosen(block: Block<LegalCase>) -> Box<dyn Source<LegalCase>> {
    let pace = Pace { chooses: false, ..Pace::of(&block) };
    Box::new(Unchosen { candidates: candidates_of(block), pace, drawn: 0 })
}

/// Draws one strict case. Games and deep cases are as frequent as in a block.
pub fn one(dice: &mut Dice, domain: &Domain) -> LegalCase {
    if dice.below(games::ONE_CASE_IN) == 0 {
        return games::any_game(dice, domain.chess960);
    }
    one_candidate(dice, domain)
}

/// One strict candidate.
pub fn one_candidate(dice: &mut Dice, domain: &Domain) -> LegalCase {
    // Use any block but the first, because the first block starts with cheap cases.
    let Domain { is_searched, chess960, .. } = *domain;
    let pace = Pace { block: 1, is_searched, chess960, chooses: false };
    let wanted = pace.wanted(1 + dice.below(pace::CYCLE) as u64);
    let mut candidates = Candidates::new(dice.clone(), chess960, Vec::new());
    let case = candidates.draw_fit(wanted);
    *dice = candidates.into_dice();
    case
}

/// Draws a few moves, starting with a move that engines confuse with another. The start position
/// may not be strict.
pub fn one_confusion(dice: &mut Dice, chess960: bool) -> LegalCase {
    let player = &mut Player::default();
    loop {
        if let Some(case) = confusion::confusion(dice, player, chess960) {
            return if dice.percent(50) { case.flipped() } else { case };
        }
    }
}

fn candidates_of(block: Block<LegalCase>) -> Candidates {
    let examples = block.examples.iter().map(LegalCase::end).collect();
    Candidates::new(block.dice, block.chess960, examples)
}

/// Yields candidates in the order drawn, without scoring them.
struct Unchosen {
    candidates: Candidates,
    pace: Pace,
    drawn: u64,
}

impl Source<LegalCase> for Unchosen {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<LegalCase>) {
        for _ in 0..count {
            self.drawn += 1;
            drawn.cases.push(self.candidates.draw_fit(self.pace.wanted(self.drawn)));
        }
    }
}

#[cfg(test)]
mod tests;
