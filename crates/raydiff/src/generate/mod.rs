//! The first stage: each level's numbered stream of cases, which no target can influence.

mod bytes;
mod candidates;
mod chooser;
mod dice;
mod families;
mod situations;
mod sketch;
mod sliders;
mod spool;

use std::ops::Range;

pub use bytes::decode;
use candidates::Candidates;
pub use candidates::{before_double_step, flipped};
use chooser::Chooser;
pub use dice::Dice;
use raydiff_board::Slider;
use serde::{Deserialize, Serialize};
use situations::Describer;
pub use situations::{Coverage, FamilyCoverage, Situation};
pub use sketch::settled;
use sliders::Sampler;
pub use sliders::Sweep;
pub use spool::Spool;

use crate::{
    Error,
    case::{AttacksCase, Case, LegalCase, Level, SlidesCase},
};

/// Goes up whenever a seed comes to mean other cases, or a signature or situation another number.
pub const STREAM_VERSION: u32 = 1;

/// How many of the user's cases each block takes to vary.
const EXAMPLES: usize = 64;

/// A case from the user.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Given {
    /// The question.
    pub case: Case,
    /// Its file and line.
    pub origin: String,
    /// The total that the file gives for it.
    pub claim: Option<u64>,
}

/// Cases in a row.
#[derive(Debug, Default)]
pub struct Batch {
    /// The number of the first, from 0.
    pub first: u64,
    /// The cases, if the level is `attacks`.
    pub attacks: Vec<AttacksCase>,
    /// The cases, if it is `slides`.
    pub slides: Vec<SlidesCase>,
    /// The cases, if it is `legal`.
    pub legal: Vec<LegalCase>,
    /// The situations of each legal case.
    pub situations: Vec<Vec<Situation>>,
    /// Each case again, if they are the user's.
    pub given: Vec<Given>,
}

/// The user's cases, then the sweep, then random cases.
pub struct Stream {
    /// Its level.
    pub level: Level,
    /// The user's cases.
    pub given: Spool<Given>,
    /// Whether random cases take the user's as a family to vary.
    pub vary_given: bool,
    /// Whether the slider levels sweep.
    pub sweep: bool,
    /// The most cases in all; without it, random ones never end.
    pub limit: Option<u64>,
    /// The seed.
    pub seed: u64,
    /// The sliders to ask about, at least one.
    pub pieces: Vec<Slider>,
    /// Whether random legal cases are Chess960.
    pub chess960: bool,
    /// Whether legal cases are chosen by situation. Only a benchmark turns it off.
    pub choose: bool,
}

enum Source {
    Given(Describer),
    Sweep(Sweep),
    Sampled(Sampler),
    Chosen(Box<Chooser>),
}

/// A place in one block of a stream.
pub struct Cursor {
    source: Source,
    /// The number of the next case that the source will give.
    at: u64,
    /// The cases still to hand out.
    pub span: Range<u64>,
}

impl Stream {
    /// Random cases without end.
    pub fn new(level: Level, seed: u64, pieces: &[Slider], chess960: bool) -> Self {
        let (given, pieces) = (Spool::default(), pieces.to_vec());
        Self {
            level,
            given,
            vary_given: false,
            sweep: false,
            limit: None,
            seed,
            pieces,
            chess960,
            choose: true,
        }
    }

    /// The number of cases that derive from one seeding, and that a shard takes at a time.
    pub fn block(&self) -> u64 {
        if self.level == Level::Legal { 5000 } else { 1 << 16 }
    }

    /// The number of cases before the random ones.
    pub fn fixed(&self) -> u64 {
        let swept = self.sweep && self.level != Level::Legal;
        self.given.count() + if swept { 2 * Sweep::occupancies(&self.pieces) } else { 0 }
    }

    /// The numbers of the given, the swept and the random cases. Each part starts a new block.
    pub fn parts(&self) -> [Range<u64>; 3] {
        let limit = self.limit.unwrap_or(u64::MAX);
        let [given, fixed] = [self.given.count(), self.fixed()].map(|end| end.min(limit));
        [0..given, given..fixed, fixed..limit]
    }

    /// A cursor over cases that all lie in one block.
    pub fn open(&self, span: Range<u64>) -> Result<Cursor, Error> {
        let [given, swept, random] = self.parts();
        if given.contains(&span.start) {
            return Ok(Cursor {
                source: Source::Given(Describer::default()),
                at: span.start,
                span,
            });
        }
        let in_sweep = swept.contains(&span.start);
        let start = if in_sweep { swept.start } else { random.start };
        let block = (span.start - start) / self.block();
        let mut dice = Dice::new(self.seed, 2 * self.level as u64 + u64::from(in_sweep), block);
        let wanted = if self.vary_given && !given.is_empty() { EXAMPLES } else { 0 };
        let examples = (0..wanted).map(|_| Ok(self.given.get(dice.word() % given.end)?.case));
        let examples = examples.collect::<Result<Vec<Case>, Error>>()?;
        let source = if in_sweep {
            Source::Sweep(Sweep::new(&self.pieces, block * self.block(), dice))
        } else if self.level == Level::Legal {
            let starts = examples.iter().filter_map(|case| Some(case.legal()?.start)).collect();
            let candidates = Candidates::new(dice, self.chess960, starts);
            Source::Chosen(Box::new(Chooser::new(
                candidates,
                if self.choose { effort(block) } else { 0 },
            )))
        } else {
            Source::Sampled(Sampler::new(
                dice,
                &self.pieces,
                examples.iter().map(Case::board).collect(),
            ))
        };
        Ok(Cursor { source, at: start + block * self.block(), span })
    }

    /// Replaces the batch with up to `count` of the cursor's next cases.
    pub fn draw(&self, cursor: &mut Cursor, count: u64, batch: &mut Batch) -> Result<(), Error> {
        // A resumed block is drawn again from its start.
        while cursor.at < cursor.span.start {
            self.fill(cursor, (cursor.span.start - cursor.at).min(4096), batch)?;
        }
        self.fill(cursor, count.min(cursor.span.end - cursor.at), batch)?;
        cursor.span.start = cursor.at;
        Ok(())
    }

    fn fill(&self, cursor: &mut Cursor, count: u64, batch: &mut Batch) -> Result<(), Error> {
        batch.restart(cursor.at);
        let times = 0..count as usize;
        match (&mut cursor.source, self.level) {
            (Source::Sweep(sweep), Level::Attacks) => {
                batch.attacks.extend(times.map(|_| sweep.attacks()))
            }
            (Source::Sweep(sweep), _) => batch.slides.extend(times.map(|_| sweep.slides())),
            (Source::Sampled(sampler), Level::Attacks) => {
                batch.attacks.extend(times.map(|_| sampler.attacks()))
            }
            (Source::Sampled(sampler), _) => batch.slides.extend(times.map(|_| sampler.slides())),
            (Source::Chosen(chooser), _) => {
                (batch.legal, batch.situations) = times.map(|_| chooser.choose()).unzip()
            }
            (Source::Given(describer), _) => {
                for number in cursor.at..cursor.at + count {
                    let given = self.given.get(number)?;
                    // A deep case may take minutes, so it ends its batch.
                    let deep = given.case.legal().is_some_and(|case| case.depth > 3);
                    batch.add(given, describer);
                    if deep {
                        break;
                    }
                }
            }
        }
        cursor.at += batch.count() as u64;
        Ok(())
    }
}

/// Candidates for each case. Most later blocks take few, so that a fast engine is not kept waiting.
fn effort(block: u64) -> usize {
    if block.is_multiple_of(32) {
        64
    } else if block < 4 {
        24
    } else {
        6
    }
}

impl Batch {
    /// How many cases it holds.
    pub fn count(&self) -> usize {
        self.attacks.len() + self.slides.len() + self.legal.len()
    }

    fn restart(&mut self, first: u64) {
        self.first = first;
        self.attacks.clear();
        self.slides.clear();
        self.legal.clear();
        self.situations.clear();
        self.given.clear();
    }

    fn add(&mut self, given: Given, describer: &mut Describer) {
        match &given.case {
            Case::Attacks(case) => self.attacks.push(*case),
            Case::Slides(case) => self.slides.push(*case),
            Case::Legal(case) => {
                self.situations.push(describer.describe(case).to_vec());
                self.legal.push(case.clone());
            }
        }
        self.given.push(given);
    }
}
