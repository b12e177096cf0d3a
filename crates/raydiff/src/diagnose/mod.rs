//! Names a shrunk fault from the evidence alone. A wrong explanation is worse than none.

mod blockers;
mod catalogue;
mod infer;
mod legal;
mod models;
mod rules;
mod signature;
mod sliders;
mod state;
mod suspects;

pub use catalogue::Diagnosis;
pub use legal::crowding;
use raydiff_board::{Board, Move, Square};
pub use rules::explain_illegal;
pub use signature::Signature;
pub use state::spoilt_by;

use crate::{
    answer::{Failure, Kind},
    case::Case,
    compare::{Feature, Lead, Probe, Symptom, Way},
    target::Halt,
};

/// What is wrong, in words.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// Its name.
    pub diagnosis: Diagnosis,
    /// What the board shows.
    pub why: String,
    /// The wrong moves of a target that gives only totals.
    pub inferred: Vec<(Way, Move)>,
}

impl Diagnosis {
    /// This diagnosis, for this reason.
    pub fn because(self, why: impl Into<String>) -> Explanation {
        Explanation { diagnosis: self, why: why.into(), inferred: Vec::new() }
    }

    /// Whether a crash, a hang or garbage can have this name.
    pub fn may_be_failure(self) -> bool {
        let listed_with_failures =
            (Self::OutOfBounds as u8..=Self::Flaky as u8).contains(&(self as u8));
        listed_with_failures || matches!(self, Self::MoveListOverflow | Self::ManyPieces)
    }
}

/// Explains a shrunk lead. It may ask the target about boards like it.
pub fn diagnose(probe: &mut Probe, lead: &Lead) -> Result<Explanation, Halt> {
    if let Some(failure) = probe.ask(&lead.case)?.failure() {
        return Ok(failed(&lead.case, failure));
    }
    match &lead.case {
        Case::Legal(case) => legal::diagnose(probe, case, lead.symptom),
        case => sliders::diagnose(probe, case, lead.symptom),
    }
}

/// What can be said of a lead that is not shrunk: only which rule an extra move breaks.
pub fn at_a_glance(lead: &Lead) -> Explanation {
    let unshrunk = "The run ended before this case was shrunk; replaying it finishes that.";
    match (lead.symptom, lead.case.legal()) {
        (Symptom::Move(Way::Extra, mv), Some(case)) if case.moves.is_empty() => {
            rules::extra(&case.start, mv)
        }
        (Symptom::NoMovesWhenDrawn, _) => Diagnosis::NoMovesWhenDrawn.because(unshrunk),
        (Symptom::Failure(Kind::Timeout), _) => Diagnosis::Hang.because(unshrunk),
        (Symptom::Failure(Kind::Garbled), _) => Diagnosis::Garbled.because(unshrunk),
        (Symptom::Failure(_), _) => Diagnosis::Crash.because(unshrunk),
        _ => Diagnosis::Unexplained.because(unshrunk),
    }
}

fn failed(case: &Case, failure: &Failure) -> Explanation {
    let why = format!("The target {}.", failure.what);
    let words = failure.stderr.to_lowercase().replace([' ', '_'], "");
    let out_of_bounds = ["outofbounds", "outofrange", "indexerror", "buffer-overflow"]
        .iter()
        .any(|sign| words.contains(sign));
    // To play a move, an engine lists those of the position before it.
    let crowded = case.legal().and_then(|case| {
        (0..=case.moves.len()).rev().find_map(|plies| crowding(&case.prefix(plies)))
    });
    let diagnosis = match (failure.kind, crowded, Feature::foremost(case)) {
        (Kind::Timeout, ..) => Diagnosis::Hang,
        (_, Some(crowded), _) => {
            return crowded.diagnosis.because(format!("{why} {}", crowded.why));
        }
        (Kind::Garbled, ..) => Diagnosis::Garbled,
        (.., Feature::EnPassant) => Diagnosis::CrashEnPassant,
        (.., Feature::Promotion) => Diagnosis::CrashPromotion,
        (.., Feature::Castling) => Diagnosis::CrashCastling,
        (.., Feature::Check) => Diagnosis::CrashCheck,
        _ if out_of_bounds => Diagnosis::OutOfBounds,
        _ => Diagnosis::Crash,
    };
    diagnosis.because(why)
}

/// "the rook on a5".
pub fn the(board: &Board, square: Square) -> String {
    format!("the {} on {square}", board.role_at(square).map_or("piece", |role| role.name()))
}

/// The text with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
