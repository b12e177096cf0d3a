//! Decides whether a mismatch differs from the earlier mismatches, and so may have another cause.

use std::collections::HashSet;

use raydiff_board::{Piece, Square};
use raydiff_question::{
    features::Features,
    symptom::{Mismatch, Symptom},
    traits::Question,
};

/// A detail that separates mismatches of one signature (a coarse class of wrong answers). Each
/// detail has few values, so only a limited number of mismatches can be new.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    From(Square),
    To(Square),
    /// The length of the move, in files and ranks.
    Step(i8, i8),
    Mover(Option<Piece>),
    Victim(Option<Piece>),
    /// The features of the case, for a mismatch that has no wrong move or square.
    Case(Features),
}

/// The marks of the mismatches that were already examined.
#[derive(Default)]
pub struct SeenMarks(HashSet<Mark>);

impl SeenMarks {
    /// Returns whether the mismatch has a mark that no earlier mismatch had.
    pub fn is_novel<Q: Question>(&self, mismatch: &Mismatch<Q>) -> bool {
        marks(mismatch).iter().any(|mark| !self.0.contains(mark))
    }

    /// Records the marks of the mismatch as seen.
    pub fn add<Q: Question>(&mut self, mismatch: &Mismatch<Q>) {
        self.0.extend(marks(mismatch));
    }
}

fn marks<Q: Question>(mismatch: &Mismatch<Q>) -> Vec<Mark> {
    let outline = mismatch.case.outline();
    let (from, to) = match (mismatch.symptom, outline.slider()) {
        (Symptom::Move(_, mv), _) => (mv.from, mv.to),
        (Symptom::Square(_, to), Some((_, from))) => (from, to),
        _ => return vec![Mark::Case(mismatch.case.features())],
    };
    let (files, ranks) = from.delta(to);
    vec![
        Mark::From(from),
        Mark::To(to),
        Mark::Step(files, ranks),
        Mark::Mover(outline.board.get(from)),
        Mark::Victim(outline.board.get(to)),
    ]
}

#[cfg(test)]
mod tests {
    use raydiff_cases::legal::LegalCase;
    use raydiff_question::symptom::Way;

    use super::*;

    fn missing(fen: &str, mv: &str) -> Mismatch<LegalCase> {
        let symptom = Symptom::Move(Way::Missing, mv.parse().unwrap());
        Mismatch { case: LegalCase::parse(fen, false, 1).unwrap(), symptom }
    }

    #[test]
    fn the_same_move_among_other_bystanders_is_not_novel() {
        let mut seen = SeenMarks::default();
        seen.add(&missing("8/7k/8/8/8/8/7K/R7 w", "a1a8"));
        assert!(!seen.is_novel(&missing("8/6k1/5p2/8/8/8/7K/R7 w", "a1a8")));
        assert!(seen.is_novel(&missing("8/7k/8/8/8/8/7K/R7 w", "a1a4")));
        assert!(seen.is_novel(&missing("n7/7k/8/8/8/8/7K/R7 w", "a1a8")));
    }
}
