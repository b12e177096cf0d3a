//! Boards for the two slider levels: random ones, and the sweep of every on-ray occupancy.

use raydiff_board::{Bitboard, Board, Color, Slider, Square};

use super::Dice;
use crate::{
    case::{AttacksCase, SlidesCase},
    geometry::rays,
};

/// Boards drawn in a row for one piece, square and family, as an engine's own loops would ask.
const RUN: u64 = 32;
const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);

/// An endless supply of random occupancies.
pub struct Sampler {
    dice: Dice,
    pieces: Vec<Slider>,
    /// The user's boards, to vary.
    examples: Vec<Board>,
    drawn: u64,
    run: Run,
}

/// A board is `base` with a square flipped where, of four random words, those that count agree.
#[derive(Clone, Copy)]
struct Run {
    slider: Slider,
    square: Square,
    base: u64,
    within: u64,
    /// For each of the last three words, the squares on which it does not count.
    waived: [u64; 3],
}

impl Sampler {
    /// A sampler of these pieces.
    pub fn new(dice: Dice, pieces: &[Slider], examples: Vec<Board>) -> Self {
        let run =
            Run { slider: pieces[0], square: Square::new(0), base: 0, within: 0, waived: [0; 3] };
        Self { dice, pieces: pieces.to_vec(), examples, drawn: 0, run }
    }

    #[inline(never)]
    fn next_run(&mut self) -> Run {
        let dice = &mut self.dice;
        let slider = dice.pick(&self.pieces);
        let square = match dice.below(6) {
            0 => dice.square(CORNERS),
            1 => dice.square(Bitboard::EDGES),
            _ => None,
        };
        let square = square.unwrap_or(Square::new(dice.word() as u8));
        let (on_rays, edges) = (rays(slider, square).0, Bitboard::EDGES.0);
        let (base, within, waived) = match dice.below(16) {
            12.. if !self.examples.is_empty() => {
                (dice.pick(&self.examples).occupied().0, !0, [0; 3])
            }
            0 => (0, on_rays & dice.word(), [0; 3]), // empty, or nearly
            1 | 2 | 12 => (0, !0, [0; 3]),           // one square in 16
            3 | 4 | 13 => (0, !0, [0, 0, !0]),       // one in 8
            5 | 14 => (0, !0, [0, !0, !0]),          // one in 4
            6 | 15 => (0, !0, [!0; 3]),              // half
            7 => (!0, dice.word(), [0, !0, !0]),     // full, or nearly
            8 => (0, !0, [on_rays; 3]),              // crowded rays
            9 => (0, !0, [!on_rays; 3]),             // open rays on a crowded board
            10 => (0, !0, [edges; 3]),               // a crowded rim
            _ => (0, on_rays, [0, !0, !0]),          // nothing off the rays
        };
        Run { slider, square, base, within, waived }
    }

    /// The next occupancy. Half of them hold the slider's own square.
    #[inline(always)]
    pub fn attacks(&mut self) -> AttacksCase {
        if self.drawn.is_multiple_of(RUN) {
            self.run = self.next_run();
        }
        self.drawn += 1;
        let (Run { slider, square, base, within, waived }, dice) = (self.run, &mut self.dice);
        // A word and its rotation are independent square by square, which is all that matters.
        let (a, b) = (dice.word(), dice.word());
        let flips =
            a & (b | waived[0]) & (a.rotate_left(29) | waived[1]) & (b.rotate_left(43) | waived[2]);
        let own = (self.drawn & 1) << square.index();
        let occupied = Bitboard((base ^ flips & within) & !square.bit().0 | own);
        AttacksCase { slider, square, occupied }
    }

    /// The next coloured board.
    #[inline]
    pub fn slides(&mut self) -> SlidesCase {
        let case = self.attacks();
        colored(&case, &mut self.dice)
    }
}

/// Gives each blocker a colour and a role: any but a king, and no pawn on a back rank.
#[inline]
pub fn colored(case: &AttacksCase, dice: &mut Dice) -> SlidesCase {
    let [white, a, b] = [dice.word(), dice.word(), dice.word()].map(Bitboard);
    let pawns = case.occupied & Bitboard(a.0.rotate_left(17)) & !Bitboard::BACK_RANKS;
    let rest = case.occupied & !pawns;
    let roles =
        [pawns, rest & a & b, rest & a & !b, rest & !a & b, rest & !a & !b, Bitboard::EMPTY];
    let color = if white.has(case.square) { Color::White } else { Color::Black };
    SlidesCase::new(Board::from_sets(white, roles), case.square, case.slider, color)
}

/// Every on-ray occupancy of the rook and the bishop: all of them bare, then all among other pieces.
pub struct Sweep {
    /// Each piece and square, with its rays.
    subjects: Vec<(Slider, Square, Bitboard)>,
    /// The place in `subjects`, counted on through the second pass.
    place: usize,
    subset: Bitboard,
    dice: Dice,
}

impl Sweep {
    fn subjects(pieces: &[Slider]) -> Vec<(Slider, Square, Bitboard)> {
        let swept = pieces.iter().filter(|&&slider| slider != Slider::Queen);
        swept
            .flat_map(|&slider| Square::all().map(move |at| (slider, at, rays(slider, at))))
            .collect()
    }

    /// The number of on-ray occupancies of these pieces. The sweep has twice as many cases.
    pub fn occupancies(pieces: &[Slider]) -> u64 {
        Self::subjects(pieces).iter().map(|subject| 1 << subject.2.len()).sum()
    }

    /// The sweep from its case number `skip` on.
    pub fn new(pieces: &[Slider], mut skip: u64, dice: Dice) -> Self {
        let (subjects, mut place) = (Self::subjects(pieces), 0);
        let rays_at = |place: usize| subjects[place % subjects.len()].2;
        while let Some(rest) = skip.checked_sub(1 << rays_at(place).len()) {
            (skip, place) = (rest, place + 1);
        }
        Self { subset: rays_at(place).subset(skip), subjects, place, dice }
    }

    /// The next occupancy.
    #[inline(always)]
    pub fn attacks(&mut self) -> AttacksCase {
        let (slider, square, rays) = self.subjects[self.place % self.subjects.len()];
        let mut occupied = self.subset;
        if self.place >= self.subjects.len() {
            occupied |= Bitboard(self.dice.word()) & !rays;
        }
        self.subset = rays.subset_after(self.subset);
        self.place += usize::from(self.subset.is_empty());
        AttacksCase { slider, square, occupied }
    }

    /// The next occupancy, with random colours.
    #[inline]
    pub fn slides(&mut self) -> SlidesCase {
        let case = self.attacks();
        colored(&case, &mut self.dice)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_sweep_holds_every_on_ray_occupancy_in_each_pass() {
        assert_eq!(Sweep::occupancies(&[Slider::Rook]), 1_048_576);
        assert_eq!(Sweep::occupancies(&[Slider::Bishop]), 71_168);
        let mut sweep = Sweep::new(&[Slider::Bishop], 0, Dice::new(0, 0, 0));
        let bare: Vec<_> = (0..71_168).map(|_| sweep.attacks()).collect();
        assert_eq!(bare.iter().collect::<HashSet<_>>().len(), 71_168);
        for case in &bare {
            let (noisy, rays) = (sweep.attacks(), rays(Slider::Bishop, case.square));
            assert_eq!((noisy.square, noisy.occupied & rays), (case.square, case.occupied));
            assert_ne!(noisy.occupied, case.occupied);
        }
        assert_eq!(
            Sweep::new(&[Slider::Bishop], 40_001, Dice::new(0, 0, 0)).attacks(),
            bare[40_001]
        );
    }

    #[test]
    fn samples_run_from_empty_to_full() {
        let mut sampler = Sampler::new(Dice::new(1, 0, 0), &Slider::ALL, Vec::new());
        let sizes: HashSet<_> = (0..1_000_000).map(|_| sampler.attacks().occupied.len()).collect();
        assert_eq!(sizes.len(), 65);
    }
}
