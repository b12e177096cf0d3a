//! Spends our cycles on choosing the target's: of many candidates, the one least like those sent.

use std::collections::BinaryHeap;

use super::{
    candidates::Candidates,
    situations::{Describer, SITUATIONS, Situation},
};
use crate::{case::LegalCase, oracle};

/// What an untried situation is worth. After n tries it is worth this over (n + 1) squared.
const NOVELTY: u32 = 1 << 24;
/// How many runners-up wait for a later turn.
const WAITING: usize = 256;
/// One case in so many is deeper than 1: only there does unmake show.
const DEEP_EVERY: u64 = 16;
/// One case in so many is at depth 3, where its tree is small.
const DEEPER_EVERY: u64 = 64;
/// The most leaves of a deep case.
const MAX_NODES: u64 = 1500;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    /// Its worth when last looked at. Worth only falls, so this is an upper bound.
    score: u64,
    /// Breaks ties, so that the heap's inner order never matters.
    serial: u64,
    case: LegalCase,
    situations: Vec<Situation>,
}

/// The cases of one block.
pub struct Chooser {
    candidates: Candidates,
    /// Candidates drawn for each case; none turns the choosing off.
    effort: usize,
    describer: Describer,
    tries: Vec<u32>,
    worth: Vec<u32>,
    /// The shallow candidates, and the deep ones.
    pools: [BinaryHeap<Box<Scored>>; 2],
    /// What a candidate must beat to join each pool.
    floors: [u64; 2],
    drawn: u64,
    chosen: u64,
}

impl Chooser {
    /// A chooser that has tried nothing yet.
    pub fn new(candidates: Candidates, effort: usize) -> Self {
        let (describer, pools, floors) = Default::default();
        let (tries, worth) = (vec![0; SITUATIONS], vec![NOVELTY; SITUATIONS]);
        Self { candidates, effort, describer, tries, worth, pools, floors, drawn: 0, chosen: 0 }
    }

    /// The next case, which is strict, with its situations.
    pub fn choose(&mut self) -> (LegalCase, Vec<Situation>) {
        self.chosen += 1;
        let deep = self.chosen.is_multiple_of(DEEP_EVERY);
        (0..self.effort).for_each(|_| self.admit(deep));
        let Scored { mut case, situations, .. } = self.best(deep);
        if self.chosen.is_multiple_of(DEEPER_EVERY) && oracle::nodes(&case.end(), 3) <= MAX_NODES {
            case.depth = 3;
        }
        for situation in &situations {
            let tries = &mut self.tries[situation.index()];
            *tries += 1;
            self.worth[situation.index()] = NOVELTY / (*tries + 1).saturating_pow(2);
        }
        if self.effort > 0 && !deep {
            self.candidates.remember(&case);
        }
        (case, situations)
    }

    fn admit(&mut self, deep: bool) {
        let case = LegalCase { depth: if deep { 2 } else { 1 }, ..self.candidates.draw() };
        let situations = self.describer.describe(&case);
        let score = score(&self.worth, situations);
        let (pool, floor) =
            (&mut self.pools[usize::from(deep)], &mut self.floors[usize::from(deep)]);
        if score < *floor && pool.len() >= WAITING {
            return;
        }
        self.drawn += 1;
        pool.push(Box::new(Scored {
            score,
            serial: self.drawn,
            case,
            situations: situations.to_vec(),
        }));
        if pool.len() == 2 * WAITING {
            let mut kept = std::mem::take(pool).into_vec();
            kept.iter_mut()
                .for_each(|entry| entry.score = self::score(&self.worth, &entry.situations));
            *floor = kept.select_nth_unstable_by(WAITING, |a, b| b.cmp(a)).1.score;
            kept.truncate(WAITING);
            *pool = kept.into();
        }
    }

    fn best(&mut self, deep: bool) -> Scored {
        loop {
            let pool = &mut self.pools[usize::from(deep)];
            let Some(mut top) = pool.pop() else {
                self.admit(deep);
                continue;
            };
            top.score = score(&self.worth, &top.situations);
            if pool.peek().is_some_and(|next| next.score > top.score + top.score / 8) {
                pool.push(top);
            } else if top.case.strict().is_ok()
                && (!deep || oracle::nodes(&top.case.end(), 2) <= MAX_NODES)
            {
                // Worth falls as the block goes on, and the floor must fall with it.
                let floor = &mut self.floors[usize::from(deep)];
                *floor = (*floor).min(top.score / 2);
                return *top;
            }
        }
    }
}

fn score(worth: &[u32], situations: &[Situation]) -> u64 {
    situations.iter().map(|situation| u64::from(worth[situation.index()])).sum()
}
