//! Traces a count that is wrong only inside a search to the sort of move that it needs.

use raydiff_board::{Position, Role};
use raydiff_cases::legal::{case::LegalCase, compare::follow_up::is_inconsistent};
use raydiff_naive::Game;
use raydiff_question::{causes::fault::Root, error::Halt, oracle::legal_moves, traits::Probe};

use super::{
    Found,
    faults::{LegalFault, MoveSort},
    playing::root_in_make,
};
use crate::legal::{
    boards::{stripped, where_legal},
    diagnose::company::{Company, spoilt_by_company},
    wrong_move::WrongMove,
};

/// How many plies of a search are examined for special moves.
const MOST_PLIES: u32 = 3;

/// The root of a shrunk deep case. Shrinking has taken away each right and each piece that it
/// could, so the case needs what is left, unless an ordinary capture of it goes wrong by itself.
pub(super) fn root(probe: &mut dyn Probe<LegalCase>, case: &LegalCase) -> Result<Root, Halt> {
    let position = case.end();
    let mut sort = rarest_sort(case);
    if sort != MoveSort::Plain
        && let Some(search) = with_ordinary_capture_alone(&position)
        && is_inconsistent(probe, &search)?
    {
        sort = MoveSort::Plain;
    }
    Ok(Root::at(LegalFault::Searching(sort).into()))
}

/// A search of a board that has nothing special, and the first capture of this one.
fn with_ordinary_capture_alone(position: &Position) -> Option<LegalCase> {
    let victims = position.board.color(!position.turn);
    let mut mv = legal_moves(position).into_iter().find(|mv| victims.has(mv.to))?;
    let mut bare = stripped(position, mv);
    if bare.board.role(Role::Pawn).has(mv.from) {
        bare.board.put(mv.from, Role::Bishop.of(bare.turn));
        mv.promotion = None;
    }
    let search = LegalCase::new(where_legal(bare, mv).next()?, 2);
    if rarest_sort(&search) != MoveSort::Plain {
        return None;
    }
    Some(search)
}

/// The rarest special move in a search, or `Plain` if there is none. A castling right or an en
/// passant square counts as that move.
pub fn rarest_sort(search: &LegalCase) -> MoveSort {
    let position = search.end();
    let mut rarest = rarest_within(&position, search.depth.min(MOST_PLIES));
    if position.castling.any() {
        rarest = rarest.min(MoveSort::Castling);
    }
    if position.en_passant.is_some() {
        rarest = MoveSort::EnPassant;
    }
    if rarest > MoveSort::Castling { MoveSort::Plain } else { rarest }
}

/// The rarest sort of move in the next so many plies.
fn rarest_within(position: &Position, plies: u32) -> MoveSort {
    let mut rarest = MoveSort::Plain;
    if plies == 0 {
        return rarest;
    }
    for mv in legal_moves(position) {
        let below = rarest_within(&raydiff_movegen::play(position, mv), plies - 1);
        rarest = rarest.min(below).min(MoveSort::of(position, mv));
    }
    rarest
}

/// An engine that tests a move by making and unmaking it shows a bug in unmake at depth 1, in the
/// moves that it tests next. So if the shrunk board still has another capture or special move, this
/// tests whether unmaking that move corrupts the board.
pub fn root_in_sibling(probe: &mut dyn Probe<LegalCase>, wrong: &WrongMove) -> Found {
    let position = &wrong.position;
    let mut siblings = Game::from(position).pseudo_legal_moves();
    let own_sort = MoveSort::of(position, wrong.mv);
    let is_special = own_sort < MoveSort::Capture;
    siblings
        .retain(|&mv| mv != wrong.mv && !(is_special && MoveSort::of(position, mv) == own_sort));
    let Some(sibling) = siblings.into_iter().min_by_key(|&mv| MoveSort::of(position, mv)) else {
        return Ok(None);
    };
    let sort = MoveSort::of(position, sibling);
    if sort > MoveSort::Capture {
        return Ok(None);
    }
    // Shrinking would have dropped a right that the bug does not need.
    if matches!(sort, MoveSort::EnPassant | MoveSort::Castling)
        && let Some(root) = root_in_make(probe, position, sibling)?
    {
        return Ok(Some(root));
    }
    let Some(bare) = where_legal(stripped(position, sibling), sibling).next() else {
        return Ok(None);
    };
    let search = LegalCase::new(bare, 2);
    let Some(Company { row, .. }) = spoilt_by_company(probe, &search)? else { return Ok(None) };
    Ok(Some(Root {
        title: Some("unmake does not restore the position".to_owned()),
        observed: Some(format!(
            "In {bare}, which has {sibling} too, the count under {row} is wrong, \
             and correct in a search from another position."
        )),
        look: Some(format!("Look at what unmake restores after a move such as {sibling}.")),
        is_echo: true,
        ..root(probe, &search)?
    }))
}
