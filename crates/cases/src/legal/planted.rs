//! For tests: cases from text, and the answers of targets with a planted bug.

use raydiff_board::Move;
use raydiff_mutants::Mutant;
use raydiff_question::symptom::{Symptom, Way};

use super::{case::LegalCase, perft::Perft};

/// Five white pieces with 81 moves.
pub const CROWDED: &str = "kb6/pp6/8/4Q3/6Q1/3Q4/5Q1K/8 w - - 0 1";

/// The case of depth 1 for "FEN" or "FEN moves ...".
pub fn case(text: &str) -> LegalCase {
    deep_case(text, 1)
}

/// The same at any depth.
pub fn deep_case(text: &str, depth: u32) -> LegalCase {
    LegalCase::parse(text, false, depth).unwrap()
}

/// A move as UCI writes it.
pub fn uci(text: &str) -> Move {
    text.parse().unwrap()
}

/// The symptom that this move is listed and illegal.
pub fn extra(text: &str) -> Symptom {
    Symptom::Move(Way::Extra, uci(text))
}

/// The symptom that this move is legal and not listed.
pub fn missing(text: &str) -> Symptom {
    Symptom::Move(Way::Missing, uci(text))
}

/// A mutant's answer, with a row for each move.
pub fn answer_of(mutant: Mutant, case: &LegalCase) -> Perft {
    Perft::divided(mutant.divide(&case.start, &case.moves, case.depth))
}
