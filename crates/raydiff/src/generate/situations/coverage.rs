//! Which situations a campaign has tried, and which it could have.

use serde::{Deserialize, Serialize};

use super::{SITUATIONS, Situation};

/// The situations that long runs reach, in standard chess and in Chess960. To write the file again:
/// `cargo run --release -p raydiff --example reachable`.
const REACHABLE: &str = include_str!("reachable.txt");

/// A set of situations. It is stored as hexadecimal digits, four situations to each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Coverage(Vec<u8>);

/// How much of one family was tried.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FamilyCoverage {
    /// The family's name.
    pub family: &'static str,
    /// Situations tried.
    pub tried: u64,
    /// Situations known to be reachable.
    pub known: u64,
    /// Those that were not tried.
    #[serde(skip)]
    pub untried: Vec<Situation>,
}

impl Coverage {
    /// Adds situations.
    pub fn add(&mut self, situations: &[Situation]) {
        self.0.resize(self.0.len().max(SITUATIONS.div_ceil(4)), 0);
        for situation in situations {
            self.0[situation.index() / 4] |= 1 << (situation.index() % 4);
        }
    }

    /// Adds another set.
    pub fn merge(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    fn has(&self, situation: Situation) -> bool {
        self.0
            .get(situation.index() / 4)
            .is_some_and(|digit| digit >> (situation.index() % 4) & 1 == 1)
    }

    /// How many it holds.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|digit| u64::from(digit.count_ones())).sum()
    }

    /// The situations that long runs reach.
    pub fn reachable(chess960: bool) -> Self {
        let block = REACHABLE.split("\n\n").nth(usize::from(chess960)).unwrap_or_default();
        Self::try_from(block.replace('\n', "")).unwrap_or_default()
    }

    /// Each family's share, against what is known to be reachable.
    pub fn by_family(&self, chess960: bool) -> Vec<FamilyCoverage> {
        let (reachable, mut families) = (Self::reachable(chess960), Vec::<FamilyCoverage>::new());
        for situation in Situation::all().filter(|&s| self.has(s) || reachable.has(s)) {
            let family = situation.family();
            if families.last().is_none_or(|last| last.family != family) {
                families.push(FamilyCoverage { family, tried: 0, known: 0, untried: Vec::new() });
            }
            if let Some(last) = families.last_mut() {
                last.known += 1;
                if self.has(situation) { last.tried += 1 } else { last.untried.push(situation) }
            }
        }
        families
    }
}

impl From<Coverage> for String {
    fn from(coverage: Coverage) -> Self {
        coverage.0.iter().filter_map(|&digit| char::from_digit(digit.into(), 16)).collect()
    }
}

impl TryFrom<String> for Coverage {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
        digits.collect::<Option<_>>().map(Self).ok_or("coverage must be hexadecimal")
    }
}
