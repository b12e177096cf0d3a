//! Plans each case of a block (a run of cases that share a seed): its kind, its depth, its highest
//! cost and its number of candidates.

use raydiff_question::source::Block;

/// The pattern of kinds and depths repeats after this many cases.
pub(super) const CYCLE: usize = 256;
/// The number of cases in a run's opening phase. They are cheap, and have many candidates.
const OPENING: u64 = 256;
/// The first cases of a run have the most candidates, since most bugs show in them.
const START: u64 = 48;
/// Cases before this number are chosen only for the move rules, and most cost one move list.
const FIRST_CONFUSION: u64 = 28;
/// The cases before this one are all at depth 1.
const FIRST_DEEP_CASE: u64 = 36;
/// A run is expected to find even a rare bug within this many cases.
const SHORT_RUN: u64 = 2500;
/// One block in this many draws more candidates, so that a long run keeps finding rare
/// combinations.
const THOROUGH_EVERY: u64 = 32;

/// The settings that one block's cases depend on, besides the random seed.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The block's number, from 0.
    pub block: u64,
    /// Whether a target runs its own perft search. If not, no deep cases are drawn.
    pub is_searched: bool,
    /// Whether the cases are Chess960.
    pub chess960: bool,
    /// Whether there is any choosing among candidates.
    pub chooses: bool,
}

/// What a case is drawn for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Testing the move rules.
    Rules,
    /// A move that engines confuse with another.
    Confusion,
    /// As many moves or captures as a position can have.
    LongList,
}

/// What is wanted of one case.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub kind: Kind,
    pub depth: u32,
    /// Whether it is one of the cheap cases that open a run.
    pub is_opening: bool,
    /// The most move lists that it may cost a target.
    pub most_lists: u64,
    /// How many new candidates are drawn for the case. With 0, the first that fits is taken.
    pub candidates: usize,
}

impl Wanted {
    /// Returns the fixed cost of a case, in move lists. Deep cases are few, so a tree of two or
    /// three nodes must not be chosen just because it is cheap.
    pub fn cost_of_asking(self) -> u64 {
        if self.depth == 1 { 1 } else { self.most_lists }
    }
}

impl Pace {
    pub fn of<Q>(block: &Block<Q>) -> Self {
        let Block { number, is_searched, chess960, .. } = *block;
        Self { block: number, is_searched, chess960, chooses: true }
    }

    /// What is wanted of the case with this number in the block, from 1.
    pub fn wanted(self, number: u64) -> Wanted {
        let is_opening = self.block == 0 && number <= OPENING;
        let (kind, depth) = if is_opening { in_opening(number) } else { in_cycle(number) };
        let depth = if self.is_searched { depth } else { 1 };
        let most_lists = most_lists(depth, is_opening);
        let candidates = self.candidates(number, kind, depth);
        Wanted { kind, depth, is_opening, most_lists, candidates }
    }

    /// Later cases have few candidates, so that a fast engine is not kept waiting.
    fn candidates(self, number: u64, kind: Kind, depth: u32) -> usize {
        if !self.chooses || kind == Kind::LongList {
            return 0;
        }
        let at_depth_one: usize = match self.block {
            0 if number <= START => 512,
            0 if number <= OPENING => 96,
            0 if number <= SHORT_RUN => 20,
            0 if kind == Kind::Confusion => 12,
            0 => 3,
            block if block.is_multiple_of(THOROUGH_EVERY) => 20,
            _ => 2,
        };
        // A deep candidate takes longer to build and to describe.
        if depth == 1 { at_depth_one } else { at_depth_one.div_ceil(2) }
    }
}

/// The kind and the depth of a case that opens a run. The cheapest go first.
fn in_opening(number: u64) -> (Kind, u32) {
    match number {
        _ if number.is_multiple_of(128) => (Kind::Rules, 3),
        _ if number >= FIRST_DEEP_CASE && number.is_multiple_of(12) => (Kind::Rules, 2),
        _ if number >= FIRST_CONFUSION && number % 3 == 1 => (Kind::Confusion, 1),
        _ => (Kind::Rules, 1),
    }
}

/// Returns the kind and depth of a case after the opening. Deeper cases are rarer, since each ply
/// costs several times more.
fn in_cycle(number: u64) -> (Kind, u32) {
    match number % 16 {
        _ if number.is_multiple_of(256) => (Kind::Rules, 5),
        _ if number % 128 == 64 => (Kind::Rules, 4),
        _ if number % 128 == 34 => (Kind::LongList, 1),
        0 => (Kind::Rules, 3),
        8 => (Kind::Rules, 2),
        12 => (Kind::Confusion, 2),
        1 | 4 | 7 | 10 | 14 => (Kind::Confusion, 1),
        _ => (Kind::Rules, 1),
    }
}

fn most_lists(depth: u32, is_opening: bool) -> u64 {
    match depth {
        2 if is_opening => 12,
        3 if is_opening => 40,
        1 | 2 => 50,
        3 => 120,
        4 => 250,
        _ => 700,
    }
}
