//! Collects one case's situations (ways in which a rule applies) and its pairs of a theme (a group
//! of situations) and a fact of the position.

use raydiff_question::situations::{
    catalogue::{SITUATIONS, Situation},
    facts::Facts,
    pairs::{Pairs, Theme},
};

/// The situations of one case and its themes, each once.
pub struct Seen {
    situations: Vec<Situation>,
    pairs: Vec<Pairs>,
    /// For each situation, the number of the last case that had it. This avoids clearing the table.
    last_case: Vec<u32>,
    /// The number of this case.
    case: u32,
    /// For each theme, its index in `pairs` when it was last seen.
    last_place: Vec<u16>,
}

impl Default for Seen {
    fn default() -> Self {
        Self {
            situations: Vec::new(),
            pairs: Vec::new(),
            last_case: vec![0; SITUATIONS],
            case: 0,
            last_place: vec![0; SITUATIONS],
        }
    }
}

impl Seen {
    /// Starts a new case, and forgets the previous case.
    pub(super) fn start_case(&mut self) {
        self.situations.clear();
        self.pairs.clear();
        self.case += 1;
    }

    /// Adds a situation, unless this case has it already.
    #[inline]
    pub(super) fn add(&mut self, situation: Situation) {
        let last_case = &mut self.last_case[situation.index()];
        if *last_case != self.case {
            *last_case = self.case;
            self.situations.push(situation);
        }
    }

    /// Pairs a theme with each of these facts.
    #[inline]
    pub(super) fn add_pairs(&mut self, theme: Theme, facts: Facts) {
        let place = &mut self.last_place[theme.index()];
        if let Some(pairs) = self.pairs.get_mut(usize::from(*place))
            && pairs.theme == theme
        {
            pairs.facts |= facts;
            return;
        }
        *place = self.pairs.len() as u16;
        self.pairs.push(Pairs { theme, facts });
    }

    /// The situations of this case, in the order in which they were noted.
    pub fn situations(&self) -> &[Situation] {
        &self.situations
    }

    /// Returns the themes of this case, each with its facts.
    pub fn pairs(&self) -> &[Pairs] {
        &self.pairs
    }
}
