//! The subject: a shrunk case whose parts are changed one at a time.

use raydiff_board::{Move, Position, Square};
use raydiff_cases::legal::case::LegalCase;
use raydiff_question::symptom::{Symptom, Way};

use crate::{
    edit::{Edited, Shrunk, Variation},
    legal::{boards::sound, wrong_move::WrongMove},
};

/// A case, and the move that may be wrong at its end if its symptom is about one move.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub case: LegalCase,
    pub wrong: Option<WrongMove>,
    /// The symptom of the shrunk case.
    symptom: Symptom,
}

impl Subject {
    pub fn of(shrunk: &Shrunk<LegalCase>) -> Self {
        Self { case: shrunk.case.clone(), wrong: WrongMove::of(shrunk), symptom: shrunk.symptom }
    }

    /// Returns the subject from another start, with every square of its moves passed through `map`.
    /// Returns `None` unless the case is strict and the wrong move is as legal or illegal as
    /// before.
    pub fn mapped(&self, start: Position, map: impl Fn(Square) -> Square) -> Option<Self> {
        let moves = self.case.moves.iter().map(|mv| mv.map(&map)).collect();
        let mv = self.wrong.map(|wrong| wrong.mv.map(&map));
        self.rebuilt(start, moves, mv)
    }

    /// The subject from another start, with the same moves.
    pub fn from(&self, start: Position) -> Option<Self> {
        self.mapped(start, |square| square)
    }

    /// The subject with other moves, and another wrong move.
    pub fn rebuilt(&self, start: Position, moves: Vec<Move>, mv: Option<Move>) -> Option<Self> {
        let case = LegalCase::checked(sound(start)?, moves, self.case.depth).ok()?;
        let (Some(before), Some(mv)) = (self.wrong, mv) else {
            return Some(Self { case, wrong: None, symptom: self.symptom });
        };
        let wrong = WrongMove { position: case.end(), way: before.way, mv };
        wrong.is_judged_as(&before).then_some(Self {
            case,
            wrong: Some(wrong),
            symptom: self.symptom,
        })
    }

    /// Whether its wrong move is a legal one.
    pub fn is_about_legal_move(&self) -> bool {
        self.wrong.is_some_and(|wrong| wrong.way != Way::Extra)
    }

    /// Its case, with the symptom that the bug would have there.
    pub fn edited(self) -> Edited<LegalCase> {
        let of_move = self.wrong.map(|wrong| Symptom::Move(wrong.way, wrong.mv));
        Edited::new(self.case, of_move.unwrap_or(self.symptom))
    }
}

/// What the functions in this folder return.
pub(super) type Variations = Vec<Variation<LegalCase>>;

/// Builds a variation from a need (a condition that the bug may require) and the changed subjects
/// that test it.
pub(super) fn variation(
    need: impl Into<String>,
    changed: impl IntoIterator<Item = Subject>,
) -> Variation<LegalCase> {
    Variation::new(need, changed.into_iter().map(Subject::edited))
}
