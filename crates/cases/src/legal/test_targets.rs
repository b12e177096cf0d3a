//! What the tests of comparing and shrinking share: cases from text, and closures as targets.

use raydiff_board::Move;
use raydiff_question::{
    failure::{Failure, FindingKind, Reply},
    oracle::Oracle,
    traits::{Judge, Probe},
};

use super::{case::LegalCase, perft::Perft};
use crate::{
    function_target::FunctionTarget,
    probe::{CachedProbe, ProbeLimits},
};

/// A case from a FEN, which `moves` and some moves may follow.
pub fn case(text: &str, depth: u32) -> LegalCase {
    LegalCase::parse(text, false, depth).unwrap()
}

/// A move from its text.
pub fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

/// The right answer.
pub fn right(case: &LegalCase) -> Perft {
    case.right(Oracle::Fast)
}

/// An answer of depth 1 that lists these moves.
pub fn listing(moves: &str) -> Perft {
    Perft::divided(moves.split_whitespace().map(|word| (mv(word), 1)))
}

/// The answer of a target that gives no rows.
pub fn total_only(total: u64) -> Perft {
    Perft { total, rows: None }
}

/// The answer without the row of this move.
pub fn without(perft: Perft, lost: Move) -> Perft {
    Perft::divided(perft.rows.into_iter().flatten().filter(|&(listed, _)| listed != lost))
}

/// The answer with one more row, of one leaf.
pub fn with(perft: Perft, added: Move) -> Perft {
    Perft::divided(perft.rows.into_iter().flatten().chain([(added, 1)]))
}

/// The reply of a target that crashes.
pub fn crash() -> Reply<Perft> {
    Err(Failure::new(FindingKind::Crash, "crashed"))
}

/// Runs `work` with a probe whose target is the function `target`.
pub fn with_probe<T>(
    target: impl FnMut(&LegalCase) -> Reply<Perft>,
    work: impl FnOnce(&mut dyn Probe<LegalCase>) -> T,
) -> T {
    let mut target = FunctionTarget::new(target);
    work(&mut CachedProbe::new(&mut target, Oracle::Fast, ProbeLimits::default()))
}
