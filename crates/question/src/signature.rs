//! Signatures: cheap, deterministic keys that group wrong answers which probably share a bug.

use crate::{diagnosis::Diagnosis, failure::FindingKind, features::Feature};

/// The first byte of a signature. The numbers are stored in runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignatureClass {
    /// No answer in time.
    Hang = 0,
    /// A crash or garbage.
    Failure = 1,
    /// A wrong total.
    Total = 2,
    /// Counts that contradict each other.
    Inconsistent = 3,
    /// A move list that is wrong as a whole.
    WholeList = 4,
    /// A wrong move that shows only after moves were played.
    MoveAfterMoves = 5,
    /// A wrong move that the FEN alone shows.
    MoveFromFen = 6,
    /// A wrong square of a slider.
    Square = 7,
    /// Anything else.
    Other = 8,
    /// A mismatch whose signature suggested a waived (ignored) bug, but which turned out to be
    /// another bug.
    BehindWaiver = 9,
    /// A wrong answer at the `state` level.
    State = 16,
}

/// A key for grouping mismatches. Those with the same key are counted together, and only the first
/// few are shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature(pub u32);

impl Signature {
    /// The signature of every hang. Hangs share it because each shrink step costs a timeout.
    pub const HANG: Self = Self::new(SignatureClass::Hang, [0; 3]);
    /// For mismatches that a question does not tell apart.
    pub const OTHER: Self = Self::new(SignatureClass::Other, [0; 3]);

    /// A class, and three numbers that tell its mismatches apart.
    pub const fn new(class: SignatureClass, details: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([class as u8, details[0], details[1], details[2]]))
    }

    /// Returns the signature of a failure, given the most important feature of its case.
    pub fn of_failure(kind: FindingKind, feature: Feature) -> Self {
        if kind == FindingKind::Timeout {
            return Self::HANG;
        }
        Self::new(SignatureClass::Failure, [kind as u8, feature as u8, 0])
    }

    /// The same failure, counted apart from those of other groups. All hangs stay one group.
    pub fn in_group(self, group: u8) -> Self {
        if self == Self::HANG { self } else { Self(self.0 | u32::from(group)) }
    }

    /// Returns the signature of a mismatch that looked like a waived bug but has this diagnosis.
    pub fn behind_waiver(diagnosis: Diagnosis) -> Self {
        Self::new(SignatureClass::BehindWaiver, [diagnosis as u8, 0, 0])
    }

    /// How many cases of this signature are saved and shrunk. A second case may show another bug,
    /// or shrink further.
    pub fn cases_to_save(self) -> usize {
        if self == Self::HANG { 1 } else { 2 }
    }
}
