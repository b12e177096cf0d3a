//! A perft that stops early, so that a false count in a file costs no more than a true one.

use raydiff_board::Position;
use raydiff_question::oracle;

/// A tree of this depth is small on any board, so it is counted in one step.
const SMALL_DEPTH: u32 = 2;

/// The perft of a position, or `None` as soon as it is more than `limit`.
pub fn nodes_up_to(position: &Position, depth: u32, limit: u64) -> Option<u64> {
    if depth <= SMALL_DEPTH {
        return Some(oracle::nodes(position, depth)).filter(|&nodes| nodes <= limit);
    }
    let mut total = 0;
    for mv in oracle::legal_moves(position) {
        total += nodes_up_to(&raydiff_movegen::play(position, mv), depth - 1, limit - total)?;
    }
    Some(total)
}

/// Whether `nodes` is the perft of a position.
pub fn is_true_count(position: &Position, depth: u32, nodes: u64) -> bool {
    nodes_up_to(position, depth, nodes) == Some(nodes)
}
