//! When a run with a time budget stops drawing cases, and when it stops shrinking them.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use raydiff_run::state::Budget;

/// Shrinking may run over a time budget by this share of it, within these seconds.
const OVERTIME_SHARE: f64 = 0.1;
const MIN_OVERTIME: f64 = 1.5;
const MAX_OVERTIME: f64 = 60.0;

pub struct Deadlines {
    /// When drawing ends. It is unset without a time budget, and while the run may yet be extended.
    drawing_ends: OnceLock<Instant>,
    /// The ends of the budget, and of the most that a thin pass may extend it to.
    budget_ends: Option<Instant>,
    extension_ends: Option<Instant>,
    overtime: Duration,
}

impl Deadlines {
    /// Starts the clock on what is left of a budget of which so many seconds are spent.
    pub fn new(budget: Budget, spent: f64) -> Self {
        let end_of = |seconds: f64| {
            let left = Duration::try_from_secs_f64((seconds - spent).max(0.0)).ok()?;
            Instant::now().checked_add(left)
        };
        let overtime = budget.seconds.unwrap_or(0.0) * OVERTIME_SHARE;
        let deadlines = Self {
            drawing_ends: OnceLock::new(),
            budget_ends: budget.seconds.and_then(end_of),
            extension_ends: budget.seconds_while_thin.and_then(end_of),
            overtime: Duration::from_secs_f64(overtime.clamp(MIN_OVERTIME, MAX_OVERTIME)),
        };
        if let (Some(end), None) = (deadlines.budget_ends, deadlines.extension_ends) {
            deadlines.drawing_ends.get_or_init(|| end);
        }
        deadlines
    }

    pub fn has_time_budget(&self) -> bool {
        self.budget_ends.is_some()
    }

    /// Whether the run is past its budget, and goes on because its pass is thin.
    pub fn is_extending(&self) -> bool {
        self.drawing_ends.get().is_none() && has_passed(self.budget_ends)
    }

    /// Ends an extension once the pass is no longer thin, or its own time is up.
    pub fn update(&self, is_thin_pass: bool) {
        if self.is_extending() && (!is_thin_pass || has_passed(self.extension_ends)) {
            self.drawing_ends.get_or_init(Instant::now);
        }
    }

    pub fn is_drawing_over(&self) -> bool {
        has_passed(self.drawing_ends.get().copied())
    }

    pub fn is_shrinking_over(&self) -> bool {
        has_passed(self.drawing_ends.get().and_then(|end| end.checked_add(self.overtime)))
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_is_extended_only_while_the_pass_is_thin_and_only_so_far() {
        let is_over = |seconds_while_thin, spent, is_thin_pass| {
            let budget = Budget { cases: None, seconds: Some(1000.0), seconds_while_thin };
            let deadlines = Deadlines::new(budget, spent);
            deadlines.update(is_thin_pass);
            deadlines.is_drawing_over()
        };
        assert!(!is_over(Some(6000.0), 0.0, false));
        assert!(!is_over(Some(6000.0), 1000.0, true));
        assert!(is_over(Some(6000.0), 1000.0, false));
        assert!(is_over(Some(6000.0), 6000.0, true));
        assert!(is_over(None, 1000.0, true));
    }
}
