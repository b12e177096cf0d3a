//! The attack tables, built and checked for collisions at compile time.

use raydiff_board::{Bitboard, SliderAttacks, Square};

use crate::{BISHOP_MAGICS, Lines, ROOK_MAGICS};

/// Entries in use: 102,400 for rooks and 5,248 for bishops.
const USED: usize = 107_648;
/// The next power of two, so that a mask stands in for a bounds check.
pub(crate) const SLOTS: usize = USED.next_power_of_two();

/// Where one square's attacks are kept.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Entry {
    pub(crate) mask: u64,
    magic: u64,
    shift: u32,
    pub(crate) offset: usize,
}

impl Entry {
    #[inline(always)]
    const fn slot(&self, occupied: u64) -> usize {
        self.offset + ((occupied & self.mask).wrapping_mul(self.magic) >> self.shift) as usize
    }
}

const fn subject(index: usize) -> (Lines, Square) {
    (if index < 64 { Lines::Rook } else { Lines::Bishop }, Square::new(index as u8))
}

/// The rook's 64 entries, then the bishop's.
pub(crate) static ENTRIES: [Entry; 128] = {
    let mut entries = [Entry { mask: 0, magic: 0, shift: 0, offset: 0 }; 128];
    let (mut index, mut offset) = (0, 0);
    while index < 128 {
        let (lines, square) = subject(index);
        let mask = lines.mask(square);
        let magic = if index < 64 { ROOK_MAGICS[index] } else { BISHOP_MAGICS[index - 64] };
        entries[index] = Entry { mask: mask.0, magic, shift: 64 - mask.len(), offset };
        offset += 1 << mask.len();
        index += 1;
    }
    assert!(offset == USED);
    entries
};

/// How a table is indexed.
pub(crate) enum Index {
    Multiplied,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "PEXT is x86-64 only"))]
    Extracted,
}

pub(crate) const fn fill(by: Index) -> [u64; SLOTS] {
    let mut table = [0; SLOTS];
    let mut index = 0;
    while index < 128 {
        let ((lines, square), entry) = (subject(index), ENTRIES[index]);
        let halves = lines.halves(square);
        let (mut subset, mut occupied) = (0, 0);
        while subset < 1 << (64 - entry.shift) {
            let slot = match by {
                Index::Multiplied => entry.slot(occupied),
                Index::Extracted => entry.offset + subset,
            };
            let attacks = halves.attacks(occupied);
            assert!(table[slot] == 0 || table[slot] == attacks, "a magic number collides");
            table[slot] = attacks;
            occupied = occupied.wrapping_sub(entry.mask) & entry.mask;
            subset += 1;
        }
        index += 1;
    }
    table
}

static ATTACKS: [u64; SLOTS] = fill(Index::Multiplied);

/// Slider attacks by fancy magic bitboards.
#[derive(Clone, Copy, Debug)]
pub struct Magic;

impl Magic {
    /// The size of the tables that it reads.
    pub const TABLE_BYTES: usize = USED * size_of::<u64>() + size_of::<[Entry; 128]>();
}

impl SliderAttacks for Magic {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(ATTACKS[ENTRIES[square.index()].slot(occupied.0) % SLOTS])
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(ATTACKS[ENTRIES[64 + square.index()].slot(occupied.0) % SLOTS])
    }
}
