//! From what was observed to a verdict. One function, [`decide`], gives every verdict.

mod decide;
mod evidence;
#[cfg(test)]
mod tests;
mod thin;

pub use decide::{Judgement, Verdict, decide};
pub use evidence::{CampaignEvidence, DeadRun, Evidence, Sample, TargetEvidence};
pub use thin::{Shortfall, shortfall};
