//! A command that set out to test a target, and did not get as far as a run.

use raydiff_question::{error::Error, text::printable};

use super::{shard::Shard, state::Run};

/// It is stored before the target is started, and removed once a run has taken its place. One that
/// is left keeps `report` from repeating the pass of an older build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// As on the command line.
    pub target: String,
    /// Its part of the campaign.
    pub shard: Shard,
    /// Milliseconds from 1970 to its start.
    pub at: u64,
    /// Why the target could not be tested. There is none if the command was killed.
    pub error: Option<String>,
}

impl Attempt {
    /// The error that it adds to a report of these runs, unless it has no bearing on them.
    pub fn objection(&self, runs: &[&Run]) -> Option<Error> {
        let is_later = |run: &&&Run| run.started > self.at;
        let mut of_target = runs.iter().filter(|run| run.identity.targets.contains(&self.target));
        // A name that was mistyped once, or a way of asking that was given up, spoils no report.
        if of_target.clone().next().is_none() && runs.iter().any(|run| is_later(&run)) {
            return None;
        }
        // A later run of another shard of the campaign says nothing of this shard's machine.
        let is_other_shard = |run: &Run| run.shard.of == self.shard.of && run.shard != self.shard;
        if of_target.any(|run| is_later(&run) && !is_other_shard(run)) {
            return None;
        }
        let target = printable(&self.target);
        let shard =
            if self.shard.of > 1 { format!(" for shard {}", self.shard) } else { String::new() };
        let what = match &self.error {
            Some(error) => format!("failed: {error}"),
            None => "has asked no case: it was killed, or is still starting".into(),
        };
        Some(Error::CouldNotTest(format!("the newest attempt to test {target}{shard} {what}")))
    }
}
