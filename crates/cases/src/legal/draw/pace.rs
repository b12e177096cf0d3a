//! How deep each case of a block is, what it may cost, and with how much care it is chosen.

/// The depths of the cases repeat after so many.
pub(super) const CYCLE: usize = 256;
/// So many cases open a run. They are cheap, and chosen with much care.
const OPENING: u64 = 256;
/// The first cases of a run are all at depth 1, where most bugs show, and get most care.
const SHALLOW_START: u64 = 40;
/// One block in so many is chosen with more care, so that a long run keeps finding rare pairs.
const THOROUGH_EVERY: u64 = 32;

/// What the cases of one block depend on, besides the dice.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The block's number, from 0.
    pub block: u64,
    /// Whether a target counts deep cases by a search of its own. If not, there are none.
    pub is_searched: bool,
    /// Whether there is any choosing among candidates.
    pub chooses: bool,
}

/// What is wanted of one case.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub depth: u32,
    /// The most move lists that it may cost a target.
    pub most_lists: u64,
    /// How many new candidates are drawn for it.
    pub candidates: usize,
}

impl Wanted {
    /// What asking at all is taken to cost, in move lists. A deep case uses up one of few turns, so
    /// a tree of two or three nodes must not seem a bargain.
    pub fn cost_of_asking(self) -> u64 {
        if self.depth == 1 { 2 } else { self.most_lists }
    }
}

impl Pace {
    /// What is wanted of the case with this number in the block, from 1.
    pub fn wanted(self, number: u64) -> Wanted {
        let depth = self.depth(number);
        let most_lists = most_lists(depth, self.is_opening(number));
        Wanted { depth, most_lists, candidates: self.candidates(number, depth) }
    }

    fn is_opening(self, number: u64) -> bool {
        self.block == 0 && number <= OPENING
    }

    /// One case in eight is deep. The deeper, the rarer, since each ply costs several times more.
    fn depth(self, number: u64) -> u32 {
        if !self.is_searched || (self.block == 0 && number <= SHALLOW_START) {
            return 1;
        }
        if self.is_opening(number) {
            return match number % 128 {
                0 => 3,
                place if place.is_multiple_of(14) => 2,
                _ => 1,
            };
        }
        match number {
            _ if number.is_multiple_of(256) => 5,
            _ if number % 128 == 64 => 4,
            _ if number.is_multiple_of(16) => 3,
            _ if number.is_multiple_of(8) => 2,
            _ => 1,
        }
    }

    /// Most later blocks draw few, so that a fast engine is not kept waiting.
    fn candidates(self, number: u64, depth: u32) -> usize {
        if !self.chooses {
            return 0;
        }
        let at_depth_one: usize = match self.block {
            0 if number <= SHALLOW_START => 1024,
            0 if number <= OPENING => 192,
            0 => 40,
            1 => 20,
            block if block.is_multiple_of(THOROUGH_EVERY) => 20,
            _ => 2,
        };
        // A deep candidate takes longer to build and to describe.
        if depth == 1 { at_depth_one } else { at_depth_one.div_ceil(2) }
    }
}

fn most_lists(depth: u32, is_opening: bool) -> u64 {
    match depth {
        2 if is_opening => 16,
        3 if is_opening => 40,
        1 | 2 => 50,
        3 => 120,
        4 => 250,
        _ => 700,
    }
}
