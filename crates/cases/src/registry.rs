//! The registry: every question, and the enums that stand for any one of them.
//!
//! To add a question, give it a `mod` line in `lib.rs`, a line in `register!` and an arm in `with_question!`
//! and in `with_case!`. The compiler then names whatever else it lacks.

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
        /// The name of a question.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Level {
            $($(#[$doc])* $level,)*
        }

        impl Level {
            /// From the simplest to the fullest.
            pub const ALL: &[Self] = &[$(Self::$level,)*];
            /// Their names, in the same order.
            pub const NAMES: &[&str] = &[$(<$question>::NAME,)*];
        }

        /// One case of any question.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Case {
            $($(#[$doc])* $level($question),)*
        }

        impl Case {
            /// Its level.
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
            /// Its level.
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
    /// What is perft, move by move?
    Legal(legal::LegalCase),
    /// What does a board say of itself?
    State(state::StateCase),
    /// Which move does an engine play?
    Play(play::PlayCase),
}

/// A question's place in the registry's enums. `register!` implements it.
pub trait Registered: Question {
    /// Its level.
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
    /// The batch, for a target that answers only the question `Q`.
    pub fn of<Q: Registered>(self) -> Result<Batch<'a, Q>, Error> {
        let level = self.level();
        let refusal = || format!("the target does not answer the {level} level");
        Q::from_any_batch(self).ok_or_else(|| Error::CouldNotTest(refusal()))
    }
}

impl Level {
    /// Its name on the command line, in the line protocol and in stored files.
    pub fn name(self) -> &'static str {
        with_question!(self, Q => Q::NAME)
    }

    /// What a pass at this level has tested, in two or three words.
    pub fn subject(self) -> &'static str {
        with_question!(self, Q => Q::SUBJECT)
    }

    /// What the level tests, in one line.
    pub fn description(self) -> &'static str {
        with_question!(self, Q => Q::DESCRIPTION)
    }

    /// Whether its cases are positions of a game, which may be standard chess or Chess960.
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
    /// The case that these words mean at this level.
    pub fn from_fields(level: Level, fields: &CaseFields) -> Result<Self, FieldError> {
        with_question!(level, Q => Q::from_fields(fields).map(Q::into_case))
    }

    /// One case within one of these domains, of which there must be some.
    pub fn draw_one(dice: &mut Dice, domains: &[(Level, Domain)]) -> Self {
        let (level, domain) = &domains[dice.below(domains.len())];
        with_question!(level, Q => Q::draw_one(dice, domain).into_case())
    }

    /// The case that an artifact of format 1 stands for at this level.
    pub fn from_bytes(level: Level, bytes: &[u8]) -> Option<Self> {
        with_question!(level, Q => Q::from_bytes(bytes).map(Q::into_case))
    }

    /// The case in words.
    pub fn fields(&self) -> CaseFields {
        with_case!(self, case => case.to_fields())
    }

    /// Its board, and what the target is given.
    pub fn outline(&self) -> Outline {
        with_case!(self, case => case.outline())
    }

    /// How many pieces the target is given.
    pub fn pieces(&self) -> u32 {
        self.outline().pieces()
    }

    /// Whether the target must play Chess960 to answer it.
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
