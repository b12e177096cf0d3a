//! The second stage: whatever answers cases.

mod builtin;
mod command;
mod dialect;
mod divide;
mod line;
mod linked;
mod lists;
mod panics;
mod patience;
mod pipe;
mod pipes;
mod process;
mod reply;
mod script;
mod spec;
mod uci;

pub use builtin::{Builtin, catalogue};
pub use linked::Linked;
pub use patience::Haste;
pub use process::kill_all;
pub use reply::read as read_engine_line;
pub use spec::{Options, open};

use raydiff_board::Bitboard;

use crate::{
    Error,
    answer::{Answer, Failure, MoveSet, Perft},
    case::{AttacksCase, Case, LegalCase, Level, SlidesCase},
    oracle::Oracle,
};

/// Why no more can be asked.
#[derive(Clone, Debug)]
pub enum Halt {
    /// The run is ending.
    Stopped,
    /// It cannot go on.
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Why a target gave fewer answers than it was asked for.
#[derive(Clone, Debug)]
pub enum Trouble {
    /// On the first case without an answer. The target can be asked again.
    Failed(Failure),
    /// Not the target's doing.
    Halt(Halt),
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Halt(error.into())
    }
}

/// What came of a batch.
pub type Asked = Result<(), Trouble>;

fn unanswered(level: Level) -> Asked {
    Err(Error::CouldNotTest(format!("the target does not answer the {level} level")).into())
}

/// One thread's line to a generator. Each method pushes its answers in order.
pub trait Target {
    /// Answers `attacks` cases.
    fn attacks(&mut self, _cases: &[AttacksCase], _out: &mut Vec<Bitboard>) -> Asked {
        unanswered(Level::Attacks)
    }

    /// Answers `slides` cases.
    fn slides(&mut self, _cases: &[SlidesCase], _out: &mut Vec<MoveSet>) -> Asked {
        unanswered(Level::Slides)
    }

    /// Answers `legal` cases.
    fn legal(&mut self, _cases: &[LegalCase], _out: &mut Vec<Perft>) -> Asked {
        unanswered(Level::Legal)
    }

    /// Makes the next question go to a fresh process.
    fn restart(&mut self) {}

    /// Sets how long an answer may take.
    fn set_haste(&mut self, _haste: Haste) {}

    /// The end of the conversation with its latest process.
    fn conversation(&self) -> String {
        String::new()
    }
}

/// How far a generator is trusted, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// naive, which the others are held against.
    Reference,
    /// Another real generator of ours. It is always held against naive.
    Ours,
    /// A mutant.
    Planted,
    /// A user's functions in this process.
    Linked,
    /// A user's program.
    Outside,
}

/// A generator under test: what it can do, and a way for each thread to reach it.
pub struct Subject {
    /// As on the command line.
    pub name: String,
    /// The levels that it answers.
    pub levels: Vec<Level>,
    /// Whether it plays Chess960. It is only asked where Chess960 is wanted.
    pub chess960: bool,
    /// How far it is trusted.
    pub standing: Standing,
    /// What the user should know about it.
    pub notes: Vec<String>,
    /// Makes a line to it. No process starts before the first question.
    pub connect: Box<dyn Fn() -> Box<dyn Target> + Send + Sync>,
}

/// A case of one level, so that batches need no enum.
pub trait Question: Clone {
    /// Its answer.
    type Reply;
    /// Asks a target.
    fn ask(target: &mut dyn Target, cases: &[Self], out: &mut Vec<Self::Reply>) -> Asked;
    /// The right answer.
    fn right(&self, oracle: Oracle) -> Self::Reply;
    /// Whether an answer is as good as the right one.
    fn agrees(got: &Self::Reply, right: &Self::Reply) -> bool;
    /// The case for the later stages.
    fn case(&self) -> Case;
    /// The answer for the later stages.
    fn answer(reply: &Self::Reply) -> Answer;
}

macro_rules! question {
    ($case:ident $variant:ident $method:ident -> $reply:ty, $agrees:path, $answer:expr) => {
        impl Question for $case {
            type Reply = $reply;
            fn ask(target: &mut dyn Target, cases: &[Self], out: &mut Vec<$reply>) -> Asked {
                target.$method(cases, out)
            }
            #[inline]
            fn right(&self, oracle: Oracle) -> $reply {
                oracle.$method(self)
            }
            #[inline]
            fn agrees(got: &$reply, right: &$reply) -> bool {
                $agrees(got, right)
            }
            fn case(&self) -> Case {
                Case::$variant(self.to_owned())
            }
            fn answer(reply: &$reply) -> Answer {
                $answer(reply.to_owned())
            }
        }
    };
}
question!(AttacksCase Attacks attacks -> Bitboard, PartialEq::eq, |set| Answer::Squares(MoveSet::of(set)));
question!(SlidesCase Slides slides -> MoveSet, PartialEq::eq, Answer::Squares);
question!(LegalCase Legal legal -> Perft, Perft::agrees, Answer::Perft);

/// Asks one question.
pub fn ask(target: &mut dyn Target, case: &Case) -> Result<Answer, Halt> {
    fn one<Q: Question>(target: &mut dyn Target, case: &Q) -> Result<Answer, Halt> {
        let mut out = Vec::new();
        match Q::ask(target, std::slice::from_ref(case), &mut out) {
            Ok(()) => Ok(Q::answer(&out[0])),
            Err(Trouble::Failed(failure)) => Ok(Answer::Failed(failure)),
            Err(Trouble::Halt(halt)) => Err(halt),
        }
    }
    match case {
        Case::Attacks(case) => one(target, case),
        Case::Slides(case) => one(target, case),
        Case::Legal(case) => one(target, case),
    }
}
