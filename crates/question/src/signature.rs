//! A cheap, deterministic guess at which wrong answers are alike.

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
    /// A mismatch that was examined, and is not the waived fault that its signature suggested.
    BehindWaiver = 9,
    /// A wrong answer at the `state` level.
    State = 16,
}

/// Mismatches of one signature are counted together, and only the first few are shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature(pub u32);

impl Signature {
    /// Every hang has this one, since each step of shrinking one costs a wait.
    pub const HANG: Self = Self::new(SignatureClass::Hang, [0; 3]);
    /// For mismatches that a question does not tell apart.
    pub const OTHER: Self = Self::new(SignatureClass::Other, [0; 3]);

    /// A class, and three numbers that tell its mismatches apart.
    pub const fn new(class: SignatureClass, details: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([class as u8, details[0], details[1], details[2]]))
    }

    /// The signature of a failure on a case with this foremost feature.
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

    /// The signature of a mismatch that was found behind a waiver, and has this diagnosis.
    pub fn behind_waiver(diagnosis: Diagnosis) -> Self {
        Self::new(SignatureClass::BehindWaiver, [diagnosis as u8, 0, 0])
    }

    /// How many of its cases are saved and shrunk. A second one may be another bug, or end smaller.
    pub fn cases_to_save(self) -> usize {
        if self == Self::HANG { 1 } else { 2 }
    }
}
