//! Where the cases of one block come from.

use raydiff_board::Slider;

use crate::{
    dice::Dice,
    offers::Offers,
    situations::{catalogue::Situation, pairs::Pairs},
};

/// Cases in a row.
#[derive(Debug)]
pub struct Drawn<Q> {
    /// The cases.
    pub cases: Vec<Q>,
    /// The situations of each case. It stays empty for a question that has none.
    pub situations: Vec<Vec<Situation>>,
    /// The pairs of each case, if they were chosen by pairs.
    pub pairs: Vec<Vec<Pairs>>,
}

impl<Q> Default for Drawn<Q> {
    fn default() -> Self {
        Self { cases: Vec::new(), situations: Vec::new(), pairs: Vec::new() }
    }
}

/// An endless supply of cases. They must not depend on how many are drawn at a time.
pub trait Source<Q>: Send {
    /// Adds the next `count` cases.
    fn draw(&mut self, count: usize, drawn: &mut Drawn<Q>);
}

/// All that the cases of one block may depend on.
pub struct Block<'a, Q> {
    /// Its place in the sweep or among the random blocks, from 0.
    pub number: u64,
    /// Its own dice, which follow from the seed and its number.
    pub dice: Dice,
    /// The sliders to ask about, at least one.
    pub sliders: &'a [Slider],
    /// Whether positions are to be Chess960.
    pub chess960: bool,
    /// What each target offers at the `state` level. With none, everything is asked.
    pub offers: &'a [Offers],
    /// Whether a target runs a search of its own. Only then is a deep case worth its cost.
    pub is_searched: bool,
    /// Some of the user's cases, to vary.
    pub examples: Vec<Q>,
}
