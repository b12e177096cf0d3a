//! From the rows and the total that a program prints to the answer that it means.

use raydiff_board::{Move, Wing};

use super::reply::{self, Said};
use crate::{answer::Perft, case::LegalCase, geometry::Castle, oracle};

/// What a line of the answer to this case says, with castling as a row like any other.
pub(super) fn read(line: &str, case: &LegalCase) -> Said {
    match reply::read(line) {
        Said::Castles(wing, leaves) => {
            castling(case, wing).map_or(Said::Other, |mv| Said::Row(mv, leaves))
        }
        said => said,
    }
}

fn castling(case: &LegalCase, wing: Wing) -> Option<Move> {
    let end = case.end();
    let king = end.board.king(end.turn)?;
    let rook = end.castling_rook(end.turn, wing).unwrap_or(wing.corner(end.turn));
    Some(Move::new(king, if end.chess960 { rook } else { Castle::new(king, rook).king_to }))
}

/// The answer that these rows make.
pub(super) fn listed(mut rows: Vec<(Move, u64)>, case: &LegalCase) -> Perft {
    if case.depth == 1 {
        // Some engines print 0 for a leaf.
        rows.iter_mut().for_each(|row| row.1 = 1);
    } else if !rows.is_empty() {
        // Others print no row for a move with no leaves. Depth 1 shows whether they know the move.
        let end = case.end();
        let is_hidden = |&mv: &Move| {
            rows.iter().all(|row| row.0 != mv)
                && oracle::nodes(&raydiff_movegen::play(&end, mv), case.depth - 1) == 0
        };
        let hidden: Vec<_> = oracle::legal_moves(&end).into_iter().filter(is_hidden).collect();
        rows.extend(hidden.into_iter().map(|mv| (mv, 0)));
    }
    Perft::divided(rows)
}

/// That answer with the total as printed. Rows that cannot be trusted leave the total alone.
pub(super) fn with_total(listed: Perft, total: u64, case: &LegalCase, divides: bool) -> Perft {
    let (adds_up, shallow) = (listed.total == total, case.depth == 1);
    let trusted = |rows: &Vec<_>| match rows.is_empty() {
        true => divides && adds_up && shallow,
        // A row may hold several numbers, and of short algebraic moves only a few are read.
        false => adds_up || divides && shallow,
    };
    Perft { total, rows: listed.rows.filter(trusted) }
}
