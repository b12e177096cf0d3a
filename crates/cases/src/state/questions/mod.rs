//! The questions that each have their own file. A file defines the request, the correct answer, how
//! a wrong answer is explained and shrunk, and how cases are drawn.
//!
//! A question with a request of its own implements [`Rules`], and has a row in `queries!` below.
//! Each file's `draw` has a row in `draw/by_question.rs`.

pub mod checks;
pub mod insufficient;
pub mod loads;
pub mod null;
pub mod parse;
pub mod promotion_letters;
pub mod pseudo;
pub mod san;

use raydiff_board::{Move, Position};
use raydiff_question::{
    explanation::Explanation,
    offers::{Offer, Offers},
    symptom::{Aspect, Symptom, Way, WrongValue},
    text::excerpt,
};

use super::{
    answer::StateAnswer,
    case::{Ask, StateCase},
    fair::may_be_over,
    line::Line,
};

macro_rules! queries {
    ($($offer:ident($rules:ty),)*) => {
        /// A question with a request of its own, and its arguments.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Query {
            $(#[doc = concat!("See [`", stringify!($rules), "`].")] $offer($rules),)*
        }

        impl Query {
            /// Returns the word that announces this feature and starts its request.
            pub fn offer(&self) -> Offer {
                match self { $(Self::$offer(_) => Offer::$offer,)* }
            }

            /// How it is asked and judged.
            pub fn rules(&self) -> &dyn Rules {
                match self { $(Self::$offer(rules) => rules,)* }
            }

            /// The query with this word and these arguments, or `None` if the word starts no query.
            pub fn read(offer: Offer, arguments: &[&str]) -> Option<Result<Self, String>> {
                match offer {
                    $(Offer::$offer => Some(<$rules>::read(arguments).map(Self::$offer)),)*
                    _ => None,
                }
            }
        }

        $(impl From<$rules> for Ask {
            fn from(rules: $rules) -> Self {
                Self::Query(Query::$offer(rules))
            }
        })*
    };
}

queries! {
    Pseudo(pseudo::Pseudo),
    Checks(checks::Checks),
    San(san::San),
    Parse(parse::Parse),
    Loads(loads::Loads),
}

/// How one question is asked and judged.
pub trait Rules {
    /// The question with these arguments. Only their spelling is checked.
    fn read(arguments: &[&str]) -> Result<Self, String>
    where
        Self: Sized;

    /// Returns the arguments in the form that [`read`](Self::read) parses.
    fn arguments(&self) -> Vec<String> {
        Vec::new()
    }

    /// What follows the word in its request.
    fn request(&self, line: &Line) -> String {
        match self.arguments().join(",") {
            arguments if arguments.is_empty() => line.to_string(),
            arguments => format!("{arguments} {line}"),
        }
    }

    /// What a target must offer, besides the question's own word.
    fn also_needs(&self) -> Offers {
        Offers::NONE
    }

    /// Parses a reply, or returns `None` if it is garbled. By default the words are moves.
    fn read_reply(&self, words: &[&str]) -> Option<StateAnswer> {
        let moves: Option<Vec<Move>> = words.iter().map(|word| word.parse().ok()).collect();
        moves.map(StateAnswer::moves)
    }

    /// Refuses arguments on which correct libraries differ in this position.
    fn check_arguments(&self, _position: &Position) -> Result<(), String> {
        Ok(())
    }

    /// Whether all correct libraries give the same answer at the end of this line, which they all
    /// accept.
    fn is_fair(&self, line: &Line) -> bool {
        !may_be_over(line) && self.check_arguments(&line.end()).is_ok()
    }

    /// The reference's answer.
    fn right(&self, position: &Position) -> StateAnswer;

    /// Each thing that is wrong in an answer.
    fn mistakes(&self, position: &Position, got: &StateAnswer) -> Vec<Mistake>;

    /// Returns cases with simpler arguments, the biggest change first. They need not be fair.
    fn simpler(&self, _line: &Line) -> Vec<StateCase> {
        Vec::new()
    }

    /// The same question with White and Black swapped.
    fn flipped(&self) -> Ask;
}

/// One thing that is wrong in an answer.
pub struct Mistake {
    /// What shrinking must keep.
    pub symptom: Symptom,
    /// The text that came back and the correct one, unless the mistake is a move in a list.
    pub value: Option<WrongValue>,
    /// Its diagnosis, and the rule that it breaks.
    pub explanation: Explanation,
    /// A number and a title for the cause, if one diagnosis covers several bugs. The number is
    /// stored in runs.
    pub cause: Option<(u8, String)>,
}

impl Mistake {
    /// A wrong move in a list.
    fn of_move(way: Way, mv: Move, explanation: Explanation) -> Self {
        Self { symptom: Symptom::Move(way, mv), value: None, explanation, cause: None }
    }

    /// Builds the mistake for a wrong text. `kind` separates mistakes with the same diagnosis, and
    /// is stored in runs.
    fn of_text(kind: u8, value: WrongValue, explanation: Explanation) -> Self {
        let symptom = Symptom::State(Aspect::Text(explanation.diagnosis, kind));
        Self { symptom, value: Some(value), explanation, cause: None }
    }

    /// Marks the mistake as a separate cause, with this number and title.
    fn with_cause(self, number: u8, title: String) -> Self {
        Self { cause: Some((number, title)), ..self }
    }
}

/// Refuses any argument, for a question that takes none.
fn no_arguments(arguments: &[&str]) -> Result<(), String> {
    match arguments.first() {
        Some(word) => {
            Err(format!("this question takes no argument, and has \"{}\"", excerpt(word)))
        }
        None => Ok(()),
    }
}

/// Each half of a list of two or more items.
fn halves<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    if items.len() < 2 {
        return Vec::new();
    }
    items.chunks(items.len().div_ceil(2)).map(<[T]>::to_vec).collect()
}
