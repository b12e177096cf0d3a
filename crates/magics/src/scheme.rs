//! The ways in which an engine may use a table of magics.

use std::array;

use raydiff_board::Square;
use raydiff_magic::{Indexing, Lines};

use crate::reading::source::{Place, TABLE_LENGTH, WidthTable};

/// A bishop's masks have 5 to 9 squares. Almost any number fits an index that is much wider.
const MAX_MEAN_FOR_BISHOP: f64 = 10.0;
/// Where a rook's masks are largest.
const CORNERS: [usize; 4] = [0, 7, 56, 63];
/// Where a bishop's masks are largest.
const CENTRE: [usize; 4] = [27, 28, 35, 36];
/// So many impossible widths may be slips in a table that does hold widths: one in each corner.
const MAX_TOO_NARROW: usize = 4;

/// The order of a table, beside the order of the bits of an occupancy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Same,
    RanksReversed,
    FilesReversed,
    Reversed,
}

impl Order {
    /// The commonest first.
    pub const ALL: [Self; 4] =
        [Self::Same, Self::RanksReversed, Self::FilesReversed, Self::Reversed];

    /// The square whose number stands at this place of the table.
    pub fn square(self, place: usize) -> Square {
        let square = Square::new(place as u8);
        match self {
            Self::Same => square,
            Self::RanksReversed => square.flipped(),
            Self::FilesReversed => square.mirrored(),
            Self::Reversed => square.flipped().mirrored(),
        }
    }
}

/// All that says how a table is used, but for the width of the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub lines: Lines,
    pub indexing: Indexing,
    pub order: Order,
}

impl Layout {
    /// What nearly every engine does.
    pub fn usual(lines: Lines) -> Self {
        Self { lines, indexing: Indexing::Usual, order: Order::Same }
    }

    /// All the layouts for a piece, the commonest first.
    pub fn all(lines: Lines) -> Vec<Self> {
        let mut layouts = Vec::new();
        for order in Order::ALL {
            layouts.extend(Indexing::ALL.map(|indexing| Self { lines, indexing, order }));
        }
        layouts
    }
}

/// Where index widths come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user's `--bits`.
    Flag,
    /// A table of the file.
    Table(Place),
    /// A shift in the file's code, the same for every square.
    Shift,
    /// A constant of the file, which may have another use.
    Constant,
    /// A guess: as many bits as each mask has squares.
    MaskSize,
    /// A guess: for every square, as many bits as the largest mask has.
    LargestMask,
}

/// The index bits for each place of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Widths {
    pub bits: [u32; TABLE_LENGTH],
    pub origin: Origin,
}

impl Widths {
    pub fn of_table(table: &WidthTable) -> Self {
        Self { bits: table.bits, origin: Origin::Table(table.place.clone()) }
    }

    pub fn fixed(bits: u32, origin: Origin) -> Self {
        Self { bits: [bits; TABLE_LENGTH], origin }
    }

    /// These are the same in every [`Order`].
    pub fn mask_sizes(lines: Lines) -> Self {
        let bits = array::from_fn(|place| lines.mask(Square::new(place as u8)).len());
        Self { bits, origin: Origin::MaskSize }
    }

    pub fn largest_mask(lines: Lines) -> Self {
        Self::fixed(Self::mask_sizes(lines).widest(), Origin::LargestMask)
    }

    pub fn widest(&self) -> u32 {
        self.bits.into_iter().fold(0, u32::max)
    }

    /// The piece that these widths were most likely made for, if they look like widths at all.
    /// A table of castling rights or of bonuses has such small numbers too.
    pub fn piece(&self) -> Option<Lines> {
        let mean = f64::from(self.bits.iter().sum::<u32>()) / TABLE_LENGTH as f64;
        if mean <= MAX_MEAN_FOR_BISHOP && self.could_serve(Lines::Bishop) {
            return Some(Lines::Bishop);
        }
        if self.could_serve(Lines::Rook) {
            return Some(Lines::Rook);
        }
        None
    }

    fn could_serve(&self, lines: Lines) -> bool {
        let mask_sizes = Self::mask_sizes(lines).bits;
        // No magic is known that saves more than one bit.
        let pairs = self.bits.iter().zip(mask_sizes);
        let too_narrow = pairs.filter(|&(&bits, mask_size)| bits + 1 < mask_size).count();
        let sum_over =
            |places: [usize; 4]| places.map(|place| self.bits[place]).iter().sum::<u32>();
        let follows_masks = match lines {
            Lines::Rook => sum_over(CORNERS) >= sum_over(CENTRE),
            Lines::Bishop => sum_over(CENTRE) >= sum_over(CORNERS),
        };
        too_narrow <= MAX_TOO_NARROW && follows_masks
    }
}

/// How a table is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub layout: Layout,
    pub widths: Widths,
}
