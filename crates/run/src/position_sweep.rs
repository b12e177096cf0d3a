//! How far the sweep of slider tables through positions has got, and what it has shown.

use raydiff_cases::legal::sweep::positions::{ENTRIES_IN_A_PAIR, SweepSize};

/// That a run asks the `attacks` level through positions, for the targets that do not answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionSweep {
    /// How long the sweep is.
    pub size: SweepSize,
    /// Whether the run has it by default, and not by `--level`. A share of it then makes no pass thin.
    pub is_extra: bool,
}

/// What one target made of the sweep's positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swept {
    /// The positions of the first pass that it got right.
    pub right_pairs: u64,
    /// Those of the second pass.
    pub right_singles: u64,
    /// The positions of the second pass that it got wrong, for any reason.
    pub wrong_singles: u64,
    /// Whether some answer was a total with no list of moves.
    pub has_bare_totals: bool,
}

impl Swept {
    /// Counts the reply to the case with this number. Those after the sweep count for nothing.
    pub fn count(&mut self, size: SweepSize, number: u64, is_right: bool) {
        if number < size.pairs() {
            self.right_pairs += u64::from(is_right);
        } else if number < size.positions() {
            self.right_singles += u64::from(is_right);
            self.wrong_singles += u64::from(!is_right);
        }
    }

    /// Adds what it made of other positions.
    pub fn add(&mut self, more: Self) {
        self.right_pairs += more.right_pairs;
        self.right_singles += more.right_singles;
        self.wrong_singles += more.wrong_singles;
        self.has_bare_totals |= more.has_bare_totals;
    }

    /// The positions that it got right.
    pub fn right_positions(self) -> u64 {
        self.right_pairs + self.right_singles
    }

    /// Whether it got every position right.
    pub fn is_whole(self, size: SweepSize) -> bool {
        self.right_positions() == size.positions()
    }

    /// At least so many entries were right on every square of their rays, and in no wrong answer.
    /// Totals show an entry only by both passes together, and which go together is not kept.
    pub fn entries_shown(self, size: SweepSize) -> u64 {
        if self.has_bare_totals && !self.is_whole(size) {
            return 0;
        }
        (ENTRIES_IN_A_PAIR * self.right_pairs).saturating_sub(self.wrong_singles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five pairs, and then ten singles.
    const SIZE: SweepSize = SweepSize { entries: 10 };

    fn shown(asked: u64, wrong: &[u64], has_bare_totals: bool) -> u64 {
        let mut swept = Swept { has_bare_totals, ..Swept::default() };
        for number in 0..asked {
            swept.count(SIZE, number, !wrong.contains(&number));
        }
        swept.entries_shown(SIZE)
    }

    #[test]
    fn an_entry_in_a_wrong_answer_is_not_shown() {
        assert_eq!(shown(20, &[17], false), 10);
        assert_eq!(shown(3, &[], false), 6);
        assert_eq!(shown(15, &[4], false), 8);
        assert_eq!(shown(15, &[5], false), 9);
    }

    #[test]
    fn totals_show_nothing_until_both_passes_are_right() {
        assert_eq!(shown(14, &[], true), 0);
        assert_eq!(shown(20, &[14], true), 0);
        assert_eq!(shown(15, &[], true), 10);
    }
}
