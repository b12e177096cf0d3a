//! Tracks which situations (ways in which a rule applies) a run has tried, out of those reachable.

use super::{
    catalogue::{SITUATIONS, Situation},
    pairs::TriedPairs,
};

/// The situations that long runs reach: in standard chess, and after an empty line in Chess960.
/// To write the file again: `cargo run --release -p raydiff-cases --example reachable`.
const REACHABLE: &str = include_str!("reachable.txt");

/// How many situations one hexadecimal digit stores, one bit each.
const SITUATIONS_PER_DIGIT: usize = 4;

/// The situations that were tried, and the pairs of a rule and a fact of the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Hexadecimal digits, one per byte. The lowest bit of the first digit is situation 0.
    digits: Vec<u8>,
    /// The pairs that were tried. The methods here that count or write the set ignore them.
    pub pairs: TriedPairs,
}

/// How much of one family was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FamilyCoverage {
    /// The family's name.
    pub family: &'static str,
    /// Situations tried.
    pub tried: u64,
    /// Situations known to be reachable.
    pub known: u64,
    /// Those that were not tried.
    pub untried: Vec<Situation>,
}

impl Coverage {
    /// The situations that long runs reach.
    pub fn reachable(chess960: bool) -> Self {
        let (standard, shuffled) = REACHABLE.split_once("\n\n").unwrap_or_default();
        let lines = if chess960 { shuffled } else { standard };
        Self::from_hex(&lines.replace('\n', "")).unwrap_or_default()
    }

    /// Parses what [`to_hex`](Self::to_hex) wrote. Returns `None` for a character that is not
    /// hexadecimal.
    pub fn from_hex(text: &str) -> Option<Self> {
        let mut digits = Vec::with_capacity(text.len());
        for character in text.chars() {
            digits.push(character.to_digit(16)? as u8);
        }
        Some(Self { digits, pairs: TriedPairs::default() })
    }

    /// The set as it is stored: hexadecimal digits, four situations to each.
    pub fn to_hex(&self) -> String {
        self.digits.iter().filter_map(|&digit| char::from_digit(digit.into(), 16)).collect()
    }

    /// Adds situations.
    pub fn add(&mut self, situations: &[Situation]) {
        self.grow_to(SITUATIONS.div_ceil(SITUATIONS_PER_DIGIT));
        for &situation in situations {
            self.digits[digit_of(situation)] |= bit_of(situation);
        }
    }

    /// Adds another set.
    pub fn merge(&mut self, other: &Self) {
        self.pairs.merge(&other.pairs);
        self.grow_to(other.digits.len());
        for (ours, theirs) in self.digits.iter_mut().zip(&other.digits) {
            *ours |= theirs;
        }
    }

    /// Returns the number of situations in the set.
    pub fn count(&self) -> u64 {
        self.digits.iter().map(|digit| u64::from(digit.count_ones())).sum()
    }

    /// Returns how many of each family's known reachable situations were tried.
    pub fn by_family(&self, chess960: bool) -> Vec<FamilyCoverage> {
        // Whatever this run tried is reachable too.
        let mut known = Self::reachable(chess960);
        known.merge(self);

        let mut families = Vec::new();
        for situation in Situation::all().filter(|&situation| known.has(situation)) {
            let family = entry_for(&mut families, situation.family());
            family.known += 1;
            if self.has(situation) {
                family.tried += 1;
            } else {
                family.untried.push(situation);
            }
        }
        families
    }

    fn has(&self, situation: Situation) -> bool {
        self.digits.get(digit_of(situation)).is_some_and(|digit| digit & bit_of(situation) != 0)
    }

    fn grow_to(&mut self, digits: usize) {
        if self.digits.len() < digits {
            self.digits.resize(digits, 0);
        }
    }
}

fn digit_of(situation: Situation) -> usize {
    situation.index() / SITUATIONS_PER_DIGIT
}

fn bit_of(situation: Situation) -> u8 {
    1 << (situation.index() % SITUATIONS_PER_DIGIT)
}

/// This family's entry in the list. An empty one is added if there is none yet.
fn entry_for<'a>(
    families: &'a mut Vec<FamilyCoverage>,
    family: &'static str,
) -> &'a mut FamilyCoverage {
    let place = families.iter().position(|entry| entry.family == family).unwrap_or(families.len());
    if place == families.len() {
        families.push(FamilyCoverage { family, tried: 0, known: 0, untried: Vec::new() });
    }
    &mut families[place]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_stored_as_four_situations_to_a_digit() {
        let situations: Vec<Situation> = Situation::all().take(8).collect();
        let mut coverage = Coverage::default();
        coverage.add(&[situations[0], situations[5], situations[7]]);
        assert_eq!(coverage.count(), 3);
        assert!(coverage.to_hex().starts_with("1a00"));
        assert_eq!(Coverage::from_hex(&coverage.to_hex()), Some(coverage));
        assert_eq!(Coverage::from_hex("1g"), None);
    }

    #[test]
    fn a_family_lists_the_reachable_situations_that_were_not_tried() {
        for chess960 in [false, true] {
            let everything = Coverage::reachable(chess960);
            let families = Coverage::default().by_family(chess960);
            let untried: usize = families.iter().map(|family| family.untried.len()).sum();
            assert!(untried > 0);
            assert_eq!(untried as u64, everything.count());
            for family in everything.by_family(chess960) {
                assert_eq!(family.tried, family.known);
            }
        }
    }
}
