//! Whether a bug depends on the length of the `position` line, as with an input buffer that is too
//! short.

use raydiff_board::Bitboard;
use raydiff_cases::legal::case::LegalCase;
use raydiff_question::{
    diagnosis::Diagnosis, error::Halt, explanation::Explanation, traits::Probe,
};

use crate::legal::boards::with_piece_elsewhere;

/// No engine's buffer is too short for fewer characters than this: the start position has 56.
const LEAST_LENGTH: usize = 57;
/// How many shorter texts must be correct, and how many others wrong.
const BOARDS: usize = 4;
/// One shrinking step removes at most this many characters, so a line that much shorter must fit.
const SHRINK_STEP: usize = 2;

/// Blames the input buffer, if with one piece moved the length alone tells right from wrong.
pub fn too_long(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
) -> Result<Option<Explanation>, Halt> {
    let length = case.position_text().len();
    if length < LEAST_LENGTH {
        return Ok(None);
    }
    let shorter = rearranged(case, |other| other + SHRINK_STEP <= length);
    let as_long = rearranged(case, |other| other == length);
    if shorter.len() < BOARDS || as_long.len() < BOARDS {
        return Ok(None);
    }
    for (short, long) in shorter.iter().zip(&as_long) {
        if !probe.is_right(short)? || probe.is_right(long)? {
            return Ok(None);
        }
    }
    Ok(Some(Diagnosis::LineTooLong.because(format!(
        "This position takes {length} characters. With one piece moved, the target is wrong on \
         {BOARDS} boards that take as many, and correct on {BOARDS} that take fewer."
    ))))
}

/// A few cases whose text has a wanted length, each with another piece on a new square.
fn rearranged(case: &LegalCase, is_wanted: impl Fn(usize) -> bool) -> Vec<LegalCase> {
    let with_new_square = |from| {
        let starts = with_piece_elsewhere(case.start, from, Bitboard::EMPTY);
        let mut cases = starts
            .filter_map(|start| LegalCase::checked(start, case.moves.clone(), case.depth).ok());
        cases.find(|other| is_wanted(other.position_text().len()))
    };
    case.start.board.occupied().iter().filter_map(with_new_square).take(BOARDS).collect()
}
