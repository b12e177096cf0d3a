//! What a report says of a target at this level: its convention, and what it was not asked.

use super::{
    answer::StateAnswer,
    case::{Ask, StateCase},
    convention::Convention,
};
use crate::{
    error::Halt,
    offers::{Offer, Offers},
    question::Probe,
    symptom::FenField,
    text::listed,
};

/// Notes that each end a sentence that starts with the target's name.
pub fn introduce(probe: &mut dyn Probe<StateCase>, chess960: bool) -> Result<Vec<String>, Halt> {
    let mut notes = Vec::new();
    let offers = probe.offers();
    if offers.has(Offer::Fen) {
        let [line, _] = Convention::telling_lines(chess960);
        if let Some(StateAnswer::Fen(fen)) = probe.answer(&StateCase { line, ask: Ask::Fen })?
            && let Some(convention) = fen.convention
        {
            notes.push(format!(
                "writes an en passant square {}, and must keep to that",
                convention.words()
            ));
            if fen.field(FenField::Halfmove).is_none() {
                notes.push("leaves the clocks out of its FEN, so they were not tested".into());
            }
        }
    }
    let lacking = Offers::ALL.without(offers).without(Offer::Legal.into());
    if !lacking.is_empty() {
        notes
            .push(format!("does not offer, and so was not tested for: {}", listed(lacking.iter())));
    }
    Ok(notes)
}
