//! A probe that asks only so many questions.

use std::collections::HashSet;

use raydiff_board::Slider;

use crate::{
    error::Halt,
    failure::Reply,
    offers::Offers,
    question::{Probe, Question},
};

/// Counts questions and not time, so that a result is the same on every machine.
pub struct BudgetedProbe<'a, Q: Question> {
    probe: &'a mut dyn Probe<Q>,
    budget: usize,
    asked: HashSet<Q>,
    is_spent: bool,
}

impl<'a, Q: Question> BudgetedProbe<'a, Q> {
    /// A probe that halts at the first question past `budget` different ones.
    pub fn new(probe: &'a mut dyn Probe<Q>, budget: usize) -> Self {
        Self { probe, budget, asked: HashSet::new(), is_spent: false }
    }

    /// The result of experiments, or `None` if it was the budget that halted them.
    pub fn unless_spent<T>(&self, result: Result<T, Halt>) -> Result<Option<T>, Halt> {
        match result {
            Err(Halt::Stopped) if self.is_spent => Ok(None),
            other => other.map(Some),
        }
    }

    fn spend(&mut self, case: &Q) -> Result<(), Halt> {
        if self.asked.len() >= self.budget && !self.asked.contains(case) {
            self.is_spent = true;
            return Err(Halt::Stopped);
        }
        self.asked.insert(case.clone());
        Ok(())
    }
}

impl<Q: Question> Probe<Q> for BudgetedProbe<'_, Q> {
    fn ask(&mut self, case: &Q) -> Result<Reply<Q::Answer>, Halt> {
        self.spend(case)?;
        self.probe.ask(case)
    }

    fn ask_briefly(&mut self, case: &Q) -> Result<Reply<Q::Answer>, Halt> {
        self.spend(case)?;
        self.probe.ask_briefly(case)
    }

    fn right(&self, case: &Q) -> Q::Answer {
        self.probe.right(case)
    }

    fn sliders(&self) -> &[Slider] {
        self.probe.sliders()
    }

    fn offers(&self) -> Offers {
        self.probe.offers()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        function_target::FunctionTarget,
        oracle::Oracle,
        probe::{CachedProbe, ProbeLimits},
        questions::legal::LegalCase,
    };

    #[test]
    fn a_question_counts_once_and_the_one_past_the_budget_is_not_asked() {
        let mut target = FunctionTarget::new(|case: &LegalCase| Ok(case.right(Oracle::Fast)));
        let mut cached = CachedProbe::new(&mut target, Oracle::Fast, ProbeLimits::default());
        let mut probe = BudgetedProbe::new(&mut cached, 2);
        assert_eq!(probe.unless_spent::<()>(Err(Halt::Stopped)), Err(Halt::Stopped));

        let answers = [1, 2, 1, 3].map(|depth| {
            let result = probe.is_right(&LegalCase::parse("startpos", false, depth).unwrap());
            probe.unless_spent(result).unwrap()
        });
        assert_eq!(answers, [Some(true), Some(true), Some(true), None]);
    }
}
