//! What the sweep through positions has shown of one target's slider tables.

use super::style::Fact;
use crate::{
    questions::legal::sweep::positions::SweepSize,
    run::{position_sweep::Swept, state::Run},
    text::thousands,
};

/// The command that sweeps the tables of any target.
pub const SWEEP_COMMAND: &str = "`raydiff check --level attacks`";

/// One target's sweep in one campaign.
#[derive(Clone, Debug)]
pub struct ReportedSweep {
    /// As on the command line.
    pub target: String,
    /// How long the sweep is.
    pub size: SweepSize,
    /// What the target made of it.
    pub swept: Swept,
}

impl ReportedSweep {
    /// One for each target that got some position of the run's sweep right.
    pub fn all_of(run: &Run) -> Vec<Self> {
        let Some(sweep) = run.position_sweep else { return Vec::new() };
        let mut all = Vec::new();
        for (name, progress) in run.identity.targets.iter().zip(&run.targets) {
            if progress.swept.right_positions() > 0 {
                all.push(Self { target: name.clone(), size: sweep.size, swept: progress.swept });
            }
        }
        all
    }

    /// The lines of the text report.
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![Fact::new("swept", format!("{}: {}", self.target, self.claim()))];
        if !self.swept.is_whole(self.size) {
            facts.push(Fact::new(
                "",
                format!("a proof takes every position, which a whole {SWEEP_COMMAND} asks"),
            ));
            return facts;
        }
        if self.swept.has_bare_totals {
            let limit = "by totals, which catch any entry that is empty, one bit off, \
                         or the answer of another occupancy";
            facts.push(Fact::new("", limit));
        }
        let assumption = "its tables are taken to be indexed by the usual masks: \
                          pieces on the ends of the rays, and off them, are only sampled";
        facts.push(Fact::new("", assumption));
        facts
    }

    fn claim(&self) -> String {
        let entries = thousands(self.size.entries);
        let positions = thousands(self.size.positions());
        if self.swept.is_whole(self.size) {
            return format!("all {entries} slider table entries shown, in {positions} positions");
        }
        let right = thousands(self.swept.right_positions());
        let progress = format!("{right} of its {positions} positions asked and right");
        if self.swept.has_bare_totals {
            return format!("{progress}; totals show the table entries only when all are");
        }
        let shown = thousands(self.swept.entries_shown(self.size));
        format!("{progress}, which show the rays of {shown} of {entries} slider table entries")
    }
}
