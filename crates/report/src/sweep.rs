//! What the sweep through positions has shown of one target's slider tables.

use raydiff_cases::legal::sweep::positions::SweepSize;
use raydiff_question::text::thousands;
use raydiff_run::{build::Build, position_sweep::Swept, state::Run};

/// One target's sweep in one campaign.
#[derive(Clone, Debug)]
pub struct ReportedSweep {
    /// As on the command line.
    pub target: String,
    /// The build that was swept, where that is known.
    pub build: Option<Build>,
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
        for (place, progress) in run.targets.iter().enumerate() {
            if progress.swept.right_positions() > 0 {
                all.push(Self {
                    target: run.identity.targets[place].clone(),
                    build: run.builds[place],
                    size: sweep.size,
                    swept: progress.swept,
                });
            }
        }
        all
    }

    /// What it has shown, in one line.
    pub fn claim(&self) -> String {
        let entries = thousands(self.size.entries);
        let positions = thousands(self.size.positions());
        let has_totals = self.swept.has_bare_totals;
        if self.swept.is_whole(self.size) {
            let how = if has_totals { ", by their totals" } else { "" };
            return format!("all {entries} entries, in {positions} positions{how}");
        }
        if has_totals {
            return format!("{} of {positions} positions", thousands(self.swept.right_positions()));
        }
        format!("{} of {entries} entries", thousands(self.swept.entries_shown(self.size)))
    }
}
