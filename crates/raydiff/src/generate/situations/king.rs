//! Situations of the king's safety: pins, checks and its own steps.

use raydiff_board::{Bitboard, Role, Slider, Square};

use super::{Scene, sole};
use crate::geometry::{attackers, between, direction, origins, rays};

/// Where a piece of ours could go if its king did not matter, double steps apart.
fn temptations(scene: &Scene, from: Square, role: Role) -> Bitboard {
    let attacks = origins(role, !scene.us, from, scene.occupied());
    if role != Role::Pawn {
        return attacks & !scene.ours;
    }
    let ahead = from.offset(0, scene.us.forward()).map_or(Bitboard::EMPTY, Square::bit);
    attacks & scene.theirs | ahead & !scene.occupied()
}

pub(super) fn lines(scene: &mut Scene) {
    let (king, mut pins) = (scene.king, 0_u8);
    let sliders = scene.board.role(Role::Bishop)
        | scene.board.role(Role::Rook)
        | scene.board.role(Role::Queen);
    for enemy in rays(Slider::Queen, king) & scene.theirs & sliders {
        let (line, way, pinner) = (between(king, enemy), direction(king, enemy), scene.role(enemy));
        let blockers = line & scene.occupied();
        let aims = pinner.slider().is_some_and(|slider| rays(slider, enemy).has(king));
        match (sole(blockers).filter(|&piece| scene.ours.has(piece)), aims) {
            (Some(piece), true) => {
                pins += 1;
                pinned(scene, piece, enemy);
            }
            (Some(_), false) => note!(scene, WrongPinner, way, pinner),
            (None, true) if blockers.len() == 2 => {
                let near = origins(Role::Queen, scene.us, king, blockers) & blockers;
                let is_theirs = |set: Bitboard| (set & scene.theirs).any();
                note!(scene, NearlyPinned, way, is_theirs(near), is_theirs(blockers ^ near));
            }
            _ => {}
        }
    }
    note!(scene, Pins, pins);
}

fn pinned(scene: &mut Scene, piece: Square, pinner: Square) {
    let (role, way) = (scene.role(piece), direction(scene.king, pinner));
    let reach = scene.reach[piece.index()];
    note!(scene, Pinned, role, way, scene.role(pinner), scene.checkers.any());
    if (reach & !pinner.bit()).any() {
        note!(scene, PinnedMoves, role, way, false);
    }
    if reach.has(pinner) {
        note!(scene, PinnedMoves, role, way, true);
    }
    let denied = temptations(scene, piece, role) & !reach;
    match sole(scene.checkers) {
        Some(checker) if (denied & (between(scene.king, checker) | checker.bit())).any() => {
            note!(scene, PinnedTempted, role, way, 1_u8);
        }
        None if (denied & scene.theirs).any() => note!(scene, PinnedTempted, role, way, 0_u8),
        _ => {}
    }
    if role == Role::Pawn && piece.rank() == scene.us.rank(1) && scene.checkers.is_empty() {
        note!(scene, PinnedTempted, role, way, 2_u8);
    }
}

pub(super) fn checks(scene: &mut Scene) {
    let (king, occupied) = (scene.king, scene.occupied());
    if scene.moves.is_empty() {
        note!(scene, NoMoves, scene.checkers.any());
    }
    if let Some(checker) = sole(scene.checkers) {
        let role = scene.role(checker);
        note!(scene, Checked, role, direction(king, checker), king.distance(checker) == 1);
        if role.slider().is_none() {
            note!(scene, CheckedOn, role, checker);
        }
        for mv in scene.moves.iter().filter(|mv| mv.from != king || mv.to == checker) {
            note!(scene, Evades, scene.role(mv.from), mv.to == checker, role);
        }
    } else if let (Some(first), Some(second)) =
        (scene.checkers.first(), scene.checkers.iter().nth(1))
    {
        for (met, other) in [(first, second), (second, first)] {
            let reached =
                |square| (attackers(scene.board, square, scene.us, occupied) & !king.bit()).any();
            let answer =
                if reached(met) { 2 } else { u8::from(between(king, met).iter().any(reached)) };
            note!(scene, DoubleCheck, scene.role(met), scene.role(other), answer);
        }
    }
}

pub(super) fn steps(scene: &mut Scene) {
    let (king, occupied) = (scene.king, scene.occupied());
    let pawns = scene.board.pieces(!scene.us, Role::Pawn);
    for to in origins(Role::King, scene.us, king, occupied) & !scene.ours {
        if scene.reach[king.index()].has(to) {
            for pawn in origins(Role::King, scene.us, to, occupied) & pawns {
                note!(scene, PawnHarmless, direction(to, pawn));
            }
        } else if let Some(attacker) = sole(scene.attackers(to, occupied ^ king.bit())) {
            let role = scene.role(attacker);
            let behind = role.slider().is_some() && between(attacker, to).has(king);
            let how = if behind { 2 } else { u8::from(scene.theirs.has(to)) };
            note!(scene, StepAttacked, direction(king, to), role, how);
            note!(scene, SquareAttacked, role, to);
        }
    }
}
