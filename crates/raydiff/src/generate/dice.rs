//! Random choices that are the same on every platform and in every release of `rand`.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use raydiff_board::{Bitboard, Color, Square};

/// A named generator, used through its raw output only.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The dice of one block of one stream.
    pub fn new(seed: u64, stream: u64, block: u64) -> Self {
        let mix =
            |state: u64, word: u64| Xoshiro256PlusPlus::seed_from_u64(state).next_u64() ^ word;
        Self(Xoshiro256PlusPlus::seed_from_u64(mix(mix(seed, stream), block)))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, and without, `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// True so many times in a hundred.
    pub fn percent(&mut self, times: usize) -> bool {
        self.below(100) < times
    }

    /// One of the items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of the items, each as often as its weight says.
    pub fn weighted<T: Copy>(&mut self, items: &[(T, usize)]) -> Option<T> {
        let mut left = self.below(items.iter().map(|item| item.1).sum());
        let hit =
            items.iter().find(|item| left.checked_sub(item.1).map(|rest| left = rest).is_none());
        hit.map(|item| item.0)
    }

    /// One square of the set.
    pub fn square(&mut self, set: Bitboard) -> Option<Square> {
        set.iter().nth(self.below(set.len() as usize))
    }

    /// Either side.
    pub fn color(&mut self) -> Color {
        self.pick(&Color::ALL)
    }
}
