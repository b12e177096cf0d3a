//! Finding magic numbers by trial, and checking anyone's.

use std::collections::HashMap;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use raydiff_board::{Bitboard, Square};

use crate::Lines;

/// The seed from which [`find`] gives the embedded constants.
pub const SEED: u64 = 1;

/// Two occupancies with different attacks that a number sends to one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collision {
    /// The slot.
    pub index: u64,
    /// The occupancies.
    pub occupancies: [Bitboard; 2],
}

fn entries(lines: Lines, square: Square) -> Vec<(Bitboard, u64)> {
    let halves = lines.halves(square);
    lines.mask(square).subsets().map(|occupied| (occupied, halves.attacks(occupied.0))).collect()
}

fn index(occupied: Bitboard, magic: u64, bits: u32) -> u64 {
    occupied.0.wrapping_mul(magic) >> (64 - bits)
}

/// Checks a number for an index of 1 to 64 bits. The collision given is the one of fewest pieces.
pub fn verify(lines: Lines, square: Square, magic: u64, bits: u32) -> Result<(), Collision> {
    let mut entries = entries(lines, square);
    entries.sort_by_key(|(occupied, _)| occupied.len());
    let mut slots = HashMap::new();
    for (occupied, attacks) in entries {
        let index = index(occupied, magic, bits);
        let (first, stored) = *slots.entry(index).or_insert((occupied, attacks));
        if stored != attacks {
            return Err(Collision { index, occupancies: [first, occupied] });
        }
    }
    Ok(())
}

/// A magic number for each square from a1 to h8, with one index bit for each square of its mask.
pub fn find(lines: Lines, seed: u64) -> [u64; 64] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::array::from_fn(|square| find_one(lines, Square::new(square as u8), &mut random))
}

fn find_one(lines: Lines, square: Square, random: &mut impl Rng) -> u64 {
    let (mask, entries) = (lines.mask(square), entries(lines, square));
    // Each slot remembers the number that wrote it, so that the table never needs clearing.
    let mut slots = vec![(0, 0); entries.len()];
    loop {
        // Numbers with few bits work far more often, if they carry enough into the top byte.
        let magic = random.next_u64() & random.next_u64() & random.next_u64();
        let fits = |&(occupied, attacks): &(Bitboard, u64)| {
            let slot = &mut slots[index(occupied, magic, mask.len()) as usize];
            if slot.0 != magic {
                *slot = (magic, attacks);
            }
            slot.1 == attacks
        };
        if index(mask, magic, 8).count_ones() >= 6 && entries.iter().all(fits) {
            return magic;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BISHOP_MAGICS, ROOK_MAGICS};

    #[test]
    fn the_search_reproduces_the_embedded_constants() {
        assert_eq!(find(Lines::Rook, SEED), ROOK_MAGICS);
        assert_eq!(find(Lines::Bishop, SEED), BISHOP_MAGICS);
    }

    #[test]
    fn a_collision_is_two_occupancies_with_one_index_and_different_attacks() {
        let a1 = Square::new(0);
        assert_eq!(verify(Lines::Rook, a1, ROOK_MAGICS[0], 12), Ok(()));
        let bad = ROOK_MAGICS[1];
        let Collision { index: slot, occupancies } = verify(Lines::Rook, a1, bad, 12).unwrap_err();
        assert_eq!(occupancies.map(|occupied| index(occupied, bad, 12)), [slot; 2]);
        let [first, second] = occupancies.map(|o| Lines::Rook.halves(a1).attacks(o.0));
        assert_ne!(first, second);
    }
}
