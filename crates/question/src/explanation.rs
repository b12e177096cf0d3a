//! A diagnosis with its reason.

use raydiff_board::{Board, Move, Square};

use crate::{causes::claim::Claim, diagnosis::Diagnosis, failure::Reply, symptom::Way};

/// What is wrong, in words.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// Its name.
    pub diagnosis: Diagnosis,
    /// What the board shows.
    pub why: String,
    /// Where to look, if an experiment has told that part of the engine from the others.
    pub look: Option<&'static str>,
    /// The wrong moves that were worked out for a target that gives only totals.
    pub inferred: Vec<(Way, Move)>,
    /// The evidence for `why`.
    pub claim: Option<Claim>,
}

impl Diagnosis {
    /// This diagnosis, for this reason.
    pub fn because(self, why: impl Into<String>) -> Explanation {
        let look = Some(self.look());
        Explanation { diagnosis: self, why: why.into(), look, inferred: Vec::new(), claim: None }
    }
}

impl Explanation {
    /// For a wrong answer that no experiment explains.
    pub fn none_fits() -> Self {
        Diagnosis::Unexplained.because("The answer differs from the reference's.").without_hint()
    }

    /// The same, where it only describes the symptom. The bug may be in any layer below.
    pub fn without_hint(self) -> Self {
        Self { look: None, ..self }
    }
}

/// The explanation that the connection has given with its reply, if it has.
pub fn explanation_in<Answer>(reply: &Reply<Answer>) -> Option<Explanation> {
    let failure = reply.as_ref().err().filter(|failure| failure.is_explained)?;
    Some(failure.diagnosis?.because(format!("The target {}.", failure.what)))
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
