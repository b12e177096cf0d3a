//! Chooses at run time between portable code and code for POPCNT, BMI and AVX2.
//!
//! Invariant: a `Modern` exists only where the CPU has those features, because [`Cpu::detect`]
//! alone makes one. `docs/performance.md` gives the measured gain over the portable code.
#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "calls code for newer CPUs"))]

use raydiff_board::{Color, SliderAttacks};

use crate::{
    count::count,
    perft::{Code, branch, perft},
    state::State,
};

/// The instructions that perft may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    #[cfg(target_arch = "x86_64")]
    modern: Option<x86::Modern>,
}

impl Cpu {
    /// Only what every CPU of this architecture has.
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        modern: None,
    };

    /// The best that this CPU has.
    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            modern: x86::Modern::detect(),
        }
    }

    pub(crate) fn perft(
        self,
        sliders: impl SliderAttacks,
        state: &State,
        turn: Color,
        depth: u32,
    ) -> u64 {
        if depth == 0 {
            return 1;
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(modern) = self.modern {
            return perft(modern, sliders, state, turn, depth);
        }
        perft(Portable, sliders, state, turn, depth)
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Code for Portable {
    #[inline(never)]
    fn leaf<const WHITE: bool>(self, sliders: impl SliderAttacks, state: &State) -> u32 {
        count::<WHITE>(sliders, state)
    }

    #[inline(never)]
    fn node<const WHITE: bool>(
        self,
        sliders: impl SliderAttacks,
        state: &State,
        depth: u32,
    ) -> u64 {
        branch::<WHITE>(self, sliders, state, depth)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Code, SliderAttacks, State, branch, count};

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Modern(());

    impl Modern {
        pub(super) fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2");
            found.then_some(Self(()))
        }
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn leaf<const WHITE: bool>(sliders: impl SliderAttacks, state: &State) -> u32 {
        count::<WHITE>(sliders, state)
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn node<const WHITE: bool>(
        code: Modern,
        sliders: impl SliderAttacks,
        state: &State,
        depth: u32,
    ) -> u64 {
        branch::<WHITE>(code, sliders, state, depth)
    }

    impl Code for Modern {
        #[inline(always)]
        fn leaf<const WHITE: bool>(self, sliders: impl SliderAttacks, state: &State) -> u32 {
            // SAFETY: `self` exists, so `detect` has seen every feature that `leaf` enables.
            unsafe { leaf::<WHITE>(sliders, state) }
        }

        #[inline(always)]
        fn node<const WHITE: bool>(
            self,
            sliders: impl SliderAttacks,
            state: &State,
            depth: u32,
        ) -> u64 {
            // SAFETY: `self` exists, so `detect` has seen every feature that `node` enables.
            unsafe { node::<WHITE>(self, sliders, state, depth) }
        }
    }
}
