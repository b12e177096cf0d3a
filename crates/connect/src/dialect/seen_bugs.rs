//! The bugs that were seen while connecting.
//!
//! Such a bug would make most answers wrong, and hide other bugs. So the dialect (how raydiff asks
//! this engine) works around it, and it is reported once, on the case where it was seen. A replay
//! connects again, so it fails for as long as the bug is there.

use raydiff_cases::{
    legal::LegalCase,
    registry::{Case, Registered},
};
use raydiff_question::failure::Failure;

/// Each bug, with the case that shows it.
#[derive(Clone, Debug, Default)]
pub struct SeenBugs(Vec<(LegalCase, Failure)>);

impl SeenBugs {
    /// Adds a bug, unless a bug with the same case or diagnosis is known.
    pub fn add(&mut self, case: LegalCase, failure: Failure) {
        let is_like = |(known_case, known): &(LegalCase, Failure)| {
            *known_case == case || known.diagnosis == failure.diagnosis
        };
        if !self.0.iter().any(is_like) {
            self.0.push((case, failure));
        }
    }

    /// Adds the bugs that were seen in another way of asking.
    pub fn add_all(&mut self, others: Self) {
        for (case, failure) in others.0 {
            self.add(case, failure);
        }
    }

    /// Returns what the engine did on this case, if it shows one of the bugs.
    pub fn failure_on(&self, case: &LegalCase) -> Option<Failure> {
        let (_, failure) = self.0.iter().find(|(known, _)| known == case)?;
        Some(Failure { is_tied_to_case: true, ..failure.clone() })
    }

    /// Returns the cases that show the bugs.
    pub fn cases(&self) -> Vec<Case> {
        self.0.iter().map(|(case, _)| case.clone().into_case()).collect()
    }
}
