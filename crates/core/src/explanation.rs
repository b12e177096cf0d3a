//! A diagnosis with its reason, and the explanation of a failure.

use raydiff_board::{Board, Move, Square};

use crate::{
    diagnosis::Diagnosis,
    failure::{Failure, FindingKind, Reply},
    features::Feature,
    symptom::Way,
};

/// What is wrong, in words.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// Its name.
    pub diagnosis: Diagnosis,
    /// What the board shows.
    pub why: String,
    /// Where to look. It is the diagnosis's own hint, unless an experiment has narrowed it.
    pub look: &'static str,
    /// The wrong moves that were worked out for a target that gives only totals.
    pub inferred: Vec<(Way, Move)>,
}

impl Diagnosis {
    /// This diagnosis, for this reason.
    pub fn because(self, why: impl Into<String>) -> Explanation {
        Explanation { diagnosis: self, why: why.into(), look: self.look(), inferred: Vec::new() }
    }
}

/// Names a failure by the foremost feature that its shrunk case still has.
pub fn explain_failure(failure: &Failure, feature: Feature) -> Explanation {
    let diagnosis = match (failure.kind, feature) {
        (FindingKind::Timeout, _) => Diagnosis::Hang,
        (FindingKind::Garbled, _) => Diagnosis::Garbled,
        (_, Feature::EnPassant) => Diagnosis::CrashEnPassant,
        (_, Feature::Promotion) => Diagnosis::CrashPromotion,
        (_, Feature::Castling) => Diagnosis::CrashCastling,
        (_, Feature::Check) => Diagnosis::CrashCheck,
        (_, Feature::Other) if reports_bad_index(&failure.stderr) => Diagnosis::OutOfBounds,
        (_, Feature::Other) => Diagnosis::Crash,
    };
    failure.diagnosis.unwrap_or(diagnosis).because(format!("The target {}.", failure.what))
}

/// The explanation that the connection has given with its reply, if it has.
pub fn explanation_in<Answer>(reply: &Reply<Answer>) -> Option<Explanation> {
    let failure = reply.as_ref().err().filter(|failure| failure.is_explained)?;
    Some(explain_failure(failure, Feature::Other))
}

/// Whether a runtime or a sanitizer has complained of an index, in any language's words.
fn reports_bad_index(stderr: &str) -> bool {
    let words = stderr.to_lowercase().replace([' ', '_'], "");
    let signs = ["outofbounds", "outofrange", "indexerror", "buffer-overflow"];
    signs.iter().any(|sign| words.contains(sign))
}

/// "the rook on a5".
pub fn the_piece_on(board: &Board, square: Square) -> String {
    let name = board.role_at(square).map_or("piece", |role| role.name());
    format!("the {name} on {square}")
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|letter| letter.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}
