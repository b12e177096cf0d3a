//! Scores a candidate case by how often its parts were tried: its situations (ways in which a rule
//! applies), themes (groups of situations) and pairs (a theme with a fact of the position).
//!
//! Themes are worth most, so a block first tries each rule once, which finds the common bugs. The
//! situations come next, and the pairs last.

use raydiff_question::situations::{
    catalogue::{SITUATIONS, Situation},
    facts::Facts,
    pairs::Pairs,
    rules::Rule,
};

/// The worth of an untried theme. After n tries it is divided by (n + 1)^3.
const THEME: u32 = 1 << 25;
/// The worth of an untried situation. After n tries it is divided by (n + 1)^2.
const SITUATION: u32 = 1 << 21;
/// A theme not yet tried for a colour gets a bonus: its initial worth divided by this. Many bugs
/// affect one colour only.
const OTHER_COLOUR_DIVISOR: u32 = 4;
/// What an untried pair is worth.
const PAIR: u64 = 1 << 18;
/// What a pair is worth that was tried once. After that it is worth nothing.
const PAIR_TRIED_ONCE: u64 = PAIR / 4;

/// What is still worth trying in one block.
pub(super) struct Worth {
    /// Indexed by the situation's number.
    situations: Vec<Tried>,
    /// Indexed by the theme's number.
    themes: Vec<TriedTheme>,
}

#[derive(Clone, Copy)]
struct Tried {
    times: u32,
    first_worth: u32,
    /// Computed from `times`, and cached because it is read far more often than it changes.
    worth: u32,
}

impl Tried {
    fn never(first_worth: u32) -> Self {
        Self { times: 0, first_worth, worth: first_worth }
    }

    fn once_more(&mut self, power: u32) {
        self.times += 1;
        self.worth = self.first_worth / (self.times + 1).saturating_pow(power);
    }
}

#[derive(Clone, Copy)]
struct TriedTheme {
    tried: Tried,
    /// The facts that the theme was tried with.
    once: Facts,
    /// The facts that the theme was tried with more than once.
    twice: Facts,
}

impl Worth {
    /// Starts with nothing tried. `weights` multiplies the worth of some rules' themes.
    pub fn new(weights: impl IntoIterator<Item = (Rule, u32)>) -> Self {
        let untried = |worth| TriedTheme {
            tried: Tried::never(worth),
            once: Facts::NONE,
            twice: Facts::NONE,
        };
        let mut themes = vec![untried(THEME); SITUATIONS];
        for (rule, weight) in weights {
            themes[rule.numbers()].fill(untried(THEME * weight));
        }
        Self { situations: vec![Tried::never(SITUATION); SITUATIONS], themes }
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
                let for_colour = theme.tried.first_worth / OTHER_COLOUR_DIVISOR;
                worth += u64::from(for_colour) * u64::from(untried.has_side_to_move());
                worth += PAIR * u64::from(untried.count());
                worth += PAIR_TRIED_ONCE * u64::from(unspent.without(untried).count());
            }
        }
        worth
    }

    /// Counts these as tried once more.
    pub fn count_try(&mut self, situations: &[Situation], all_pairs: &[Pairs]) {
        for situation in situations {
            self.situations[situation.index()].once_more(2);
        }
        for pairs in all_pairs {
            let theme = &mut self.themes[pairs.theme.index()];
            theme.tried.once_more(3);
            let untried = pairs.facts.without(theme.once);
            theme.twice |= pairs.facts.without(untried);
            theme.once |= pairs.facts;
        }
    }
}
