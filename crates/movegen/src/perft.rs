//! The tree walk, written once and compiled once for each [`Code`].

use raydiff_board::{Color, SliderAttacks};

use crate::{
    generate::{Sink, generate},
    lanes::{Children, Sets, Shared},
    state::{State, Step},
};

/// One compilation of the functions that are not inlined.
pub(crate) trait Code: Copy {
    /// Calls [`count`](crate::count::count).
    fn leaf<const WHITE: bool>(self, sliders: impl SliderAttacks, state: &State) -> u32;
    /// Calls [`branch`].
    fn node<const WHITE: bool>(
        self,
        walk: &mut Walk<impl SliderAttacks>,
        state: &State,
        depth: u32,
    ) -> u64;
    /// The fewest pieces with which [`lanes`](Self::lanes) beats [`leaf`](Self::leaf): it costs the
    /// same on any board.
    const LANES_FROM: u32;
    /// Calls [`count_children`](crate::lanes::count_children).
    fn lanes<const WHITE: bool>(self, sets: &Sets, shared: &Shared, len: usize) -> Option<u64>;
}

/// What a walk carries along.
pub(crate) struct Walk<'a, S> {
    pub sliders: S,
    /// Room for one node's children.
    pub sets: &'a mut Sets,
}

struct Subtrees<'a, 'b, C, S> {
    code: C,
    walk: &'a mut Walk<'b, S>,
    depth: u32,
    nodes: u64,
}

impl<C: Code, S: SliderAttacks> Sink for Subtrees<'_, '_, C, S> {
    #[inline(always)]
    fn take<const WHITE: bool>(&mut self, state: &State, step: Step) {
        let turn = if WHITE { Color::Black } else { Color::White };
        self.nodes += perft(self.code, self.walk, &state.after::<WHITE>(step), turn, self.depth);
    }
}

/// Perft at depth 2 or more.
#[inline(always)]
pub(crate) fn branch<const WHITE: bool, C: Code>(
    code: C,
    walk: &mut Walk<impl SliderAttacks>,
    state: &State,
    depth: u32,
) -> u64 {
    let sliders = walk.sliders;
    if depth == 2
        && state.occupied().len() >= C::LANES_FROM
        && let Some(shared) = Shared::new(state)
    {
        let mut children = Children { sets: walk.sets, sliders, len: 0, en_passant: 0 };
        generate::<WHITE>(sliders, state, &mut children);
        let Children { sets, len, en_passant, .. } = children;
        let counted = if WHITE {
            code.lanes::<false>(sets, &shared, len)
        } else {
            code.lanes::<true>(sets, &shared, len)
        };
        if let Some(moves) = counted {
            return moves + en_passant;
        }
    }
    let mut subtrees = Subtrees { code, walk, depth: depth - 1, nodes: 0 };
    generate::<WHITE>(sliders, state, &mut subtrees);
    subtrees.nodes
}

/// Perft at depth 1 or more.
#[inline(always)]
pub(crate) fn perft(
    code: impl Code,
    walk: &mut Walk<impl SliderAttacks>,
    state: &State,
    turn: Color,
    depth: u32,
) -> u64 {
    match (depth, turn) {
        (1, Color::White) => code.leaf::<true>(walk.sliders, state).into(),
        (1, Color::Black) => code.leaf::<false>(walk.sliders, state).into(),
        (_, Color::White) => code.node::<true>(walk, state, depth),
        (_, Color::Black) => code.node::<false>(walk, state, depth),
    }
}
