//! A campaign in this process, which saves nothing.

use std::num::NonZero;

use raydiff_campaign::{Policy, Selection};
use raydiff_cases::registry::Level;
use raydiff_commands::{
    fuzz::{Fuzz, fuzz},
    request::Request,
};
use raydiff_connect::TargetSpec;
use raydiff_question::error::Halt;
use raydiff_report::outcome::Report;
use raydiff_run::state::Budget;

/// So many cases of one level.
#[derive(Clone, Copy)]
pub struct Campaign<'a> {
    /// Without one, the three generators.
    pub target: Option<&'a str>,
    pub level: Level,
    pub chess960: bool,
    pub seed: u64,
    pub cases: u64,
    /// 0 means one for each core.
    pub jobs: usize,
}

impl Campaign<'_> {
    /// Standard chess through the three generators, from seed 1, on one thread.
    pub fn new(level: Level, cases: u64) -> Self {
        Self { target: None, level, chess960: false, seed: 1, cases, jobs: 1 }
    }

    pub fn run(self) -> Report {
        self.try_run().unwrap_or_else(Report::from)
    }

    fn try_run(self) -> Result<Report, Halt> {
        let Self { target, level, chess960, seed, cases, jobs } = self;
        let mut request = Request {
            selection: Selection { levels: vec![level], chess960, ..Selection::default() },
            policy: Policy { jobs: NonZero::new(jobs), ..Policy::default() },
            ..Request::default()
        };
        request.targets.specs.extend(target.map(TargetSpec::parse).transpose()?);
        request.targets.options.chess960 = chess960;
        let budget = Some(Budget { cases: Some(cases), ..Budget::default() });
        fuzz(&request, &Fuzz { budget, seed: Some(seed), ..Fuzz::default() }, &mut |_| {})
    }
}
