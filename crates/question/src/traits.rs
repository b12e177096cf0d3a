//! What every question must say about itself, and how it may ask a target for more.

use std::{fmt::Debug, hash::Hash};

use raydiff_board::{Board, Move, Position, Slider};
use raydiff_naive::Flaw;

use crate::{
    dice::Dice,
    error::Halt,
    explanation::Explanation,
    failure::{NoAnswer, Reply},
    features::Features,
    fields::{AnswerFields, CaseFields, FieldError, Outline},
    offers::Offers,
    oracle::Oracle,
    signature::Signature,
    situations::catalogue::Situation,
    source::{Block, Domain, Source},
    symptom::{Difference, Mismatch, Symptom},
};

/// Answers cases in order, by pushing each answer, until one fails.
pub type AnswerCases<'a, Q> =
    dyn FnMut(&[Q], &mut Vec<<Q as Judge>::Answer>) -> Result<(), NoAnswer> + 'a;

/// A kind of question. The type that implements it is one case of that question.
///
/// This trait says which targets a case is put to, and which follow-up questions it takes.
pub trait Question:
    Draw + Wire + Store + Clone + Debug + Eq + Hash + Send + Sync + 'static
{
    /// The level's name on the command line, in the line protocol and in stored files.
    const NAME: &'static str;
    /// Whether its cases are positions of a game, which may be standard chess or Chess960.
    const IS_ABOUT_GAMES: bool = false;
    /// What a pass at this level has tested, in two or three words.
    const SUBJECT: &'static str;
    /// What the level tests, for `--help`: one line of at most 64 characters.
    const DESCRIPTION: &'static str;

    /// What a target must offer to be asked this case, besides the level.
    fn offers_needed(&self) -> Offers {
        Offers::NONE
    }

    /// Why a right target need not accept this case of the user's, if it need not.
    fn flaw(&self) -> Option<Flaw> {
        raydiff_naive::harmless(&self.outline().start()?).err()
    }

    /// What the user should know of a target at this level. It is asked once in a run.
    fn introduce(_probe: &mut dyn Probe<Self>, _chess960: bool) -> Result<Introduction, Halt> {
        Ok(Introduction::default())
    }

    /// Follows a wrong reply back to the cases where it starts, so that echoes are not counted.
    /// Returns at least one mismatch if the reply is wrong.
    fn localise(&self, probe: &mut dyn Probe<Self>) -> Result<Vec<Mismatch<Self>>, Halt> {
        let symptoms = probe.symptoms(self)?;
        Ok(symptoms.into_iter().map(|symptom| Mismatch { case: self.clone(), symptom }).collect())
    }

    /// For a deep case that the build gets wrong otherwise than the baseline: the part of its tree
    /// where the build has a mistake of its own, if there is one.
    fn newly_wrong_part(
        &self,
        _build: &mut dyn Probe<Self>,
        _baseline: &mut dyn Probe<Self>,
    ) -> Result<Option<Self>, Halt> {
        Ok(Some(self.clone()))
    }
}

/// How the cases of a question are drawn, and how many it takes.
pub trait Draw: Sized {
    /// Tells its dice from those of other questions. It is part of what a seed means.
    const STREAM: u64;
    /// How many cases derive from one seeding. A shard takes so many at a time.
    const BLOCK: u64 = 5000;
    /// The most cases that a worker asks at once. Large cases want few, to keep memory steady.
    const MAX_BATCH: u64 = 64;
    /// A pass on fewer right answers than this is thin. `docs/figures.md` has the measurements.
    const ENOUGH_CASES: u64 = 2000;
    /// How many random cases `check` asks, where the user names no number.
    const GATE_CASES: u64 = 10_000;
    /// So many of its cases go before those of any other level, because they find the most.
    const FIRST_CASES: u64 = 0;

    /// The cases of one random block.
    fn random(block: Block<Self>) -> Box<dyn Source<Self>>;

    /// How many cases its exhaustive sweep has, if it has one.
    fn sweep_length(_sliders: &[Slider]) -> u64 {
        0
    }

    /// The cases of one block of its sweep.
    fn sweep(_block: Block<Self>) -> Option<Box<dyn Source<Self>>> {
        None
    }

    /// Its cases about a board of the user's. There is a position too, if the board is playable.
    fn about_board(_board: &Board, _position: Option<&Position>) -> Vec<Self> {
        Vec::new()
    }

    /// One case of the families that `random` draws from, for a coverage-guided fuzzer. The fuzzer
    /// does the choosing, so the case depends on no earlier one.
    fn draw_one(dice: &mut Dice, domain: &Domain) -> Self;

    /// The case that an artifact of format 1 stands for. That format is frozen, and no longer made.
    fn from_bytes(_bytes: &[u8]) -> Option<Self> {
        None
    }

    /// The rule situations of each of these cases, or nothing if it has no situations.
    fn situations(_cases: &[Self]) -> Vec<Vec<Situation>> {
        Vec::new()
    }
}

/// The correct answer to a case, and how another answer compares.
///
/// # Laws
///
/// - Both oracles give the same answer.
/// - An answer that does not agree has at least one symptom, and one that agrees has none.
pub trait Judge {
    /// What a target says about one case.
    type Answer: Clone + Debug + PartialEq;

    /// The right answer.
    fn right(&self, oracle: Oracle) -> Self::Answer;

    /// Whether an answer is as good as the right one.
    fn agrees(&self, got: &Self::Answer, right: &Self::Answer) -> bool {
        got == right
    }

    /// Why an answer shows nothing about the target, if it does not. Such an answer is not wrong,
    /// and its case counts as skipped.
    fn why_no_evidence(_answer: &Self::Answer) -> Option<&'static str> {
        None
    }

    /// The one number that a file may give for a whole answer.
    fn total(_answer: &Self::Answer) -> Option<u64> {
        None
    }

    /// Whether a target has given only that number.
    fn is_bare_total(_answer: &Self::Answer) -> bool {
        false
    }

    /// Each thing that is wrong with an answer that does not agree.
    fn symptoms(&self, got: &Self::Answer, right: &Self::Answer) -> Vec<Symptom>;

    /// What a report shows of a wrong answer.
    fn difference(&self, got: &Self::Answer, right: &Self::Answer) -> Difference;

    /// Sorts the symptoms of wrong answers into a few groups, without asking the target.
    fn signature(&self, _symptom: Symptom) -> Signature {
        Signature::OTHER
    }

    /// Coarse marks by which the cases that a target crashes or hangs on are told apart.
    fn features(&self) -> Features {
        Features::default()
    }

    /// Crashes on cases of different groups are counted and examined apart.
    fn failure_group(&self) -> u8 {
        0
    }

    /// The rule that a wrong answer breaks, where the rules alone tell. No target is asked.
    fn broken_rule(&self, _symptom: Symptom) -> Option<Explanation> {
        None
    }
}

/// A case's line in the line protocol.
pub trait Wire: Judge + Sized {
    /// The line that asks an adapter about this case, without its ending.
    fn request(&self) -> String;

    /// The answer that an adapter's line means, if it is one.
    fn read_reply(&self, line: &str) -> Option<Self::Answer>;

    /// Answers cases through `ask`, which can answer only what fits in one request each.
    fn answer_by_requests(
        cases: &[Self],
        answers: &mut Vec<Self::Answer>,
        ask: &mut AnswerCases<Self>,
    ) -> Result<(), NoAnswer> {
        ask(cases, answers)
    }
}

/// How a case is stored and shown. `from_fields` reads back what `to_fields` wrote.
pub trait Store: Judge + Sized {
    /// Its board, and what the target is given.
    fn outline(&self) -> Outline;

    /// Whether the target must play Chess960 to answer it.
    fn is_chess960(&self) -> bool {
        self.outline().start().is_some_and(|start| start.chess960)
    }

    /// The case in words.
    fn to_fields(&self) -> CaseFields;

    /// The case that these words mean.
    fn from_fields(fields: &CaseFields) -> Result<Self, FieldError>;

    /// An answer to it in words.
    fn answer_fields(&self, answer: &Self::Answer) -> AnswerFields;
}

/// What a few questions have shown of a target, before its first case.
#[derive(Debug, Default)]
pub struct Introduction {
    /// The conventions that it follows. Each ends a sentence that starts with the target's name.
    pub conventions: Vec<String>,
    /// What its answers leave untested, and why.
    pub gaps: Vec<String>,
}

/// Asks one target follow-up questions. They are never counted as cases.
pub trait Probe<Q: Question> {
    /// The target's reply. Asking the same case again costs nothing.
    fn ask(&mut self, case: &Q) -> Result<Reply<Q::Answer>, Halt>;

    /// Like `ask`, for a case that a right target may ignore: it is not waited for long.
    fn ask_briefly(&mut self, case: &Q) -> Result<Reply<Q::Answer>, Halt>;

    /// The right answer, by the oracle that the target is held against.
    fn right(&self, case: &Q) -> Q::Answer;

    /// The sliders that the target may be asked about at the slider levels.
    fn sliders(&self) -> &[Slider];

    /// What the target may be asked at the `state` level.
    fn offers(&self) -> Offers {
        Offers::NONE
    }

    /// The moves that the target lists at the `legal` level after these, if it lists any there.
    fn divide_moves(
        &mut self,
        _start: &Position,
        _moves: &[Move],
    ) -> Result<Option<Vec<Move>>, NoAnswer> {
        Ok(None)
    }

    /// Whether the target is given this very case. An engine that cannot play a case's moves gets
    /// the FEN after them, and its answer then says nothing about playing.
    fn is_sent_as_is(&self, _case: &Q) -> bool {
        true
    }

    /// Whether the target is sent the castling rights of Chess960 in X-FEN.
    fn uses_x_fen(&self) -> bool {
        false
    }

    /// The target's answer, unless it fails.
    fn answer(&mut self, case: &Q) -> Result<Option<Q::Answer>, Halt> {
        Ok(self.ask(case)?.ok())
    }

    /// What is wrong with the target's reply: nothing, if it is right.
    fn symptoms(&mut self, case: &Q) -> Result<Vec<Symptom>, Halt> {
        let got = match self.ask(case)? {
            Ok(answer) => answer,
            Err(failure) => return Ok(vec![Symptom::Failure(failure.kind)]),
        };
        let right = self.right(case);
        if case.agrees(&got, &right) {
            return Ok(Vec::new());
        }
        Ok(case.symptoms(&got, &right))
    }

    /// Whether the target's reply is right.
    fn is_right(&mut self, case: &Q) -> Result<bool, Halt> {
        let is_evidence = self.answer(case)?.is_none_or(|got| Q::why_no_evidence(&got).is_none());
        Ok(is_evidence && self.symptoms(case)?.is_empty())
    }
}
