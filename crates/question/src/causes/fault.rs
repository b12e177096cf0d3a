//! What experiments trace a wrong answer to.

use super::claim::Claim;
use crate::diagnosis::Diagnosis;

/// A part of a generator that an experiment has shown to be wrong. Findings that share one are one
/// cause. Its number is stored in runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault(pub u32);

impl Fault {
    /// The fault that this diagnosis names by itself.
    pub fn named(diagnosis: Diagnosis) -> Self {
        Self(diagnosis as u32)
    }

    /// A fault that one question tells apart, by its `STREAM` and two numbers of its own.
    pub fn of_question(stream: u64, class: u8, detail: u8) -> Self {
        // The top byte keeps these apart from the numbers of diagnoses.
        Self(u32::from_be_bytes([1, stream as u8, class, detail]))
    }
}

/// How far down a case was traced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Root {
    /// The faults that it shows. There is none where the experiments settled nothing.
    pub faults: Vec<Fault>,
    /// The cause in a few words, where the experiments say more than its diagnosis does.
    pub title: Option<String>,
    /// What the experiments showed, to follow the finding's `why`.
    pub observed: Option<String>,
    /// Where to look, in place of the diagnosis's own guess.
    pub look: Option<String>,
    /// The evidence for `observed`, until the finding takes it over.
    pub claim: Option<Claim>,
    /// Whether the case only echoes a fault that a plainer kind of case shows.
    pub is_echo: bool,
}

impl Root {
    /// A case that shows this fault, and of which there is no more to say.
    pub fn at(fault: Fault) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// A case whose diagnosis says all that is known.
    pub fn named(diagnosis: Diagnosis) -> Self {
        Self::at(Fault::named(diagnosis))
    }
}
