//! Which build of a target a run has tested.

/// A fingerprint of a program's files, by which one build is told from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Build(pub u64);
