//! A shrunk case whose parts are changed one at a time, and how the outcome of a change is read.

use raydiff_board::{Move, Position, Square};

use crate::{
    causes::needs::Conditions,
    error::Halt,
    fields::CaseFields,
    question::Probe,
    questions::legal::{
        boards::sound,
        case::LegalCase,
        stored::to_fields,
        wrong_move::{Outcome, WrongMove},
    },
    symptom::Way,
};

/// A case, and the move that may be wrong at its end if its symptom is one move.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub case: LegalCase,
    pub wrong: Option<WrongMove>,
}

/// What came of several changes of one kind.
#[derive(Default)]
pub(super) struct Results {
    /// Those about which the target is wholly right.
    pub right: Vec<Subject>,
    /// Those that show the same fault.
    pub wrong: Vec<Subject>,
}

impl Subject {
    /// The subject from another start, with every square of its moves sent through `map`. There is
    /// none unless the case is strict, and the wrong move is as legal or illegal as before.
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
            return Some(Self { case, wrong: None });
        };
        let wrong = WrongMove { position: case.end(), way: before.way, mv };
        if !wrong.is_judged_as(&before) {
            return None;
        }
        Some(Self { case, wrong: Some(wrong) })
    }

    /// Whether its wrong move is a legal one.
    pub fn is_about_legal_move(&self) -> bool {
        self.wrong.is_some_and(|wrong| wrong.way != Way::Extra)
    }

    /// Its case, as it is stored.
    pub fn contrast(&self) -> CaseFields {
        to_fields(&self.case)
    }
}

/// Asks about each changed subject. One that is wrong in another way is in neither list.
pub(super) fn try_each(
    probe: &mut dyn Probe<LegalCase>,
    changed: impl IntoIterator<Item = Subject>,
) -> Result<Results, Halt> {
    let mut results = Results::default();
    for subject in changed {
        if probe.is_right(&subject.case)? {
            results.right.push(subject);
            continue;
        }
        let is_same_fault = match subject.wrong {
            Some(wrong) => wrong.ask_by(probe, &subject.case)? == Outcome::Wrong,
            None => true,
        };
        if is_same_fault {
            results.wrong.push(subject);
        }
    }
    Ok(results)
}

/// Asks no further once a change keeps the fault, since that rules out a need.
pub(super) fn try_until_wrong(
    probe: &mut dyn Probe<LegalCase>,
    changed: impl IntoIterator<Item = Subject>,
) -> Result<Results, Halt> {
    let mut right = Vec::new();
    for subject in changed {
        let results = try_each(probe, [subject])?;
        if !results.wrong.is_empty() {
            return Ok(results);
        }
        right.extend(results.right);
    }
    Ok(Results { right, wrong: Vec::new() })
}

impl Results {
    /// Notes a need, if every change that told anything made the target right.
    pub fn note_need(&self, conditions: &mut Conditions, text: impl Into<String>) {
        if let Some(contrast) = self.right.first()
            && self.wrong.is_empty()
        {
            conditions.need(text, contrast.contrast());
        }
    }

    /// Notes that something makes no difference, if no change to it made the target right.
    pub fn note_any(&self, conditions: &mut Conditions, name: impl Into<String>) {
        if self.right.is_empty() && !self.wrong.is_empty() {
            conditions.any.push(name.into());
        }
    }
}
