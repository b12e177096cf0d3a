//! The lowest layer: how a piece moves when no king and no other piece has a part in it.

use raydiff_board::{Move, Position, Role, Square};
use raydiff_cases::legal::{case::LegalCase, rules};
use raydiff_question::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    error::Halt,
    geometry::{Event, neighbours},
    symptom::{Symptom, Way},
    traits::Probe,
};

use super::{Found, side_effect_of};
use crate::{
    edit::Outcome,
    legal::{
        boards::{attacking_squares, cleared, stripped, where_legal, with_kings, with_piece},
        diagnose::slider_faults,
        wrong_move::{WrongMove, ask_all},
    },
};

/// On how many boards, with the kings in different places, a move must go wrong.
const KING_PLACINGS: usize = 2;
/// From how many squares another kind of piece must fail to reach the same square.
const OTHER_ORIGINS: usize = 3;

/// The root of a missing or duplicated move that is as wrong on a board with nothing else on it.
pub(super) fn root_on_bare_board(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    diagnosis: Diagnosis,
) -> Found {
    let bare = wrong.on(stripped(&wrong.position, wrong.mv));
    let Some(mut lowest) = shown_with_kings_apart(probe, &bare)? else { return Ok(None) };
    while let Some(plainer) = plainer_pawn_move(&lowest) {
        let Some(shown) = shown_with_kings_apart(probe, &plainer)? else { break };
        lowest = shown;
    }
    let name = name_of(probe, &lowest)?;
    let mut root =
        if name == diagnosis { by_itself(name, wrong) } else { side_effect_of_move(name, &lowest) };
    root.faults.extend(other_pieces_that_fail(probe, &lowest)?);
    Ok(Some(root))
}

/// The root of a move that is wrong whatever else is on the board.
fn by_itself(name: Diagnosis, wrong: &WrongMove) -> Root {
    let mut root = Root::named(name);
    root.observed = Some(format!(
        "{} is {} too with every other piece out of the way.",
        wrong.mv,
        wrong.way.name()
    ));
    if name == Diagnosis::KingMissing {
        root.look = Some("Look at how the king's steps are generated.".to_owned());
    }
    root
}

/// The root of a case that is a side effect of this wrong move of a piece.
pub(super) fn side_effect_of_move(name: Diagnosis, lowest: &WrongMove) -> Root {
    let WrongMove { position, way, mv } = lowest;
    side_effect_of(name, format!("{mv} is {} in {position} too.", way.name()))
}

/// The root of missing castling where the enemy king attacks a square that only the rook uses, and
/// the target castles once that king is elsewhere.
pub(super) fn root_of_castling_near_king(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Found {
    let WrongMove { position, mv, .. } = *wrong;
    let (Some(castle), Some(king)) = (wrong.castle(), position.board.king(!position.turn)) else {
        return Ok(None);
    };
    let rook_squares = (castle.room | position.castling_rooks(position.turn)) & !castle.path;
    let Some(attacked) = (rook_squares & neighbours(king)).first() else { return Ok(None) };
    let far_away = with_kings(cleared(position, king.bit()), rook_squares | castle.path).next();
    let Some(far_away) = far_away.filter(|_| wrong.rule() == Diagnosis::CastlingMissing) else {
        return Ok(None);
    };
    let observed =
        format!("The enemy king attacks {attacked}. With that king elsewhere, {mv} is listed.");
    let is_cured = wrong.on(far_away).ask(probe)? == Outcome::Cured;
    Ok(is_cured.then(|| side_effect_of(Diagnosis::CastlingHarmless, observed)))
}

/// The diagnosis of a move that is wrong on an otherwise empty board.
pub(super) fn name_of(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Result<Diagnosis, Halt> {
    let WrongMove { position, way, mv } = *wrong;
    let of_rays = slider_faults::diagnose(probe, &position, way, mv)?;
    Ok(of_rays.unwrap_or_else(|| rules::explain(&position, way, mv)).diagnosis)
}

/// The move on a board with kings, if it is wrong wherever they were put.
pub(super) fn shown_with_kings_apart(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Result<Option<WrongMove>, Halt> {
    let boards = where_legal(wrong.position, wrong.mv).take(KING_PLACINGS);
    let placed: Vec<WrongMove> = boards.map(|position| wrong.on(position)).collect();
    if ask_all(probe, &placed)? != Outcome::Kept {
        return Ok(None);
    }
    Ok(placed.first().copied())
}

/// A simpler move of the same pawn, such as a single push for a double push. The board has no
/// kings.
fn plainer_pawn_move(wrong: &WrongMove) -> Option<WrongMove> {
    let mut position = stripped(&wrong.position, wrong.mv);
    let us = position.turn;
    let mut mv = wrong.mv;
    match Event::of(&position, mv) {
        Event::Promotion(Role::Queen, _) => {
            let two_ranks_back = |square: Square| square.offset(0, -2 * us.forward());
            mv = Move::new(two_ranks_back(mv.from)?, two_ranks_back(mv.to)?);
            let victim = position.board.get(wrong.mv.to);
            position = cleared(position, position.board.occupied());
            position = with_piece(position, mv.from, Role::Pawn.of(us));
            if let Some(victim) = victim {
                position = with_piece(position, mv.to, victim);
            }
        }
        Event::Promotion(..) => mv.promotion = Some(Role::Queen),
        Event::DoubleStep => mv.to = mv.from.offset(0, us.forward())?,
        Event::EnPassant => {
            position = cleared(Position { en_passant: None, ..position }, !mv.from.bit());
            position = with_piece(position, mv.to, Role::Pawn.of(!us));
        }
        Event::Quiet(_) | Event::Capture(_) | Event::Castling(_) => return None,
    }
    Some(WrongMove { position, way: wrong.way, mv })
}

/// The bugs of the other kinds of piece that cannot get to the same square from anywhere.
fn other_pieces_that_fail(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Result<Vec<Fault>, Halt> {
    let mut faults = Vec::new();
    if Event::of(&wrong.position, wrong.mv).is_special() {
        return Ok(faults);
    }
    let to = wrong.mv.to;
    let empty = cleared(wrong.position, !to.bit());
    for role in [Role::Knight, Role::King, Role::Rook] {
        if Some(role) == wrong.mover() {
            continue;
        }
        let piece = role.of(empty.turn);
        let mut moves = Vec::new();
        for from in attacking_squares(&empty, piece, to) {
            let mv = Move::new(from, to);
            let placed = where_legal(with_piece(empty, from, piece), mv).next();
            moves.extend(placed.map(|position| WrongMove { position, way: wrong.way, mv }));
        }
        moves.truncate(OTHER_ORIGINS);
        if ask_all(probe, &moves)? == Outcome::Kept {
            faults.push(Fault::named(name_of(probe, &moves[0])?));
        }
    }
    Ok(faults)
}

/// Links a piece's missing moves to its extra moves, if there are equally many. One wrong entry in
/// a table of steps causes both.
pub(super) fn stand_ins(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Result<Vec<Fault>, Halt> {
    let mut missing = Vec::new();
    let mut surplus = Vec::new();
    for symptom in probe.symptoms(&LegalCase::new(wrong.position, 1))? {
        let Symptom::Move(way, mv) = symptom else { continue };
        let other = WrongMove { position: wrong.position, way, mv };
        if mv.from != wrong.mv.from || other.threat().is_some() {
            continue;
        }
        let fault = Fault::named(rules::diagnosis(&wrong.position, way, mv));
        if way == Way::Missing { missing.push(fault) } else { surplus.push(fault) }
    }
    if missing.len() != surplus.len() {
        return Ok(Vec::new());
    }
    Ok([missing, surplus].concat())
}
