//! Turns test results into a verdict. Every verdict comes from one function, [`decide`].

mod decide;
mod evidence;
#[cfg(test)]
mod tests;
mod thin;

pub use decide::{Judgement, Verdict, decide};
pub use evidence::{CampaignEvidence, DeadRun, Evidence, Sample, TargetEvidence};
pub use thin::{Shortfall, shortfall};
