//! Draws the cases of the `state` level.
//!
//! Each case belongs to a family (a kind of case) that the target can answer. Several candidates
//! are drawn, and the candidate whose situations (the things that it tests) were tried least is
//! sent.

pub(crate) mod bad_fens;
pub mod by_question;
pub mod bytes;
pub(crate) mod check_boards;
mod endings;
mod families;
mod furnish;
mod key_pairs;
mod marks;
pub(crate) mod move_situations;
mod near_misses;
pub(crate) mod near_texts;
mod openings;
mod san_boards;
pub mod walks;

use std::collections::HashMap;

use raydiff_question::{
    dice::Dice,
    offers::Offers,
    source::{Block, Domain, Drawn, Interleaved, Source},
};

use self::{
    by_question::{Mixer, Workshop, any_question, fair_candidate, offers_for_families},
    families::{Drawer, Family},
    marks::{Mark, marks},
    openings::{Openings, is_opening_at},
};
use super::{case::StateCase, fair::is_fair, rules::EnPassant};
use crate::{legal, legal::LegalCase};

/// How many candidates are drawn for a case: in the first block, and in the later ones.
const FIRST_EFFORT: usize = 16;
const LATER_EFFORT: usize = 4;
/// The most boards that are searched for a given kind of en passant square.
const MAX_TRIES: usize = 60;
/// The worth of an untried situation. After n tries it is divided by (n + 1)^2.
const NOVELTY: u64 = 1 << 32;
/// Gives the mixer other random numbers than the families.
const MIXER_STREAM: u64 = 24;

/// The cases of one random block.
pub fn random(block: Block<StateCase>) -> Box<dyn Source<StateCase>> {
    let offers = if block.offers.is_empty() { &[Offers::ALL] } else { block.offers };
    let for_families: Vec<Offers> =
        offers.iter().copied().filter_map(offers_for_families).collect();
    let mut dice = Dice::new(block.dice.clone().word(), MIXER_STREAM, 0);
    let of_boards = Block {
        number: block.number,
        dice: Dice::new(dice.word(), 0, 0),
        sliders: block.sliders,
        chess960: block.chess960,
        offers: &[],
        is_searched: false,
        examples: Vec::new(),
    };
    Box::new(Mixer {
        dice,
        boards: legal::draw::unchosen(of_boards),
        offers: offers.to_vec(),
        chess960: block.chess960,
        is_first_block: block.number == 0,
        tries: HashMap::new(),
        families: (!for_families.is_empty())
            .then(|| of_families(Block { offers: &for_families, ..block })),
    })
}

/// The cases of a block that come from `families.rs`.
fn of_families(block: Block<StateCase>) -> Box<dyn Source<StateCase>> {
    let mut dice = block.dice;
    let of_boards = Block {
        number: block.number,
        dice: Dice::new(dice.word(), 0, 0),
        sliders: block.sliders,
        chess960: block.chess960,
        offers: &[],
        is_searched: false,
        examples: block.examples.iter().map(|case| LegalCase::new(case.line.end(), 1)).collect(),
    };
    let offers = block.offers.to_vec();
    let openings = Openings::new(Dice::new(dice.clone().word(), 0, 0), &offers);
    let chosen = Box::new(Chooser {
        dice,
        boards: legal::draw::unchosen(of_boards),
        offers,
        effort: if block.number == 0 { FIRST_EFFORT } else { LATER_EFFORT },
        tries: HashMap::new(),
    });
    match openings.filter(|_| !block.chess960) {
        Some(openings) => Box::new(Interleaved::new(chosen, Box::new(openings), is_opening_at)),
        None => chosen,
    }
}

/// One fair candidate of any family that the target can answer.
pub fn one(dice: &mut Dice, domain: &Domain) -> StateCase {
    let of_boards = Domain { is_searched: false, ..domain.clone() };
    let boards = &mut |dice: &mut Dice| legal::draw::one_candidate(dice, &of_boards);
    if let Some(row) = any_question(dice, domain.offers) {
        let Domain { offers, chess960, .. } = *domain;
        return fair_candidate(&mut Workshop { dice, offers, chess960, boards }, row).case;
    }
    let offers = offers_for_families(domain.offers).unwrap_or(domain.offers);
    let family = any_family(dice, offers);
    candidate(dice, family, offers, boards)
}

/// A source of `legal` cases, which test the move rules.
type Boards<'a> = dyn FnMut(&mut Dice) -> LegalCase + 'a;

fn any_family(dice: &mut Dice, offers: Offers) -> Family {
    dice.weighted(&Family::shares(offers)).unwrap_or(Family::LongGame)
}

/// The next fair candidate of a family.
fn candidate(dice: &mut Dice, family: Family, offers: Offers, boards: &mut Boards) -> StateCase {
    loop {
        let board = next_board(dice, family, boards);
        let mut drawer = Drawer { dice, offers };
        if let Some(case) = drawer.candidate(family, &board)
            && is_fair(&case)
        {
            return case;
        }
    }
}

/// Returns the next board. Some are picked for a given kind of en passant square, which is rare.
fn next_board(dice: &mut Dice, family: Family, boards: &mut Boards) -> LegalCase {
    let uses = [EnPassant::NoTaker, EnPassant::Illegal, EnPassant::Illegal, EnPassant::Legal];
    let wanted = dice.pick(&uses);
    let tries = if dice.percent(family.percent_with_en_passant()) { MAX_TRIES } else { 1 };
    let mut board = boards(dice);
    for _ in 1..tries {
        if EnPassant::of(&board.end()) == wanted {
            break;
        }
        board = boards(dice);
    }
    board
}

/// A situation is counted separately for each question, and again after an undo.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Trial {
    question: &'static str,
    ends_in_undo: bool,
    mark: Mark,
}

struct Chooser {
    dice: Dice,
    /// A source of `legal` cases, with its own random numbers.
    boards: Box<dyn Source<LegalCase>>,
    /// What each target offers. There is at least one.
    offers: Vec<Offers>,
    effort: usize,
    tries: HashMap<Trial, u64>,
}

impl Source<StateCase> for Chooser {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<StateCase>) {
        for _ in 0..count {
            drawn.cases.push(self.choose());
        }
    }
}

impl Chooser {
    fn choose(&mut self) -> StateCase {
        let offers = self.dice.pick(&self.offers);
        let family = any_family(&mut self.dice, offers);
        let mut best = self.candidate(family, offers);
        let mut best_worth = self.worth(&best);
        for _ in 1..family.candidates(self.effort) {
            let candidate = self.candidate(family, offers);
            let worth = self.worth(&candidate);
            if worth > best_worth {
                best = candidate;
                best_worth = worth;
            }
        }
        for trial in trials(&best) {
            *self.tries.entry(trial).or_default() += 1;
        }
        best
    }

    fn candidate(&mut self, family: Family, offers: Offers) -> StateCase {
        candidate(&mut self.dice, family, offers, &mut |_| {
            let mut drawn = Drawn::default();
            self.boards.draw(1, &mut drawn);
            drawn.cases.pop().expect("one was drawn")
        })
    }

    fn worth(&self, case: &StateCase) -> u64 {
        let tries = |trial: &Trial| self.tries.get(trial).copied().unwrap_or(0);
        trials(case).iter().map(|trial| NOVELTY / (tries(trial) + 1).pow(2)).sum()
    }
}

fn trials(case: &StateCase) -> Vec<Trial> {
    let question = case.ask.word();
    let ends_in_undo = case.line.ends_in_undo();
    marks(case).into_iter().map(|mark| Trial { question, ends_in_undo, mark }).collect()
}
