//! The case numbers that are done. Workers finish out of order, so there may be a few gaps.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Sorted ranges that neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranges(Vec<(u64, u64)>);

impl Ranges {
    /// Adds numbers.
    pub fn insert(&mut self, Range { mut start, mut end }: Range<u64>) {
        if start >= end {
            return;
        }
        let first = self.0.partition_point(|range| range.1 < start);
        let last = self.0.partition_point(|range| range.0 <= end);
        for range in &self.0[first..last] {
            (start, end) = (start.min(range.0), end.max(range.1));
        }
        self.0.splice(first..last, [(start, end)]);
    }

    /// The first run of numbers in `within` that it lacks.
    pub fn first_gap(&self, within: Range<u64>) -> Option<Range<u64>> {
        let mut later =
            self.0[self.0.partition_point(|range| range.1 <= within.start)..].iter().peekable();
        let start =
            later.next_if(|range| range.0 <= within.start).map_or(within.start, |range| range.1);
        Some(start..later.next().map_or(within.end, |range| range.0.min(within.end)))
            .filter(|gap| !gap.is_empty())
    }

    /// The end of the range that starts at 0.
    pub fn frontier(&self) -> u64 {
        self.0.first().filter(|range| range.0 == 0).map_or(0, |range| range.1)
    }

    /// Whether it is as [`insert`](Self::insert) leaves it, which a damaged file need not be.
    pub fn is_sound(&self) -> bool {
        self.0.iter().all(|range| range.0 < range.1)
            && self.0.windows(2).all(|pair| pair[0].1 < pair[1].0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn it_is_a_set_of_numbers(inserts in prop::collection::vec((0..40_u64, 0..6_u64), 0..12), from in 0..45_u64) {
            let (mut ranges, mut model) = (Ranges::default(), [false; 50]);
            for (start, length) in inserts {
                ranges.insert(start..start + length);
                model[start as usize..(start + length) as usize].fill(true);
            }
            let gap: Vec<_> = (from..45).skip_while(|&n| model[n as usize]).take_while(|&n| !model[n as usize]).collect();
            prop_assert_eq!(ranges.first_gap(from..45).into_iter().flatten().collect::<Vec<_>>(), gap);
            prop_assert!(ranges.is_sound());
        }
    }
}
