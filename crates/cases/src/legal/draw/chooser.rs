//! Of many candidates, chooses the one least like the cases chosen before.
//!
//! Our time is cheaper than a slow target's, so each case that it gets should be worth asking.

use std::collections::BTreeMap;

use raydiff_question::source::{Drawn, Source};

use super::{
    candidates::Candidates,
    pace::{Pace, Wanted},
    pool::{Pool, Scored},
    worth::Worth,
};
use crate::legal::{case::LegalCase, describe::Describer};

/// The cases of one block.
pub(super) struct Chooser {
    candidates: Candidates,
    pace: Pace,
    describer: Describer,
    worth: Worth,
    /// The candidates that wait, by their depth.
    pools: BTreeMap<u32, Pool>,
    /// How many cases were chosen so far.
    chosen: u64,
}

impl Source<LegalCase> for Chooser {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<LegalCase>) {
        for _ in 0..count {
            let chosen = self.choose();
            drawn.cases.push(chosen.case);
            drawn.situations.push(chosen.situations);
            drawn.pairs.push(chosen.pairs);
        }
    }
}

impl Chooser {
    /// A chooser that has tried nothing yet.
    pub fn new(candidates: Candidates, pace: Pace) -> Self {
        Self {
            candidates,
            pace,
            describer: Describer::default(),
            worth: Worth::new(),
            pools: BTreeMap::new(),
            chosen: 0,
        }
    }

    /// The next case, which is strict.
    fn choose(&mut self) -> Scored {
        self.chosen += 1;
        let wanted = self.pace.wanted(self.chosen);
        for _ in 0..wanted.candidates {
            self.draw_candidate(wanted);
        }
        let best = self.take_best(wanted);
        self.worth.count_try(&best.situations, &best.pairs);
        if self.pace.chooses && wanted.depth == 1 {
            self.candidates.remember(&best.case);
        }
        best
    }

    /// Draws one candidate, and offers it to the pool of its depth unless it costs too much.
    fn draw_candidate(&mut self, wanted: Wanted) {
        let case = self.candidates.draw(wanted);
        let move_lists = case.move_lists();
        if move_lists > wanted.most_lists {
            return;
        }
        let seen = self.describer.describe(&case);
        let cost = move_lists + wanted.cost_of_asking();
        self.pools.entry(wanted.depth).or_default().offer(case, cost, seen, &self.worth);
    }

    /// Takes the best candidate that is fit to ask. More are drawn if the pool runs dry.
    fn take_best(&mut self, wanted: Wanted) -> Scored {
        loop {
            match self.pools.entry(wanted.depth).or_default().take_best(&self.worth) {
                Some(best) if best.case.strict().is_ok() => return best,
                Some(_) => {}
                None => self.draw_candidate(wanted),
            }
        }
    }
}
