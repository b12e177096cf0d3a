//! Makes a failing case simpler, step by step, while it shows the same symptom.

mod legal;
mod sliders;

use crate::{
    case::Case,
    compare::{Lead, Probe},
    target::Halt,
};

pub use sliders::shrink_board;

/// Shrinks until no single step helps. If it is halted, the lead holds the simplest case so far.
pub fn shrink(probe: &mut Probe, lead: &mut Lead) -> Result<(), Halt> {
    match lead.case {
        Case::Legal(_) => legal::shrink(probe, lead),
        _ => sliders::shrink(probe, lead),
    }
}
