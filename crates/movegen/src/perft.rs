//! The tree walk, written once and compiled once for each [`Code`].

use raydiff_board::{Color, SliderAttacks};

use crate::{
    generate::{Sink, generate},
    state::{State, Step},
};

/// One compilation of the two functions that are not inlined.
pub(crate) trait Code: Copy {
    /// Calls [`count`](crate::count::count).
    fn leaf<const WHITE: bool>(self, sliders: impl SliderAttacks, state: &State) -> u32;
    /// Calls [`branch`].
    fn node<const WHITE: bool>(self, sliders: impl SliderAttacks, state: &State, depth: u32)
    -> u64;
}

struct Subtrees<C, S> {
    code: C,
    sliders: S,
    depth: u32,
    nodes: u64,
}

impl<C: Code, S: SliderAttacks> Sink for Subtrees<C, S> {
    #[inline(always)]
    fn take<const WHITE: bool>(&mut self, state: &State, step: Step) {
        let turn = if WHITE { Color::Black } else { Color::White };
        self.nodes += perft(self.code, self.sliders, &state.after::<WHITE>(step), turn, self.depth);
    }
}

/// Perft at depth 2 or more.
#[inline(always)]
pub(crate) fn branch<const WHITE: bool>(
    code: impl Code,
    sliders: impl SliderAttacks,
    state: &State,
    depth: u32,
) -> u64 {
    let mut subtrees = Subtrees { code, sliders, depth: depth - 1, nodes: 0 };
    generate::<WHITE>(sliders, state, &mut subtrees);
    subtrees.nodes
}

/// Perft at depth 1 or more.
#[inline(always)]
pub(crate) fn perft(
    code: impl Code,
    sliders: impl SliderAttacks,
    state: &State,
    turn: Color,
    depth: u32,
) -> u64 {
    match (depth, turn) {
        (1, Color::White) => code.leaf::<true>(sliders, state).into(),
        (1, Color::Black) => code.leaf::<false>(sliders, state).into(),
        (_, Color::White) => code.node::<true>(sliders, state, depth),
        (_, Color::Black) => code.node::<false>(sliders, state, depth),
    }
}
