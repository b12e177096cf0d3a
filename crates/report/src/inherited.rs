//! The wrong answers that the baseline gives too, as they are reported.

use raydiff_question::text::counted;
use raydiff_run::{state::Run, tally::inherited::InheritedReplies};

use super::style::Fact;

/// The inherited replies of one target that look alike.
#[derive(Clone, Debug)]
pub struct ReportedInherited {
    /// As on the command line.
    pub target: String,
    /// As on the command line.
    pub baseline: String,
    /// Their count, and the first of them.
    pub replies: InheritedReplies,
    /// The command that shrinks and explains them: the same run with no baseline.
    pub command: String,
}

impl ReportedInherited {
    /// All that a run has.
    pub fn all_of(run: &Run) -> Vec<Self> {
        let Some(baseline) = run.identity.baseline() else { return Vec::new() };
        let command = run.command_line();
        let mut all = Vec::new();
        for (key, replies) in &run.inherited.0 {
            all.push(Self {
                target: run.identity.targets[key.target].clone(),
                baseline: baseline.into(),
                replies: replies.clone(),
                command: command.clone(),
            });
        }
        all
    }
}

/// One line for all inherited answers, if there are any.
pub(super) fn inherited_fact(all: &[ReportedInherited]) -> Option<Fact> {
    let first = all.first()?;
    let count = all.iter().map(|inherited| inherited.replies.cases).sum();
    let text = format!(
        "{} that {} gives too; to explain: {}",
        counted(count, "wrong answer"),
        first.baseline,
        first.command
    );
    Some(Fact::new("inherited", text))
}
