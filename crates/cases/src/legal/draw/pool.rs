//! A priority queue of candidate cases, with the highest score on top.

use std::collections::BinaryHeap;

use raydiff_question::situations::{catalogue::Situation, pairs::Pairs};

use super::worth::Worth;
use crate::legal::{case::LegalCase, describe::seen::Seen};

/// How many runners-up a pool keeps when it is pruned.
const WAITING: usize = 256;

/// A candidate. Candidates are ordered by their first two fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    /// Worth divided by cost, when last computed. Worth only falls, so this is an upper bound.
    score: u64,
    /// The candidate's number in its pool. It breaks ties, so the heap's internal order never
    /// matters.
    serial: u64,
    cost: u64,
    case: LegalCase,
    situations: Vec<Situation>,
    pairs: Vec<Pairs>,
}

impl Scored {
    fn score_again(&mut self, worth: &Worth) {
        self.score = worth.of(&self.situations, &self.pairs) / self.cost;
    }
}

/// The candidates of one depth.
#[derive(Default)]
pub(super) struct Pool {
    /// Boxed, because a heap moves its entries a lot.
    waiting: BinaryHeap<Box<Scored>>,
    /// The score that a candidate needs to join a full pool.
    floor: u64,
    /// How many have joined so far.
    joined: u64,
}

impl Pool {
    /// Lets a candidate join, if there is room or it is good enough.
    pub fn offer(&mut self, case: LegalCase, cost: u64, seen: &Seen, worth: &Worth) {
        let score = worth.of(seen.situations(), seen.pairs()) / cost;
        if score < self.floor && self.waiting.len() >= WAITING {
            return;
        }
        self.joined += 1;
        self.waiting.push(Box::new(Scored {
            score,
            serial: self.joined,
            cost,
            case,
            situations: seen.situations().to_vec(),
            pairs: seen.pairs().to_vec(),
        }));
        if self.waiting.len() == 2 * WAITING {
            self.keep_better_half(worth);
        }
    }

    /// Rescores all candidates and drops the worse half. The best dropped score becomes `floor`.
    fn keep_better_half(&mut self, worth: &Worth) {
        let mut entries = std::mem::take(&mut self.waiting).into_vec();
        for entry in &mut entries {
            entry.score_again(worth);
        }
        let (_, best_dropped, _) = entries.select_nth_unstable_by(WAITING, |a, b| b.cmp(a));
        self.floor = best_dropped.score;
        entries.truncate(WAITING);
        self.waiting = entries.into();
    }

    /// Removes and returns a candidate whose updated score is within an eighth of the best.
    pub fn take_best(&mut self, worth: &Worth) -> Option<LegalCase> {
        loop {
            let mut top = self.waiting.pop()?;
            top.score_again(worth);
            let tolerated = top.score + top.score / 8;
            if self.waiting.peek().is_none_or(|next| next.score <= tolerated) {
                // Scores fall as the block goes on, and the floor must fall with them.
                self.floor = self.floor.min(top.score / 2);
                return Some(top.case);
            }
            self.waiting.push(top);
        }
    }
}
