//! What a candidate is worth, by how often its themes, situations and pairs were tried.
//!
//! Themes are worth most, so a block opens with each rule once: that finds the common bugs. Then
//! come the situations, and when those are spent the pairs are what is left.

use raydiff_question::situations::{
    catalogue::{SITUATIONS, Situation},
    facts::Facts,
    pairs::Pairs,
};

/// What an untried theme is worth. After n tries it is worth this over (n + 1) cubed.
const THEME: u32 = 1 << 28;
/// What an untried situation is worth. After n tries it is worth this over (n + 1) squared.
const SITUATION: u32 = 1 << 24;
/// What a theme is worth besides for a colour that has not had it. Many bugs are one colour's.
const OTHER_COLOUR: u64 = THEME as u64 / 4;
/// What an untried pair is worth.
const PAIR: u64 = 1 << 21;
/// What a pair is worth that was tried once. After that it is worth nothing.
const PAIR_TRIED_ONCE: u64 = PAIR / 4;

/// What is still worth trying in one block.
pub(super) struct Worth {
    /// By the situation's number.
    situations: Vec<Tried>,
    /// By the theme's number.
    themes: Vec<TriedTheme>,
}

#[derive(Clone, Copy)]
struct Tried {
    times: u32,
    /// Follows from `times`. It is kept because it is read far more often than it changes.
    worth: u32,
}

impl Tried {
    fn once_more(&mut self, first_worth: u32, power: u32) {
        self.times += 1;
        self.worth = first_worth / (self.times + 1).saturating_pow(power);
    }
}

#[derive(Clone, Copy)]
struct TriedTheme {
    tried: Tried,
    /// The facts that it was tried with.
    once: Facts,
    /// Those that it was tried with more than once.
    twice: Facts,
}

impl Worth {
    /// Nothing has been tried.
    pub fn new() -> Self {
        let tried = Tried { times: 0, worth: THEME };
        Self {
            situations: vec![Tried { times: 0, worth: SITUATION }; SITUATIONS],
            themes: vec![TriedTheme { tried, once: Facts::NONE, twice: Facts::NONE }; SITUATIONS],
        }
    }

    /// What a case with these situations and pairs is worth.
    pub fn of(&self, situations: &[Situation], all_pairs: &[Pairs]) -> u64 {
        let mut worth = 0;
        for situation in situations {
            worth += u64::from(self.situations[situation.index()].worth);
        }
        for pairs in all_pairs {
            let theme = &self.themes[pairs.theme.index()];
            worth += u64::from(theme.tried.worth);
            let unspent = pairs.facts.without(theme.twice);
            if unspent != Facts::NONE {
                let untried = unspent.without(theme.once);
                worth += OTHER_COLOUR * u64::from(untried.has_side_to_move());
                worth += PAIR * u64::from(untried.count());
                worth += PAIR_TRIED_ONCE * u64::from(unspent.without(untried).count());
            }
        }
        worth
    }

    /// Counts these as tried once more.
    pub fn count_try(&mut self, situations: &[Situation], all_pairs: &[Pairs]) {
        for situation in situations {
            self.situations[situation.index()].once_more(SITUATION, 2);
        }
        for pairs in all_pairs {
            let theme = &mut self.themes[pairs.theme.index()];
            theme.tried.once_more(THEME, 3);
            let untried = pairs.facts.without(theme.once);
            theme.twice |= pairs.facts.without(untried);
            theme.once |= pairs.facts;
        }
    }
}
