//! Steers a time budget away from a waived fault, toward cases that can still tell something.
//!
//! It learns the situations in which the target has only ever shown a waived fault, and skips most
//! cases that have one. A number of cases is never steered: each of them is asked.

use std::collections::HashMap;

use raydiff_question::situations::catalogue::Situation;

/// A situation is taken to bring the fault about once it has done so this often, and never not.
const TIMES_TO_BELIEVE: u32 = 8;
/// One in so many such cases is asked all the same: the belief may be wrong, or hide another bug.
const ASK_ONE_IN: u64 = 8;

#[derive(Clone, Copy)]
enum Record {
    /// The target has been right in this situation.
    Harmless,
    /// It has shown a waived fault every time, so many times.
    AlwaysWaived(u32),
}

/// What one worker has learnt of where one target shows a waived fault.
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
