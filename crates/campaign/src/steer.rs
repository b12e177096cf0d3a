//! In a timed run, spends less time on a waived (ignored) bug and more on useful cases.
//!
//! Steering learns the situations (such as "en passant while pinned") in which the target has
//! always shown a waived bug, and skips most such cases. A run with a fixed number of cases skips
//! none.

use std::collections::HashMap;

use raydiff_question::situations::catalogue::Situation;

/// A situation counts as a trigger of the bug after this many hits with no exception.
const TIMES_TO_BELIEVE: u32 = 8;
/// One in this many such cases is still asked: the guess may be wrong, or hide another bug.
const ASK_ONE_IN: u64 = 8;

#[derive(Clone, Copy)]
enum Record {
    /// The target has answered correctly in this situation.
    Harmless,
    /// The target has shown a waived bug every time in this situation. Holds the count.
    AlwaysWaived(u32),
}

/// What one worker has learnt about the situations in which one target shows a waived bug.
#[derive(Default)]
pub struct Steering(HashMap<usize, Record>);

impl Steering {
    pub fn note_right(&mut self, situations: &[Situation]) {
        for situation in situations {
            self.0.insert(situation.index(), Record::Harmless);
        }
    }

    pub fn note_waived(&mut self, situations: &[Situation]) {
        for situation in situations {
            let record = self.0.entry(situation.index()).or_insert(Record::AlwaysWaived(0));
            if let Record::AlwaysWaived(times) = record {
                *times = times.saturating_add(1);
            }
        }
    }

    /// Whether to skip the case that has this number and these situations.
    pub fn should_skip(&self, number: u64, situations: &[Situation]) -> bool {
        let brings_fault = |situation: &Situation| {
            matches!(self.0.get(&situation.index()), Some(Record::AlwaysWaived(TIMES_TO_BELIEVE..)))
        };
        !number.is_multiple_of(ASK_ONE_IN) && situations.iter().any(brings_fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_situation_is_skipped_until_the_target_is_right_in_it() {
        let situations: Vec<Situation> = Situation::all().take(2).collect();
        let mut steering = Steering::default();
        steering.note_right(&situations[..1]);
        for _ in 0..TIMES_TO_BELIEVE {
            assert!(!steering.should_skip(1, &situations));
            steering.note_waived(&situations);
        }
        assert!(steering.should_skip(1, &situations));
        assert!(
            !steering.should_skip(1, &situations[..1]) && !steering.should_skip(8, &situations)
        );
        steering.note_right(&situations);
        assert!(!steering.should_skip(1, &situations));
    }
}
