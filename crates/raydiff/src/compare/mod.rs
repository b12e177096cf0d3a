//! The third stage: what exactly is wrong with a wrong answer, and where it starts.

mod features;
mod localise;
mod probe;
mod symptom;

pub use features::{Feature, features};
pub use localise::localise;
pub use probe::Probe;
use serde::{Deserialize, Serialize};
pub use symptom::{Difference, Symptom, Way, lags, other_castling_notation, symptoms};

use crate::case::Case;

/// One symptom, on the simplest question found so far that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    /// The question. If it has moves, the FEN after them does not show the symptom.
    pub case: Case,
    /// What is wrong with its answer.
    pub symptom: Symptom,
}
