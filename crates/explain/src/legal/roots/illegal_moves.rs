//! Tests an illegal move on a board that has only the pieces which make it illegal.

use raydiff_board::{Bitboard, Position, Role, Square};
use raydiff_cases::legal::case::LegalCase;
use raydiff_naive::Game;
use raydiff_question::{
    causes::fault::{Fault, Root},
    error::Halt,
    geometry::{Castle, between, checkers},
    symptom::Way,
    traits::Probe,
};

use super::{Found, side_effect, side_effect_of};
use crate::{
    edit::Outcome,
    legal::{
        boards::{cleared, sound, with_kings},
        wrong_move::{WrongMove, ask_all},
    },
};

/// How many boards are tried, each with the kings on other squares.
const BOARDS: usize = 3;

/// The root of a wrong total, if the target counts one of these illegal moves on simpler boards.
/// The total may also be too low, since making an illegal move can corrupt the board.
pub(super) fn root_of_total(probe: &mut dyn Probe<LegalCase>, suspects: &[WrongMove]) -> Found {
    let mut counted: Vec<WrongMove> = Vec::new();
    for suspect in suspects {
        let is_new_rule = counted.iter().all(|other| other.rule() != suspect.rule());
        if is_new_rule && is_counted(probe, suspect)? {
            counted.push(*suspect);
        }
    }
    let faults = counted.iter().map(|wrong| Fault::named(wrong.rule())).collect();
    Ok(match counted[..] {
        [] => None,
        [wrong] => Some(side_effect_of(
            wrong.rule(),
            format!("On simpler boards the totals are those of a target that lists {}.", wrong.mv),
        )),
        // The totals fit several rules, so none is named.
        _ => Some(side_effect(Root { faults, ..Root::default() })),
    })
}

/// Whether each total is too high by exactly the moves of this piece that break this rule, and
/// is correct without that piece or without the castling right.
fn is_counted(probe: &mut dyn Probe<LegalCase>, suspect: &WrongMove) -> Result<bool, Halt> {
    let boards = on_simpler_boards(suspect);
    for wrong in &boards {
        let suspects = WrongMove::suspects(wrong.position, Way::Extra).into_iter();
        let alike = suspects.filter(|it| it.mv.from == wrong.mv.from && it.rule() == wrong.rule());
        let case = LegalCase::new(wrong.position, 1);
        let surplus = alike.count() as u64;
        let predicted = probe.right(&case).total + surplus;
        if surplus == 0 || probe.answer(&case)?.is_none_or(|got| got.total != predicted) {
            return Ok(false);
        }
        let control = match wrong.castle() {
            Some(_) => Position { castling: Bitboard::EMPTY, ..wrong.position },
            None => cleared(wrong.position, wrong.mv.from.bit()),
        };
        let Some(control) = sound(control) else { return Ok(false) };
        if !probe.is_right(&LegalCase::new(control, 1))? {
            return Ok(false);
        }
    }
    Ok(boards.len() == BOARDS)
}

/// The root of a move that the piece could never make, if the target lists it only in a pin or in
/// check. Many generators have separate code for those, and the ordinary code is then not to blame.
pub(super) fn root_in_pin_or_check(probe: &mut dyn Probe<LegalCase>, wrong: &WrongMove) -> Found {
    let Position { board, turn, .. } = wrong.position;
    if wrong.way != Way::Extra || wrong.threat().is_some() || wrong.mover() == Some(Role::King) {
        return Ok(None);
    }
    let (condition, code) = if wrong.pinners().any() {
        ("the piece is not pinned", "the moves of a pinned piece")
    } else if checkers(&board, turn).any() {
        ("the king is not in check", "check evasions")
    } else {
        return Ok(None);
    };
    if ask_all(probe, &on_simpler_boards(wrong))? != Outcome::Cured {
        return Ok(None);
    }
    Ok(Some(Root {
        observed: Some(format!("{} is not listed on a board where {condition}.", wrong.mv)),
        look: Some(format!("Look at the code that generates {code}.")),
        ..Root::named(wrong.rule())
    }))
}

/// The move on boards with its own pieces, the pieces in its way, and any attacker of its king.
fn on_simpler_boards(wrong: &WrongMove) -> Vec<WrongMove> {
    let WrongMove { position, mv, .. } = *wrong;
    let mut needed = mv.from.bit() | mv.to.bit() | between(mv.from, mv.to);
    if let Some(rook) = Game::from(&position).castling_rook(mv) {
        needed |= Castle::new(mv.from, rook).room | rook.bit();
    }
    if let Some(threat) = wrong.threat() {
        needed |= threat.by.bit() | position.board.pieces(position.turn, Role::King);
    }
    if position.en_passant == Some(mv.to) {
        needed |= Square::at(mv.to.file(), mv.from.rank()).bit();
    }
    let boards = with_kings(cleared(position, !needed), mv.from.bit() | mv.to.bit());
    let boards = boards.map(|board| wrong.on(board));
    boards.filter(|other| other.rule() == wrong.rule()).take(BOARDS).collect()
}
