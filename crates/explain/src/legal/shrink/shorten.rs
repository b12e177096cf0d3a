//! The shrink steps that leave a case with fewer or plainer moves, or less depth.

use raydiff_cases::legal::case::LegalCase;
use raydiff_question::{geometry::Lookalike, oracle::legal_moves, symptom::Symptom};

use super::{excerpt::excerpts, replay::replayed_from};

/// With more moves than this, as from a user's game, there are too many pairs to try.
const MAX_PLIES_FOR_PAIRS: usize = 24;
/// A long game is cut into this many segments, to see whether a segment can be left out.
const RUN_COUNTS: [usize; 4] = [2, 4, 8, 16];
/// How many other squares are tried for a move that looks like a special one.
const OTHER_SQUARES: usize = 2;

/// The shorter cases, in the order in which they are tried.
pub fn shorten(case: &LegalCase, symptom: Symptom) -> Vec<LegalCase> {
    let mut cases = excerpts(case, symptom);
    cases.extend(fold_first_moves(case));
    cases.extend(drop_last_moves(case));
    if case.moves.len() > MAX_PLIES_FOR_PAIRS {
        cases.extend(drop_a_run_of_moves(case));
    } else {
        cases.extend(drop_a_move_of_each_side(case));
        cases.extend(make_two_moves_beforehand(case));
        cases.extend(replace_lookalikes(case));
    }
    cases.extend(reduce_depth(case));
    cases
}

/// Folds the first moves into the FEN, trying the most moves first.
fn fold_first_moves(case: &LegalCase) -> Vec<LegalCase> {
    let plies = case.moves.len();
    shorter_lengths(plies).into_iter().map(|kept| case.folded(plies - kept)).collect()
}

/// Keeps only some of the first moves, the fewest first.
fn drop_last_moves(case: &LegalCase) -> Vec<LegalCase> {
    let prefix = |kept| LegalCase { depth: case.depth, ..case.prefix(kept) };
    shorter_lengths(case.moves.len()).into_iter().map(prefix).collect()
}

/// Returns the lengths to try instead of `plies`, lowest first. A long game gets only the lengths a
/// power of two away from either end, which is enough to bisect it.
fn shorter_lengths(plies: usize) -> Vec<usize> {
    let is_tried = |&kept: &usize| {
        let is_near_an_end =
            kept == 0 || kept.is_power_of_two() || (plies - kept).is_power_of_two();
        plies <= MAX_PLIES_FOR_PAIRS || is_near_an_end
    };
    (0..plies).filter(is_tried).collect()
}

/// Removes consecutive moves, equally many for each side. The first move stays, because it could
/// not be folded into the FEN.
fn drop_a_run_of_moves(case: &LegalCase) -> Vec<LegalCase> {
    let plies = case.moves.len();
    let mut cases = Vec::new();
    for runs in RUN_COUNTS {
        let length = (plies / runs).next_multiple_of(2);
        for first in (1..=plies - length).step_by(length) {
            let mut shorter = case.clone();
            shorter.moves.drain(first..first + length);
            cases.extend(replayed_from(&shorter, case.start));
        }
    }
    cases
}

/// Leaves out one move of each side, so that the same side is to move at the end.
fn drop_a_move_of_each_side(case: &LegalCase) -> Vec<LegalCase> {
    let plies = case.moves.len();
    let mut cases = Vec::new();
    for first in 0..plies {
        for second in (first + 1..plies).step_by(2) {
            let mut shorter = case.clone();
            shorter.moves.remove(second);
            shorter.moves.remove(first);
            cases.extend(replayed_from(&shorter, case.start));
        }
    }
    cases
}

/// Takes two consecutive moves from the middle, and applies them to the starting board. Folding
/// moves into the FEN cannot do this when an earlier move triggers the bug.
fn make_two_moves_beforehand(case: &LegalCase) -> Vec<LegalCase> {
    let mut cases = Vec::new();
    for ply in 1..case.moves.len().saturating_sub(2) {
        let mut start = case.start;
        let mut shorter = case.clone();
        for mv in shorter.moves.drain(ply..ply + 2) {
            let Some(piece) = start.board.get(mv.from) else { continue };
            start.board.clear(mv.from.bit());
            start.board.put(mv.to, piece);
        }
        cases.extend(replayed_from(&shorter, start));
    }
    cases
}

/// The plies at which a plain move has the squares of a special one, such as a rook's h2h4.
pub(super) fn lookalike_plies(case: &LegalCase) -> Vec<usize> {
    let mut plies = Vec::new();
    let mut position = case.start;
    for (ply, &mv) in case.moves.iter().enumerate() {
        if Lookalike::of(&position, mv).is_some() {
            plies.push(ply);
        }
        position = raydiff_movegen::play(&position, mv);
    }
    plies
}

/// Redirects a move that looks like a special move, so that it stays only if the bug needs it.
fn replace_lookalikes(case: &LegalCase) -> Vec<LegalCase> {
    let mut cases = Vec::new();
    for ply in lookalike_plies(case) {
        let position = case.after(ply);
        let mut others = legal_moves(&position);
        others.retain(|&mv| {
            mv.from == case.moves[ply].from && Lookalike::of(&position, mv).is_none()
        });
        others.sort_by_key(|mv| mv.to.distance(case.moves[ply].to));
        for other in others.into_iter().take(OTHER_SQUARES) {
            let mut plainer = case.clone();
            plainer.moves[ply] = other;
            cases.extend(replayed_from(&plainer, case.start));
        }
    }
    cases
}

/// Lowers the depth by one, here or from the FEN after any legal move. The depth stays at least 2.
fn reduce_depth(case: &LegalCase) -> Vec<LegalCase> {
    if case.depth <= 2 {
        return Vec::new();
    }
    let mut cases = vec![LegalCase { depth: case.depth - 1, ..case.clone() }];
    for mv in legal_moves(&case.end()) {
        let child = case.child(mv);
        cases.push(child.folded(child.moves.len()));
    }
    cases
}
