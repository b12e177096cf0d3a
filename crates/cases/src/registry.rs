//! The registry: every question (a kind of test case, one for each level), and the enums that stand
//! for any one of them.
//!
//! To add a question, give it a `mod` line in `lib.rs`, a line in `register!` and an arm in
//! `with_question!` and in `with_case!`. The compiler then names whatever else is missing.

use std::{fmt, str::FromStr};

use raydiff_question::{
    dice::Dice,
    error::Error,
    fields::{CaseFields, FieldError, Outline},
    source::Domain,
    text::listed,
    traits::{Draw, Question, Store},
};

use crate::{legal, play, sliders, state};

/// Evaluates `$body` with `$Q` naming the question of a level.
#[macro_export]
macro_rules! with_question {
    ($level:expr, $Q:ident => $body:expr) => {
        match $level {
            $crate::registry::Level::Attacks => {
                type $Q = $crate::sliders::AttacksCase;
                $body
            }
            $crate::registry::Level::Slides => {
                type $Q = $crate::sliders::SlidesCase;
                $body
            }
            $crate::registry::Level::Legal => {
                type $Q = $crate::legal::LegalCase;
                $body
            }
            $crate::registry::Level::State => {
                type $Q = $crate::state::StateCase;
                $body
            }
            $crate::registry::Level::Play => {
                type $Q = $crate::play::PlayCase;
                $body
            }
        }
    };
}

/// Evaluates `$body` with `$inner` bound to what a [`Case`] holds.
#[macro_export]
macro_rules! with_case {
    ($case:expr, $inner:ident => $body:expr) => {
        match $case {
            $crate::registry::Case::Attacks($inner) => $body,
            $crate::registry::Case::Slides($inner) => $body,
            $crate::registry::Case::Legal($inner) => $body,
            $crate::registry::Case::State($inner) => $body,
            $crate::registry::Case::Play($inner) => $body,
        }
    };
}

/// Declares [`Level`], [`Case`] and [`AnyBatch`], with one variant for each question.
macro_rules! register {
    ($($(#[$doc:meta])* $level:ident($question:ty),)*) => {
        /// A level of testing. Each level asks one kind of question.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Level {
            $($(#[$doc])* $level,)*
        }

        impl Level {
            /// All levels, from the simplest to the most complete.
            pub const ALL: &[Self] = &[$(Self::$level,)*];
            /// The names of the levels, in the order of `ALL`.
            pub const NAMES: &[&str] = &[$(<$question>::NAME,)*];
        }

        /// One case of any question.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Case {
            $($(#[$doc])* $level($question),)*
        }

        impl Case {
            /// Returns the case's level.
            pub fn level(&self) -> Level {
                match self {
                    $(Self::$level(_) => Level::$level,)*
                }
            }
        }

        /// A batch of any question.
        pub enum AnyBatch<'a> {
            $($(#[$doc])* $level(Batch<'a, $question>),)*
        }

        impl AnyBatch<'_> {
            /// Returns the batch's level.
            pub fn level(&self) -> Level {
                match self {
                    $(Self::$level(_) => Level::$level,)*
                }
            }
        }

        $(impl Registered for $question {
            const LEVEL: Level = Level::$level;

            fn into_case(self) -> Case {
                Case::$level(self)
            }

            fn from_case(case: &Case) -> Option<&Self> {
                let Case::$level(case) = case else { return None };
                Some(case)
            }

            fn into_any_batch(batch: Batch<'_, Self>) -> AnyBatch<'_> {
                AnyBatch::$level(batch)
            }

            fn from_any_batch(batch: AnyBatch<'_>) -> Option<Batch<'_, Self>> {
                let AnyBatch::$level(batch) = batch else { return None };
                Some(batch)
            }
        })*
    };
}

register! {
    /// What does a slider attack?
    Attacks(sliders::AttacksCase),
    /// Where may a slider move, checks ignored?
    Slides(sliders::SlidesCase),
    /// What is the perft divide?
    Legal(legal::LegalCase),
    /// What state does a board report, such as its FEN and hash?
    State(state::StateCase),
    /// Which move does an engine play?
    Play(play::PlayCase),
}

/// Links a question's type to its variants in the registry's enums. `register!` implements this
/// trait.
pub trait Registered: Question {
    /// The question's level.
    const LEVEL: Level;
    /// Wraps a case.
    fn into_case(self) -> Case;
    /// Unwraps a case, if it is of this question.
    fn from_case(case: &Case) -> Option<&Self>;
    /// Wraps a batch.
    fn into_any_batch(batch: Batch<'_, Self>) -> AnyBatch<'_>;
    /// Unwraps a batch, if it is of this question.
    fn from_any_batch(batch: AnyBatch<'_>) -> Option<Batch<'_, Self>>;
}

/// Cases for a target, and the list to which it adds their answers in order.
pub struct Batch<'a, Q: Question> {
    /// What is asked.
    pub cases: &'a [Q],
    /// What has been answered.
    pub answers: &'a mut Vec<Q::Answer>,
}

impl<'a> AnyBatch<'a> {
    /// Unwraps the batch for a target that answers only the question `Q`. Any other question is an
    /// error.
    pub fn of<Q: Registered>(self) -> Result<Batch<'a, Q>, Error> {
        let level = self.level();
        let refusal = || format!("the target does not answer the {level} level");
        Q::from_any_batch(self).ok_or_else(|| Error::CouldNotTest(refusal()))
    }
}

impl Level {
    /// Returns the level's name on the command line, in the line protocol and in stored files.
    pub fn name(self) -> &'static str {
        with_question!(self, Q => Q::NAME)
    }

    /// Returns what a pass at this level has tested, in two or three words.
    pub fn subject(self) -> &'static str {
        with_question!(self, Q => Q::SUBJECT)
    }

    /// Returns what the level tests, in one line.
    pub fn description(self) -> &'static str {
        with_question!(self, Q => Q::DESCRIPTION)
    }

    /// Returns whether the level's cases are positions of a game, which may be standard chess or
    /// Chess960.
    pub fn is_about_games(self) -> bool {
        with_question!(self, Q => Q::IS_ABOUT_GAMES)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.iter().copied().find(|level| level.name() == text);
        named.ok_or_else(|| format!("the levels are {}", listed(Self::NAMES)))
    }
}

impl Case {
    /// Parses a case of this level from its text fields.
    pub fn from_fields(level: Level, fields: &CaseFields) -> Result<Self, FieldError> {
        with_question!(level, Q => Q::from_fields(fields).map(Q::into_case))
    }

    /// Generates one random case within one of these domains. `domains` must not be empty.
    pub fn draw_one(dice: &mut Dice, domains: &[(Level, Domain)]) -> Self {
        let (level, domain) = &domains[dice.below(domains.len())];
        with_question!(level, Q => Q::draw_one(dice, domain).into_case())
    }

    /// Decodes a fuzzer's artifact of format 1 as a case of this level.
    pub fn from_bytes(level: Level, bytes: &[u8]) -> Option<Self> {
        with_question!(level, Q => Q::from_bytes(bytes).map(Q::into_case))
    }

    /// Returns the case as text fields.
    pub fn fields(&self) -> CaseFields {
        with_case!(self, case => case.to_fields())
    }

    /// Returns the case's board, and what the target is given.
    pub fn outline(&self) -> Outline {
        with_case!(self, case => case.outline())
    }

    /// Returns how many pieces the target is given.
    pub fn pieces(&self) -> u32 {
        self.outline().pieces()
    }

    /// Returns whether the target must play Chess960 to answer the case.
    pub fn is_chess960(&self) -> bool {
        with_case!(self, case => case.is_chess960())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_questions_share_a_name_or_a_stream() {
        let names: HashSet<_> = Level::NAMES.iter().collect();
        let streams: HashSet<_> =
            Level::ALL.iter().map(|level| with_question!(level, Q => Q::STREAM)).collect();
        assert_eq!((names.len(), streams.len()), (Level::ALL.len(), Level::ALL.len()));
    }
}
