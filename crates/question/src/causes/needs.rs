//! What a bug cannot do without, found by changing one thing at a time.

use crate::fields::CaseFields;

/// One thing that a bug cannot do without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// A short sentence that is true of the case, such as "the attacker is a pawn".
    pub text: String,
    /// The case with that one thing changed. The target is correct about it.
    pub contrast: CaseFields,
}

/// A condition under which a bug shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// What goes wrong, and when.
    pub text: String,
    /// How many new boards that meet it were asked. The target was wrong on all of them.
    pub boards: usize,
}

/// What came of changing a case in every way that was tried.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// The most telling first.
    pub needs: Vec<Need>,
    /// What was changed and made no difference, as the end of "it also happens ...".
    pub any: Vec<String>,
    /// The condition under which new boards show the bug, if one was confirmed.
    pub trigger: Option<Trigger>,
}

impl Conditions {
    /// Adds a need.
    pub fn need(&mut self, text: impl Into<String>, contrast: CaseFields) {
        self.needs.push(Need { text: text.into(), contrast });
    }
}
