//! Which build of a target a run has tested.

/// A digest of a program's files, which identifies one build of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Build(pub u64);
