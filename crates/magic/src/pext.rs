//! The same tables, indexed by BMI2's PEXT instruction.
//!
//! Invariant: a [`Pext`] exists only where the CPU has BMI2, because [`Pext::detect`] alone makes
//! one. `docs/performance.md` gives the measured gain over the multiplication.
#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "calls a BMI2 instruction"))]

use raydiff_board::{Bitboard, SliderAttacks, Square};

use crate::table::{ENTRIES, Entry};

/// Slider attacks by PEXT, and the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub struct Pext(Proof);

#[cfg(target_arch = "x86_64")]
type Proof = ();
#[cfg(not(target_arch = "x86_64"))]
type Proof = std::convert::Infallible;

#[cfg(target_arch = "x86_64")]
impl Pext {
    /// The generator, where the CPU can run it.
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("bmi2").then_some(Self(()))
    }

    /// Whether it beats a multiplication. AMD (SSE4a) emulated it before Zen 3 (VAES).
    pub fn is_fast(self) -> bool {
        !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vaes")
    }

    #[inline(always)]
    fn look_up(self, entry: &Entry, occupied: Bitboard) -> Bitboard {
        use crate::table::{Index, SLOTS, fill};
        static ATTACKS: [u64; SLOTS] = fill(Index::Extracted);
        // SAFETY: `self` exists, so `detect` has seen BMI2.
        let index = unsafe { std::arch::x86_64::_pext_u64(occupied.0, entry.mask) };
        Bitboard(ATTACKS[(entry.offset + index as usize) % SLOTS])
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Pext {
    /// The generator, where the CPU can run it.
    pub fn detect() -> Option<Self> {
        None
    }

    /// Whether it beats a multiplication.
    pub fn is_fast(self) -> bool {
        match self.0 {}
    }

    fn look_up(self, _: &Entry, _: Bitboard) -> Bitboard {
        match self.0 {}
    }
}

impl SliderAttacks for Pext {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.look_up(&ENTRIES[square.index()], occupied)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.look_up(&ENTRIES[64 + square.index()], occupied)
    }
}
