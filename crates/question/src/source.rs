//! Sources of cases. A block is a run of consecutive cases that share one random seed.

use raydiff_board::Slider;

use crate::{
    dice::Dice,
    offers::Offers,
    situations::{catalogue::Situation, pairs::Pairs},
};

/// Consecutive cases from a source.
#[derive(Debug)]
pub struct Drawn<Q> {
    /// The cases.
    pub cases: Vec<Q>,
    /// The situations (ways in which a rule applies) of each case. Empty if the question has none.
    pub situations: Vec<Vec<Situation>>,
    /// Each case's pairs of a rule and a fact, if the cases were chosen by such pairs.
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

/// Merges two sources. A case's index in the block decides which source it comes from.
pub struct Interleaved<Q> {
    /// The first source, and the second.
    sources: [Box<dyn Source<Q>>; 2],
    is_from_second: Box<dyn Fn(u64) -> bool + Send>,
    /// The place of the next case, from 0.
    next: u64,
}

impl<Q> Interleaved<Q> {
    /// Takes a case from `second` at each place where `is_from_second` holds.
    pub fn new(
        first: Box<dyn Source<Q>>,
        second: Box<dyn Source<Q>>,
        is_from_second: impl Fn(u64) -> bool + Send + 'static,
    ) -> Self {
        Self { sources: [first, second], is_from_second: Box::new(is_from_second), next: 0 }
    }
}

impl<Q> Source<Q> for Interleaved<Q> {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<Q>) {
        for _ in 0..count {
            let source = usize::from((self.is_from_second)(self.next));
            self.sources[source].draw(1, drawn);
            self.next += 1;
        }
    }
}

/// All that the cases of one block may depend on.
#[derive(Clone)]
pub struct Block<'a, Q> {
    /// The block's index in the sweep or among the random blocks, from 0.
    pub number: u64,
    /// The block's random source, derived from the seed and the block's number.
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

/// What one target can be asked at one level. A case from a fuzzer's bytes stays within it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    /// The sliders to ask about, at least one.
    pub sliders: Vec<Slider>,
    /// Whether positions are to be Chess960.
    pub chess960: bool,
    /// What the target offers at the `state` level.
    pub offers: Offers,
    /// Whether the target runs a search of its own. Only then are some cases deep.
    pub is_searched: bool,
}

impl Domain {
    /// Returns the domain that allows every case, in standard chess or in Chess960.
    pub fn full(chess960: bool) -> Self {
        Self { sliders: Slider::ALL.to_vec(), chess960, offers: Offers::ALL, is_searched: true }
    }
}
