//! Tells a fault in reading the question from a fault in the rules of chess.
//!
//! Each experiment brings the target to one position by two roads: from its FEN, by `moves`, or by
//! its own search. If it is wrong by one road and right by another, its rules are not to blame.

pub mod clocks;
mod cure;
mod fen_fields;
pub mod game_length;
mod line_length;
pub mod open_board;
pub mod played_moves;
mod rights;
#[cfg(test)]
mod tests;

use super::{case::LegalCase, diagnose::crowding::crowding};
use crate::{error::Halt, explanation::Explanation, question::Probe, symptom::Symptom};

/// The explanation of a shrunk case that the target gets wrong because it misreads it.
pub fn diagnose(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Option<Explanation>, Halt> {
    if let Some(explanation) = fen_fields::side_misread(probe, case)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = played_moves::none_is_played(probe, case)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = game_length::too_long(probe, case)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = line_length::too_long(probe, case)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = clocks::misread(probe, case)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = fen_fields::en_passant_misread(probe, case, symptom)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = rights::misread(probe, case, symptom)? {
        return Ok(Some(explanation));
    }
    if let Some(explanation) = played_moves::promotion_letter_ignored(probe, case)? {
        return Ok(Some(explanation));
    }
    // On a board that shrinking has left crowded, it is a full list that spoils the move.
    if (0..=case.moves.len()).any(|plies| crowding(&case.prefix(plies)).is_some()) {
        return Ok(None);
    }
    played_moves::first_move_misread(probe, case)
}
