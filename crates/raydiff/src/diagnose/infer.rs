//! Works out the wrong moves of a target that prints only totals.

use std::collections::BTreeMap;

use raydiff_board::{Move, Position, Role, Square, Wing};
use raydiff_naive::{Game, why_illegal};

use super::rules;
use crate::{
    case::LegalCase,
    compare::{Probe, Way},
    geometry::Castle,
    oracle::{legal_moves, nodes},
    target::Halt,
};

/// The illegal moves that a faulty generator is apt to list.
fn near_misses(position: &Position) -> Vec<Move> {
    let (game, us) = (Game::from(position), position.turn);
    let mut moves = game.pseudo_legal_moves();
    for rook in
        position.castling_rooks(us) | Wing::ALL.into_iter().map(|wing| wing.corner(us)).collect()
    {
        let king = game.king(us);
        let mv =
            Move::new(king, if position.chess960 { rook } else { Castle::new(king, rook).king_to });
        moves.extend(
            (game.castling_rook(mv) == Some(rook) && position.board.role(Role::Rook).has(rook))
                .then_some(mv),
        );
    }
    for from in position.board.pieces(us, Role::Pawn) {
        let steps = [(0, 1), (0, 2), (-1, 1), (1, 1)]
            .into_iter()
            .filter_map(|(files, ranks)| from.offset(files, ranks * us.forward()));
        let occupied = |to: &Square| {
            position.board.occupied()
                & (crate::geometry::between(from, *to)
                    | to.bit()
                    | Square::at(to.file(), from.rank()).bit())
                != from.bit()
        };
        moves.extend(steps.filter(occupied).map(|to| Move::new(from, to)));
    }
    moves.sort_unstable();
    moves.dedup();
    moves.retain(|&mv| why_illegal(&game, mv).is_some());
    moves
}

/// The moves that are missing or extra in a shrunk case, where the evidence leaves one choice.
pub(super) fn wrong_moves(
    probe: &mut Probe,
    case: &LegalCase,
    way: Way,
) -> Result<Vec<Move>, Halt> {
    let end = case.end();
    let Some(got) = probe.perft(case)? else { return Ok(Vec::new()) };
    let count = got.total.abs_diff(nodes(&end, 1)) as usize;
    let candidates = if way == Way::Missing { legal_moves(&end) } else { near_misses(&end) };

    // Most engines play only a move that they generate: see which ones this one treats wrongly.
    let mut odd = Vec::new();
    for &mv in &candidates {
        let after = probe.total_after(case, mv)?;
        let refused = after.is_none_or(|total| total == got.total);
        let played_rightly =
            way == Way::Missing && after == Some(nodes(&raydiff_movegen::play(&end, mv), 1));
        if if way == Way::Missing { refused && !played_rightly } else { !refused } {
            odd.push(mv);
        }
    }
    if odd.len() == count && (odd.len() < candidates.len() || count == 1) {
        return Ok(odd);
    }

    // Else the moves of one kind, if only they number as many and, one ply deeper, add up.
    let deeper = probe
        .perft(&LegalCase { depth: 2, ..case.clone() })?
        .map(|got| got.total.abs_diff(nodes(&end, 2)));
    let mut kinds = BTreeMap::<_, Vec<Move>>::new();
    for mv in candidates {
        kinds.entry(rules::explain(&end, way, mv).diagnosis as usize).or_default().push(mv);
    }
    let adds_up = |moves: &Vec<Move>| {
        let (game, them) = (Game::from(&end), !end.turn);
        let replies = |&mv: &Move| {
            (
                game.play(mv).legal_moves().len() as u64,
                u64::from(game.play(mv).checkers(!them).len()),
            )
        };
        let (leaves, king_captures) =
            moves.iter().map(replies).fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        deeper.is_some_and(|deeper| deeper == leaves || deeper + king_captures == leaves)
    };
    let mut fitting = kinds.into_values().filter(|moves| moves.len() == count).filter(adds_up);
    Ok(fitting.next().filter(|_| fitting.next().is_none()).unwrap_or_default())
}
