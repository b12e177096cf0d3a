//! The magic attack table, built and checked for collisions at compile time.
//!
//! Each square has just the slots that its mask needs, as in any fancy layout. To keep the shift a
//! constant, which is faster without BMI2, every index is cut to the piece's widest and its unused
//! low bits are cleared. Squares with narrower masks interleave in the gaps that this leaves.

use raydiff_board::{Bitboard, SliderAttacks, Square};

use crate::{BISHOP_MAGICS, Lines, ROOK_MAGICS};

/// One piece's look-ups, for an index of at most `WIDTH` values.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry<const WIDTH: usize> {
    mask: u64,
    magic: u64,
    /// The bits of the widest index that this square uses.
    used: usize,
    slots: &'static [u64; WIDTH],
}

#[inline(always)]
const fn index<const WIDTH: usize>(masked: u64, magic: u64, used: usize) -> usize {
    (masked.wrapping_mul(magic) >> const { 64 - WIDTH.ilog2() }) as usize & used
}

/// The distance between one square's slots.
const fn stride<const WIDTH: usize>(lines: Lines, square: usize) -> usize {
    WIDTH >> lines.mask(Square::new(square as u8)).len()
}

/// Each square's first slot.
const fn offsets<const WIDTH: usize>(lines: Lines) -> [usize; 64] {
    // By stride: the next free place in a window that squares of this stride share.
    let (mut offsets, mut next, mut windows, mut square) = ([0; 64], [0; 17], 0, 0);
    while square < 64 {
        let stride = stride::<WIDTH>(lines, square);
        if next[stride] % stride == 0 {
            (next[stride], windows) = (windows * WIDTH, windows + 1);
        }
        offsets[square] = next[stride];
        next[stride] += 1;
        square += 1;
    }
    offsets
}

const fn fill<const WIDTH: usize, const SLOTS: usize>(
    lines: Lines,
    magics: &[u64; 64],
) -> [u64; SLOTS] {
    let (mut table, offsets, mut square) = ([0; SLOTS], offsets::<WIDTH>(lines), 0);
    while square < 64 {
        let (mask, halves) =
            (lines.mask(Square::new(square as u8)).0, lines.halves(Square::new(square as u8)));
        let (used, mut occupied) = (WIDTH - stride::<WIDTH>(lines, square), 0);
        loop {
            let (slot, attacks) = (
                offsets[square] + index::<WIDTH>(occupied, magics[square], used),
                halves.attacks(occupied),
            );
            assert!(table[slot] == 0 || table[slot] == attacks, "a magic number collides");
            table[slot] = attacks;
            occupied = occupied.wrapping_sub(mask) & mask;
            if occupied == 0 {
                break;
            }
        }
        square += 1;
    }
    table
}

const fn entries<const WIDTH: usize>(
    lines: Lines,
    magics: &[u64; 64],
    table: &'static [u64],
) -> [Entry<WIDTH>; 64] {
    let (offsets, mut square) = (offsets::<WIDTH>(lines), 0);
    let mut entries =
        [Entry { mask: 0, magic: 0, used: 0, slots: table.first_chunk().unwrap() }; 64];
    while square < 64 {
        entries[square] = Entry {
            mask: lines.mask(Square::new(square as u8)).0,
            magic: magics[square],
            used: WIDTH - stride::<WIDTH>(lines, square),
            slots: table.split_at(offsets[square]).1.first_chunk().unwrap(),
        };
        square += 1;
    }
    entries
}

// Whole windows, and the few slots by which the last square's view of its window overhangs.
static ROOK_ATTACKS: [u64; 25 * 4096 + 3] = fill::<4096, _>(Lines::Rook, &ROOK_MAGICS);
static BISHOP_ATTACKS: [u64; 11 * 512 + 15] = fill::<512, _>(Lines::Bishop, &BISHOP_MAGICS);
static ROOKS: [Entry<4096>; 64] = entries(Lines::Rook, &ROOK_MAGICS, &ROOK_ATTACKS);
static BISHOPS: [Entry<512>; 64] = entries(Lines::Bishop, &BISHOP_MAGICS, &BISHOP_ATTACKS);

impl<const WIDTH: usize> Entry<WIDTH> {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        Bitboard(self.slots[index::<WIDTH>(occupied.0 & self.mask, self.magic, self.used)])
    }
}

/// Slider attacks by fancy magic bitboards.
#[derive(Clone, Copy, Debug)]
pub struct Magic;

impl Magic {
    /// The size of its tables.
    pub const TABLE_BYTES: usize =
        size_of_val(&ROOK_ATTACKS) + size_of_val(&BISHOP_ATTACKS) + 2 * size_of_val(&ROOKS);
}

impl SliderAttacks for Magic {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        ROOKS[square.index()].attacks(occupied)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        BISHOPS[square.index()].attacks(occupied)
    }
}
