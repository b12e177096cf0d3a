//! Whether a pass rests on too few cases to mean much.

use raydiff_cases::{registry::Level, with_question};
use raydiff_question::traits::Draw;

use super::evidence::Sample;

/// The level at which a target is furthest from having been asked enough.
#[derive(Clone, Debug, PartialEq)]
pub struct Shortfall {
    /// The level.
    pub level: Level,
    /// The cases that it got right there.
    pub cases: u64,
    /// The cases that would do.
    pub enough: u64,
    /// How many a run would have to ask for those, where some show a waived or fixed fault.
    pub cases_needed: u64,
    /// How long a run would have to be for those, at the pace so far. Unknown without any case.
    pub seconds_needed: Option<f64>,
}

impl Shortfall {
    /// The share of enough cases that is reached.
    pub fn fraction(&self) -> f64 {
        self.cases as f64 / self.enough as f64
    }
}

/// The largest shortfall, if there is one. The runs of a target's newest build add up, and those
/// of an earlier build count for nothing.
pub fn shortfall(samples: &[&Sample]) -> Option<Shortfall> {
    let mut shortfalls = Vec::new();
    for sample in samples {
        let of_target = samples.iter().filter(|other| other.target == sample.target);
        let newest = of_target.clone().max_by_key(|other| other.started)?;
        if sample.build != newest.build {
            continue;
        }
        let alike = of_target.filter(|it| it.build == sample.build && it.level == sample.level);
        let cases: u64 = alike.clone().map(|other| other.right_cases).sum();
        let asked: u64 = alike.clone().map(|other| other.asked_cases).sum();
        let seconds: f64 = alike.map(|other| other.seconds).sum();
        let enough = with_question!(sample.level, Q => Q::ENOUGH_CASES);
        if cases < enough {
            let seconds_needed = (cases > 0).then(|| seconds * enough as f64 / cases as f64);
            let cases_needed = cases_needed(enough, cases, asked);
            let level = sample.level;
            shortfalls.push(Shortfall { level, cases, enough, cases_needed, seconds_needed });
        }
    }
    shortfalls.into_iter().min_by(|a, b| a.fraction().total_cmp(&b.fraction()))
}

/// How many cases to ask for `enough` right ones. The share of wrong ones varies, so it is doubled.
fn cases_needed(enough: u64, right: u64, asked: u64) -> u64 {
    let wrong = asked - right;
    enough + 2 * (enough * wrong).div_ceil(right.max(1))
}
