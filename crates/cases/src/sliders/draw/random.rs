//! An endless supply of random boards for a slider, from empty to full.

use raydiff_board::{Bitboard, Slider, Square};
use raydiff_question::{
    dice::Dice,
    geometry::rays,
    source::{Drawn, Source},
};

use super::pieces::with_random_pieces;
use crate::sliders::case::{AttacksCase, SlidesCase};

/// So many boards in a row share a slider, a square and a pattern, as in an engine's own loops.
const SERIES_LENGTH: u64 = 32;

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);
const NO_SQUARES: u64 = 0;
const ALL_SQUARES: u64 = !0;

// Values of `Pattern::excused`, named for how many squares they flip.
const ONE_IN_16: [u64; 3] = [NO_SQUARES, NO_SQUARES, NO_SQUARES];
const ONE_IN_8: [u64; 3] = [NO_SQUARES, NO_SQUARES, ALL_SQUARES];
const ONE_IN_4: [u64; 3] = [NO_SQUARES, ALL_SQUARES, ALL_SQUARES];
const ONE_IN_2: [u64; 3] = [ALL_SQUARES, ALL_SQUARES, ALL_SQUARES];

/// A kind of random occupancy: `base`, with each square flipped that wins four coin tosses.
#[derive(Clone, Copy)]
struct Pattern {
    base: u64,
    /// The squares that may be flipped.
    within: u64,
    /// For each toss after the first, the squares that need not win it.
    excused: [u64; 3],
}

impl Pattern {
    /// Pieces anywhere on an empty board.
    fn scattered(excused: [u64; 3]) -> Self {
        Self { base: NO_SQUARES, within: ALL_SQUARES, excused }
    }

    /// A piece on half of these squares, and on one in 16 of the others.
    fn crowded_on(squares: u64) -> Self {
        Self::scattered([squares; 3])
    }

    /// A pattern for a slider with these rays. One in four varies an example, if there are any.
    fn choose(dice: &mut Dice, on_rays: u64, examples: &[Bitboard]) -> Self {
        match dice.below(16) {
            12.. if !examples.is_empty() => {
                Self { base: dice.pick(examples).0, within: ALL_SQUARES, excused: ONE_IN_16 }
            }
            // Empty, or nearly.
            0 => Self { base: NO_SQUARES, within: on_rays & dice.word(), excused: ONE_IN_16 },
            1 | 2 | 12 => Self::scattered(ONE_IN_16),
            3 | 4 | 13 => Self::scattered(ONE_IN_8),
            5 | 14 => Self::scattered(ONE_IN_4),
            6 | 15 => Self::scattered(ONE_IN_2),
            // Full, or nearly.
            7 => Self { base: ALL_SQUARES, within: dice.word(), excused: ONE_IN_4 },
            8 => Self::crowded_on(on_rays),
            9 => Self::crowded_on(!on_rays),
            10 => Self::crowded_on(Bitboard::EDGES.0),
            // Nothing off the rays.
            _ => Self { base: NO_SQUARES, within: on_rays, excused: ONE_IN_4 },
        }
    }

    /// One occupancy of this pattern.
    #[inline(always)]
    fn draw(&self, dice: &mut Dice) -> u64 {
        // A word tosses one coin for each square.
        let first = dice.word();
        let second = dice.word();
        // A word and its rotation are independent square by square, which is all that matters.
        let third = first.rotate_left(29);
        let fourth = second.rotate_left(43);
        let winners = first
            & (second | self.excused[0])
            & (third | self.excused[1])
            & (fourth | self.excused[2]);
        self.base ^ (winners & self.within)
    }
}

/// What the boards that are drawn in a row have in common.
#[derive(Clone, Copy)]
struct Series {
    slider: Slider,
    square: Square,
    pattern: Pattern,
}

impl Series {
    #[inline(never)]
    fn choose(dice: &mut Dice, sliders: &[Slider], examples: &[Bitboard]) -> Self {
        let slider = dice.pick(sliders);
        let square = choose_square(dice);
        let pattern = Pattern::choose(dice, rays(slider, square).0, examples);
        Self { slider, square, pattern }
    }

    /// One occupancy. `own_square` is 1 if it is to hold the slider's own square, and else 0.
    #[inline(always)]
    fn draw(self, dice: &mut Dice, own_square: u64) -> AttacksCase {
        let Self { slider, square, pattern } = self;
        let others = pattern.draw(dice) & !square.bit().0;
        AttacksCase { slider, square, occupied: Bitboard(others | own_square << square.index()) }
    }
}

/// One occupancy for one of these sliders.
pub fn one_occupancy(dice: &mut Dice, sliders: &[Slider]) -> AttacksCase {
    let own_square = dice.below(2) as u64;
    Series::choose(dice, sliders, &[]).draw(dice, own_square)
}

/// One board for one of these sliders.
pub fn one_board(dice: &mut Dice, sliders: &[Slider]) -> SlidesCase {
    let case = one_occupancy(dice, sliders);
    with_random_pieces(&case, dice)
}

/// The random cases of one block, for either slider question.
pub struct RandomBoards {
    dice: Dice,
    sliders: Vec<Slider>,
    /// The occupancies of the user's boards, to vary.
    examples: Vec<Bitboard>,
    /// How many boards have been drawn.
    drawn: u64,
    series: Series,
}

impl RandomBoards {
    /// Boards for these sliders, of which there is at least one.
    pub fn new(dice: Dice, sliders: &[Slider], examples: Vec<Bitboard>) -> Self {
        // This series is replaced before the first board is drawn.
        let pattern = Pattern::scattered(ONE_IN_16);
        let series = Series { slider: sliders[0], square: Square::new(0), pattern };
        Self { dice, sliders: sliders.to_vec(), examples, drawn: 0, series }
    }

    /// The next occupancy. Every other one holds the slider's own square.
    #[inline(always)]
    fn next_occupancy(&mut self) -> AttacksCase {
        if self.drawn.is_multiple_of(SERIES_LENGTH) {
            self.series = Series::choose(&mut self.dice, &self.sliders, &self.examples);
        }
        self.drawn += 1;
        self.series.draw(&mut self.dice, self.drawn % 2)
    }

    #[inline]
    fn next_board(&mut self) -> SlidesCase {
        let case = self.next_occupancy();
        with_random_pieces(&case, &mut self.dice)
    }
}

/// Any square, but more often a corner or one on the edge.
fn choose_square(dice: &mut Dice) -> Square {
    let favoured = match dice.below(6) {
        0 => dice.square(CORNERS),
        1 => dice.square(Bitboard::EDGES),
        _ => None,
    };
    // This is drawn even where it is not used: what a seed means depends on every throw.
    let any_square = Square::new(dice.word() as u8);
    favoured.unwrap_or(any_square)
}

impl Source<AttacksCase> for RandomBoards {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<AttacksCase>) {
        drawn.cases.extend((0..count).map(|_| self.next_occupancy()));
    }
}

impl Source<SlidesCase> for RandomBoards {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<SlidesCase>) {
        drawn.cases.extend((0..count).map(|_| self.next_board()));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn random_boards_run_from_empty_to_full() {
        let mut boards = RandomBoards::new(Dice::new(1, 0, 0), &Slider::ALL, Vec::new());
        let sizes: HashSet<u32> =
            (0..1_000_000).map(|_| boards.next_occupancy().occupied.len()).collect();
        assert_eq!(sizes.len(), 65);
    }
}
