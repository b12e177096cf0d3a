//! Whether the FEN's castling rights are read.

use raydiff_board::{Position, Role, Square};
use raydiff_cases::legal::case::LegalCase;
use raydiff_question::{
    diagnosis::Diagnosis,
    error::Halt,
    explanation::Explanation,
    geometry::{E_FILE, between},
    symptom::Symptom,
    traits::Probe,
};

use super::open_board::losing_all_but;
use crate::{
    edit::{Outcome, outcome},
    legal::boards::{sound, with_piece},
};

/// Blames the FEN reader, if the target gets this case's rights wrong on an open board, and correct
/// where it starts with all four and loses the others by moving its rooks.
pub fn misread(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Option<Explanation>, Halt> {
    let end = case.end();
    if end.chess960 {
        return Ok(None);
    }
    let played = losing_all_but(case.start.castling, end.turn);
    let start = Position { halfmove: 0, fullmove: 1, ..played.end() };
    let loaded = LegalCase::new(start, 1);
    let gives_only_totals = probe.answer(case)?.is_some_and(|got| got.rows.is_none());
    let is_misread = if gives_only_totals && case.start.castling.any() {
        // One right in place of another leaves the number of moves as it is. Shrinking has shown
        // that the case needs its right.
        !probe.is_right(&LegalCase { depth: 2, ..loaded })?
            && probe.is_right(&LegalCase { depth: 2, ..played })?
    } else {
        end.board.king(end.turn) == Some(Square::at(E_FILE, end.turn.rank(0)))
            && probe.symptoms(&loaded)?.contains(&symptom)
            && outcome(probe, &played, symptom)? == Outcome::Cured
    };
    if !is_misread {
        return Ok(None);
    }
    let fen = start.to_string();
    let field = fen.split(' ').nth(2).unwrap_or_default();
    Ok(Some(Diagnosis::RightsMisread.because(format!(
        "The target castles wrongly where the FEN's rights are `{field}`. It is correct \
         where it starts from `KQkq`, and comes to the same rights by moving its rooks."
    ))))
}

/// Blames the FEN reader, if in X-FEN a second rook stands between the king and the castling rook,
/// and the target is correct with a knight in its place.
pub fn inner_rook_taken(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
) -> Result<Option<Explanation>, Halt> {
    let start = case.start;
    if !start.chess960 || !probe.uses_x_fen() {
        return Ok(None);
    }
    for outer in start.castling {
        let Some(rook) = start.board.get(outer) else { continue };
        let Some(king) = start.board.king(rook.color) else { continue };
        let rooks = start.board.pieces(rook.color, Role::Rook);
        let Some(inner) = (between(king, outer) & rooks).first() else { continue };
        let Some(changed) = sound(with_piece(start, inner, Role::Knight.of(rook.color))) else {
            continue;
        };
        let Ok(changed) = LegalCase::checked(changed, case.moves.clone(), case.depth) else {
            continue;
        };
        if probe.is_right(&changed)? {
            return Ok(Some(Diagnosis::RightsMisread.because(format!(
                "In X-FEN, K and Q mean the outermost rook, which is on {outer}. The target is \
                 wrong with a second rook on {inner}, and correct with a knight there."
            ))));
        }
    }
    Ok(None)
}
