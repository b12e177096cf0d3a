//! Tries several ways of asking an engine for perft in parallel. Each lane is a thread with its own
//! process.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    thread,
    time::Instant,
};

use raydiff_question::error::{Error, Halt};

use super::{
    trial::{Miss, Outcome, Spare, Trial},
    working::Working,
};
use crate::dialect::asking::Asking;

/// How many trials run at once. Each has a process, which may take much memory.
pub const LANES: usize = 4;

/// The results of a round of trials, in the order in which they were listed.
#[derive(Default)]
pub struct Outcomes {
    /// The best way of asking that works. The first wins a tie.
    pub best: Option<Working>,
    /// The ways of asking that do not work.
    pub misses: Vec<Miss>,
}

/// Ways of asking that differ only in their commands, to be tried on one engine.
pub struct Round<'a> {
    trial: Trial<'a>,
    askings: &'a [Asking],
    /// No trial starts after this time.
    deadline: Instant,
    /// The index of the next way to try.
    next: AtomicUsize,
    /// Whether a way has been found that is good enough.
    is_settled: AtomicBool,
}

/// The outcome of the way of asking at an index.
struct Numbered {
    index: usize,
    outcome: Outcome,
}

impl<'a> Round<'a> {
    /// Creates a round in which nothing has been tried.
    pub fn new(trial: Trial<'a>, askings: &'a [Asking], deadline: Instant) -> Self {
        Self {
            trial,
            askings,
            deadline,
            next: AtomicUsize::new(0),
            is_settled: AtomicBool::new(false),
        }
    }

    /// Tries each way of asking. The first lane reuses the `spare` process.
    pub fn run(&self, mut spare: Option<Spare>) -> Result<Outcomes, Halt> {
        let mut numbered = Vec::new();
        thread::scope(|scope| {
            let mut lanes = Vec::new();
            for _ in 0..LANES.min(self.askings.len()) {
                let spare = spare.take();
                let lane = thread::Builder::new().spawn_scoped(scope, || self.run_lane(spare));
                lanes.push(lane.map_err(no_thread)?);
            }
            for lane in lanes {
                numbered
                    .extend(lane.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok::<(), Halt>(())
        })?;
        numbered.sort_by_key(|it| it.index);

        let mut working = Vec::new();
        let mut misses = Vec::new();
        for Numbered { outcome, .. } in numbered {
            match outcome {
                Outcome::Works(works) => working.push(*works),
                Outcome::Fails(miss) => misses.push(*miss),
            }
        }
        Ok(Outcomes { best: best_of(working)?, misses })
    }

    fn run_lane(&self, mut spare: Option<Spare>) -> Result<Vec<Numbered>, Halt> {
        let mut outcomes = Vec::new();
        while !self.is_settled.load(Ordering::Relaxed) && Instant::now() < self.deadline {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(asking) = self.askings.get(index) else { break };
            let outcome = match self.trial.run(asking, &mut spare) {
                Ok(outcome) => outcome,
                // The engine did start earlier, so the other ways of asking may still work.
                Err(Halt::Error(_)) if self.askings.len() > 1 => continue,
                Err(halt) => return Err(halt),
            };
            if let Outcome::Works(working) = &outcome {
                self.trial.patience.is_hurried.store(true, Ordering::Relaxed);
                self.is_settled.fetch_or(working.merit.is_enough(), Ordering::Relaxed);
            }
            outcomes.push(Numbered { index, outcome });
        }
        Ok(outcomes)
    }
}

/// Returns the best way of asking; the first wins a tie. It inherits the bugs seen in the ways
/// listed before it. Later ways are ignored, since timing decides which of them were tried.
fn best_of(mut working: Vec<Working>) -> Result<Option<Working>, Halt> {
    let Some(place) = (0..working.len()).min_by_key(|&place| Reverse(working[place].merit)) else {
        return Ok(None);
    };
    let mut best = working.remove(place);
    for commoner in working.into_iter().take(place) {
        best.replace(commoner)?;
    }
    Ok(Some(best))
}

fn no_thread(cause: std::io::Error) -> Error {
    Error::CouldNotTest(format!("cannot start a thread: {cause}"))
}
