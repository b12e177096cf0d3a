//! Streams: each level's numbered sequence of cases. A target's answers never change a stream.

use std::{any::Any, ops::Range};

use raydiff_board::{Color, Slider};
use raydiff_question::{
    dice::Dice,
    error::Error,
    offers::Offers,
    source::{Block, Drawn, Interleaved, Source},
    traits::{Draw, Question},
};

use crate::{
    connection::TestedTarget,
    legal::{
        LegalCase,
        sweep::positions::{RandomSliders, Sweep, SweepSize},
    },
    registry::{Case, Level, Registered},
    with_question,
};

/// Raise this whenever the same seed starts to give different cases.
pub const STREAM_VERSION: u32 = 5;

/// How many of the user's cases each block takes to vary.
const EXAMPLES: usize = 64;
/// How many cases are drawn at a time when a resumed block skips to where it stopped.
const CATCH_UP: u64 = 4096;
/// A case deeper than this may take minutes, so it ends its batch.
const QUICK_DEPTH: u32 = 3;

/// Gives a mixed block's Chess960 cases other random numbers than its standard cases.
const CHESS960_STREAM: u64 = 960;

/// A case from the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenCase {
    /// The question.
    pub case: Case,
    /// Its file and line.
    pub origin: String,
    /// The total that the file gives for it.
    pub claim: Option<u64>,
}

/// A game from the user. Each position in it is a case, which the target reaches by playing the
/// moves from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenGame {
    /// The start and all the moves.
    pub whole: LegalCase,
    /// The number of moves in the first case. Earlier positions are shared with another game.
    pub first_new: usize,
    /// Its file and line.
    pub origin: String,
}

impl GivenGame {
    /// How many moves each of its cases has.
    pub fn plies(&self) -> Range<usize> {
        self.first_new..self.whole.moves.len() + 1
    }

    /// Returns the case after the game's first `plies` moves.
    pub fn case(&self, plies: usize) -> GivenCase {
        let case = self.whole.prefix(plies);
        let origin = match case.moves.last() {
            Some(last) => {
                let before = case.after(plies - 1);
                let dots = if before.turn == Color::White { "." } else { "..." };
                format!("{}, after {}{dots} {last}", self.origin, before.fullmove)
            }
            None => self.origin.clone(),
        };
        GivenCase { case: Case::Legal(case), origin, claim: None }
    }
}

/// The user's cases of one level, wherever they are kept.
pub trait GivenCases: Send + Sync {
    /// Adds one.
    fn add(&mut self, given: GivenCase) -> Result<(), Error>;
    /// Adds each case of a game. A list that may be long should keep the moves only once.
    fn add_game(&mut self, game: GivenGame) -> Result<(), Error> {
        game.plies().try_for_each(|plies| self.add(game.case(plies)))
    }
    /// How many there are.
    fn count(&self) -> u64;
    /// The one with this number, which is below their count.
    fn get(&self, number: u64) -> Result<GivenCase, Error>;
}

impl GivenCases for Vec<GivenCase> {
    fn add(&mut self, given: GivenCase) -> Result<(), Error> {
        self.push(given);
        Ok(())
    }

    fn count(&self) -> u64 {
        self.len() as u64
    }

    fn get(&self, number: u64) -> Result<GivenCase, Error> {
        Ok(self[number as usize].clone())
    }
}

/// The settings that decide which cases are generated. They do not affect the user's own cases.
#[derive(Clone, Debug)]
pub struct Sampling {
    /// The seed.
    pub seed: u64,
    /// The sliders to ask about, at least one.
    pub sliders: Vec<Slider>,
    /// Whether random positions are Chess960.
    pub chess960: bool,
}

/// One level's cases: the user's, then the sweep (a fixed, systematic list), then random cases.
pub struct Stream {
    /// Its level.
    pub level: Level,
    /// Whether the stream tests slider attacks through `legal` cases, instead of its level's own
    /// cases.
    pub is_through_positions: bool,
    /// What its own cases depend on.
    pub sampling: Sampling,
    /// Whether a quarter of its random cases are Chess960, among those of standard chess.
    pub mixes_chess960: bool,
    /// What each target supports at the `state` level, so that no unanswerable case is drawn.
    pub offers: Vec<Offers>,
    /// The user's cases.
    pub given: Box<dyn GivenCases>,
    /// Whether random cases include variations of the user's.
    pub varies_given: bool,
    /// Whether it has the question's sweep.
    pub sweeps: bool,
    /// Whether one of its targets runs a search of its own.
    pub is_searched: bool,
    /// The limit on the total number of cases. With `None`, random cases never end.
    pub limit: Option<u64>,
    /// The most time that the workers together spend on it.
    pub max_seconds: Option<f64>,
}

/// A position within one block (a run of cases that share a seed) of a stream.
pub struct Cursor {
    /// The block's `Box<dyn Source<Q>>`, or nothing among the user's cases. Its type is hidden so
    /// that one schedule can hold the cursors of every level.
    source: Option<Box<dyn Any + Send>>,
    /// The number of the next case that the source will give.
    next: u64,
    /// The cases still to hand out.
    pub span: Range<u64>,
}

/// Consecutive cases, with their numbers in the stream.
pub struct NumberedCases<Q> {
    /// The number of the first, from 0.
    pub first: u64,
    /// The cases.
    pub drawn: Drawn<Q>,
    /// For the user's cases, each case with its origin. Empty for generated cases.
    pub given: Vec<GivenCase>,
}

impl Stream {
    /// Returns an endless stream of random cases.
    pub fn new(level: Level, sampling: Sampling) -> Self {
        let given = Box::new(Vec::new());
        Self {
            level,
            is_through_positions: false,
            sampling,
            mixes_chess960: false,
            offers: Vec::new(),
            given,
            varies_given: false,
            sweeps: false,
            is_searched: true,
            limit: None,
            max_seconds: None,
        }
    }

    /// The `attacks` level for targets that answer only about positions: the sweep, then random
    /// cases without end.
    pub fn through_positions(sampling: Sampling) -> Self {
        Self { is_through_positions: true, sweeps: true, ..Self::new(Level::Attacks, sampling) }
    }

    /// The level at which its cases are asked.
    pub fn asked_level(&self) -> Level {
        if self.is_through_positions { Level::Legal } else { self.level }
    }

    /// Whether this target is sent its cases.
    pub fn is_for(&self, target: &TestedTarget) -> bool {
        if self.is_through_positions {
            return target.shows_sliders_only_in_positions();
        }
        target.is_asked_at(self.level)
    }

    /// Returns the size of a block: the cases that share one random seed and go to one shard.
    pub fn block_size(&self) -> u64 {
        with_question!(self.asked_level(), Q => Q::BLOCK)
    }

    /// The number of cases before the random ones.
    pub fn fixed_cases(&self) -> u64 {
        if !self.sweeps {
            return self.given.count();
        }
        if self.is_through_positions {
            return SweepSize::of(&self.sampling.sliders).positions();
        }
        let swept = with_question!(self.level, Q => Q::sweep_length(&self.sampling.sliders));
        self.given.count() + swept
    }

    /// Returns the number ranges of the user's cases, the sweep and the random cases. Each starts a
    /// new block.
    pub fn parts(&self) -> [Range<u64>; 3] {
        let limit = self.limit.unwrap_or(u64::MAX);
        let given_end = self.given.count().min(limit);
        let sweep_end = self.fixed_cases().min(limit);
        [0..given_end, given_end..sweep_end, sweep_end..limit]
    }

    /// A cursor over cases that all lie in one block.
    pub fn open(&self, span: Range<u64>) -> Result<Cursor, Error> {
        if self.is_through_positions {
            return self.open_with(span, slider_positions);
        }
        with_question!(self.level, Q => self.open_with(span, own_cases::<Q>))
    }

    fn open_with<Q: Registered>(
        &self,
        span: Range<u64>,
        source_of: fn(Block<Q>, bool) -> Box<dyn Source<Q>>,
    ) -> Result<Cursor, Error> {
        let [given, swept, random] = self.parts();
        if given.contains(&span.start) {
            return Ok(Cursor { source: None, next: span.start, span });
        }
        let is_sweep = swept.contains(&span.start);
        let part_start = if is_sweep { swept.start } else { random.start };
        let number = (span.start - part_start) / Q::BLOCK;
        let mut dice = Dice::new(self.sampling.seed, 2 * Q::STREAM + u64::from(is_sweep), number);
        let examples = self.examples(&mut dice, given.end)?;
        let Sampling { sliders, chess960, .. } = &self.sampling;
        let block = Block {
            number,
            dice,
            sliders,
            chess960: *chess960,
            offers: &self.offers,
            is_searched: self.is_searched,
            examples,
        };
        let source = if self.mixes_chess960 && !is_sweep {
            let dice = Dice::new(block.dice.clone().word(), CHESS960_STREAM, 0);
            let of_chess960 = Block { dice, chess960: true, examples: Vec::new(), ..block.clone() };
            let standard = source_of(block, false);
            Box::new(Interleaved::new(standard, source_of(of_chess960, false), is_chess960_at))
        } else {
            source_of(block, is_sweep)
        };
        Ok(Cursor { source: Some(Box::new(source)), next: part_start + number * Q::BLOCK, span })
    }

    /// Some of the first `among` cases of the user, picked at random for a block to vary.
    fn examples<Q: Registered>(&self, dice: &mut Dice, among: u64) -> Result<Vec<Q>, Error> {
        let mut examples = Vec::new();
        if self.varies_given && among > 0 {
            for _ in 0..EXAMPLES {
                let given = self.given.get(dice.word() % among)?;
                examples.extend(Q::from_case(&given.case).cloned());
            }
        }
        Ok(examples)
    }

    /// Up to `count` of the cursor's next cases. `Q` must be the question that the stream asks.
    pub fn draw<Q: Registered>(
        &self,
        cursor: &mut Cursor,
        count: u64,
    ) -> Result<NumberedCases<Q>, Error> {
        let first = cursor.span.start;
        let count = count.min(cursor.span.end - first);
        let cases = match &mut cursor.source {
            None => self.given_cases(first..first + count)?,
            Some(source) => {
                let source: &mut Box<dyn Source<Q>> =
                    source.downcast_mut().expect("a stream is drawn as its own question");
                skip(source.as_mut(), first - cursor.next);
                let mut drawn = Drawn::default();
                source.draw(count as usize, &mut drawn);
                NumberedCases { first, drawn, given: Vec::new() }
            }
        };
        cursor.next = first + cases.drawn.cases.len() as u64;
        cursor.span.start = cursor.next;
        Ok(cases)
    }

    fn given_cases<Q: Registered>(&self, numbers: Range<u64>) -> Result<NumberedCases<Q>, Error> {
        let first = numbers.start;
        let mut cases = Vec::new();
        let mut all_given = Vec::new();
        for number in numbers {
            let given = self.given.get(number)?;
            let is_slow = given.case.outline().depth() > QUICK_DEPTH;
            cases.extend(Q::from_case(&given.case).cloned());
            all_given.push(given);
            if is_slow {
                break;
            }
        }
        let situations = Q::situations(&cases);
        Ok(NumberedCases {
            first,
            drawn: Drawn { cases, situations, pairs: Vec::new() },
            given: all_given,
        })
    }
}

/// Whether the case at this index of a mixed block is Chess960. Such cases come in groups, because
/// an engine must be told of each switch.
fn is_chess960_at(place: u64) -> bool {
    place % 256 >= 192
}

/// A block of a question's sweep, or of its random cases.
fn own_cases<Q: Question>(block: Block<Q>, is_sweep: bool) -> Box<dyn Source<Q>> {
    let source = if is_sweep { Q::sweep(block) } else { Some(Q::random(block)) };
    source.expect("a question whose sweep has cases can draw them")
}

/// A block of the sweep through positions, or of the random ones that follow it.
fn slider_positions(block: Block<LegalCase>, is_sweep: bool) -> Box<dyn Source<LegalCase>> {
    if !is_sweep {
        return Box::new(RandomSliders::new(block));
    }
    let first = block.number * LegalCase::BLOCK;
    Box::new(Sweep::new(block, first))
}

/// Draws cases and drops them: a resumed block is drawn again from its start.
fn skip<Q>(source: &mut dyn Source<Q>, mut count: u64) {
    while count > 0 {
        let now = count.min(CATCH_UP);
        source.draw(now as usize, &mut Drawn::default());
        count -= now;
    }
}
