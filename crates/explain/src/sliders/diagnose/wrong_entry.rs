//! An answer that was looked up under the wrong occupancy.

use raydiff_board::Square;
use raydiff_cases::sliders::case::SlidesCase;
use raydiff_question::{
    diagnosis::Diagnosis,
    explanation::Explanation,
    geometry::{between, rays},
};

use super::observation::{Observation, the_slider};

/// The explanation, if the answer is correct for some other occupancy: it stays on the rays, and
/// each of them runs unbroken from the piece.
pub fn explain_wrong_entry(case: &SlidesCase, seen: &Observation) -> Option<Explanation> {
    let listed = seen.got.squares;
    if (listed & !rays(seen.slider, seen.square)).any() {
        return None;
    }
    // The slider's own side is masked out after the lookup, so its squares are no gaps.
    let has_gap_before = |to: Square| (between(seen.square, to) & !listed & !seen.friends).any();
    if listed.iter().any(has_gap_before) {
        return None;
    }
    let why = format!(
        "The answer for {} would be correct with the blockers elsewhere.",
        the_slider(case)
    );
    Some(Diagnosis::WrongEntry.because(why))
}
