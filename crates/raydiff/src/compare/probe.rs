//! Follow-up questions to one target. They are cached, and never counted as cases.

use std::{collections::HashMap, time::Instant};

use raydiff_board::{Move, Slider};

use super::{Symptom, symptoms};
use crate::{
    answer::{Answer, Perft},
    case::{Case, LegalCase},
    oracle::Oracle,
    stop::Stop,
    target::{self, Halt, Haste, Target},
};

/// A target, and the judge of its answers.
pub struct Probe<'a> {
    target: &'a mut dyn Target,
    oracle: Oracle,
    stop: &'a Stop,
    /// After this, questions end with [`Halt::Stopped`].
    pub deadline: Option<Instant>,
    /// The sliders that the target may be asked about at the slider levels.
    pub pieces: &'a [Slider],
    haste: Haste,
    /// Whether each question goes to a fresh process.
    isolated: bool,
    cache: HashMap<Case, Answer>,
}

impl<'a> Probe<'a> {
    /// A probe that has asked nothing yet.
    pub fn new(target: &'a mut dyn Target, oracle: Oracle, stop: &'a Stop) -> Self {
        target.set_haste(Haste::Normal);
        Self {
            target,
            oracle,
            stop,
            deadline: None,
            pieces: &Slider::ALL,
            haste: Haste::Normal,
            isolated: false,
            cache: HashMap::new(),
        }
    }

    /// Takes an answer as given.
    pub fn assume(&mut self, case: Case, answer: Answer) {
        self.cache.insert(case, answer);
    }

    /// Forgets every answer, and goes on with a fresh process.
    pub fn start_over(&mut self) {
        self.cache.clear();
        self.target.restart();
    }

    /// Forgets every answer, and from now on lets none depend on an earlier question.
    pub fn isolate(&mut self) {
        self.cache.clear();
        self.isolated = true;
    }

    /// Sets how long the next answers may take.
    pub fn set_haste(&mut self, haste: Haste) {
        self.haste = haste;
        self.target.set_haste(haste);
    }

    /// The target's answer.
    pub fn ask(&mut self, case: &Case) -> Result<Answer, Halt> {
        if let Some(answer) = self.cache.get(case) {
            return Ok(answer.clone());
        }
        if self.stop.is_raised() || self.deadline.is_some_and(|end| Instant::now() > end) {
            return Err(Halt::Stopped);
        }
        if self.isolated {
            self.target.restart();
        }
        let answer = target::ask(self.target, case)?;
        self.assume(case.clone(), answer.clone());
        Ok(answer)
    }

    /// The target's perft result, unless it fails.
    pub fn perft(&mut self, case: &LegalCase) -> Result<Option<Perft>, Halt> {
        Ok(self.ask(&Case::Legal(case.clone()))?.perft().cloned())
    }

    /// The number of moves that the target finds after one more move, which may be illegal.
    pub fn total_after(&mut self, case: &LegalCase, mv: Move) -> Result<Option<u64>, Halt> {
        self.target.set_haste(Haste::Hurried);
        let perft = self.perft(&case.child(mv));
        self.target.set_haste(self.haste);
        Ok(perft?.map(|perft| perft.total))
    }

    /// What is wrong with the target's answer.
    pub fn symptoms(&mut self, case: &Case) -> Result<Vec<Symptom>, Halt> {
        Ok(symptoms(case, &self.ask(case)?, &self.oracle.answer(case)))
    }

    /// The same, at the `legal` level.
    pub fn legal(&mut self, case: &LegalCase) -> Result<Vec<Symptom>, Halt> {
        self.symptoms(&Case::Legal(case.clone()))
    }

    /// The right perft result.
    pub fn right(&self, case: &LegalCase) -> Perft {
        self.oracle.legal(case)
    }

    /// Whether the target can be taken to have played the move after this prefix of a case.
    pub fn follows(&mut self, case: &LegalCase, plies: usize) -> Result<bool, Halt> {
        let prefix = case.prefix(plies);
        Ok(self.perft(&prefix)?.is_some_and(|got| match got.rows {
            Some(_) => got.under(case.moves[plies]).is_some(),
            None => got.total >= self.right(&prefix).total,
        }))
    }

    /// Whether the counts of a deep case are wrong where the target is right about the parts.
    pub fn is_inconsistent(&mut self, case: &LegalCase) -> Result<bool, Halt> {
        let (Some(got), right) = (self.perft(case)?, self.right(case)) else { return Ok(false) };
        if got.agrees(&right) {
            return Ok(false);
        }
        let Some(listed) = self.perft(&case.prefix(case.moves.len()))? else { return Ok(false) };
        // Making an illegal move can spoil any state, and that is the fault of listing it.
        if listed.moves().any(|mv| right.under(mv).is_none()) {
            return Ok(false);
        }
        if got.rows.is_none() {
            for mv in right.moves() {
                if !self.legal(&case.child(mv))?.is_empty() {
                    return Ok(false);
                }
            }
            return Ok(listed.total == right.moves().count() as u64);
        }
        if !got.moves().eq(listed.moves()) {
            return Ok(true);
        }
        for mv in got.moves().filter(|&mv| got.under(mv) != right.under(mv)).take(4) {
            if self
                .perft(&case.child(mv))?
                .is_some_and(|alone| Some(alone.total) == right.under(mv))
            {
                return Ok(true);
            }
        }
        Ok(got.rows == right.rows)
    }
}
