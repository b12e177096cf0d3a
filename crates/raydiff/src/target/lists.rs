//! Perft from a target that can only list moves: the tree is walked on our side.

use raydiff_board::Move;

use super::{Asked, Trouble};
use crate::{answer::Perft, case::LegalCase, oracle};

/// Lists the moves at the end of each case, in order.
type List<'a> = &'a mut dyn FnMut(&[LegalCase], &mut Vec<Perft>) -> Asked;

/// Answers cases of any depth through `list`, which is given cases of depth 1 in batches.
pub fn by_lists(cases: &[LegalCase], out: &mut Vec<Perft>, list: List) -> Asked {
    for run in cases.chunk_by(|a, b| a.depth == 1 && b.depth == 1) {
        match run {
            [case] if case.depth > 1 => out.push(deep(case, list)?),
            _ => list(run, out)?,
        }
    }
    Ok(())
}

fn deep(case: &LegalCase, list: List) -> Result<Perft, Trouble> {
    let mut root = Vec::new();
    list(&[case.prefix(case.moves.len())], &mut root)?;
    // No illegal move is ever sent to a target: its row stands with no leaves.
    let legal = oracle::legal_moves(&case.end());
    let (played, illegal): (Vec<Move>, Vec<Move>) =
        root[0].moves().partition(|mv| legal.contains(mv));
    let mut children = Vec::new();
    by_lists(&played.iter().map(|&mv| case.child(mv)).collect::<Vec<_>>(), &mut children, list)?;
    let rows = played.into_iter().zip(children.iter().map(|child| child.total));
    Ok(Perft::divided(rows.chain(illegal.into_iter().map(|mv| (mv, 0)))))
}
