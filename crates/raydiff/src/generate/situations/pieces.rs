//! Situations of plain moves, pawns and sheer numbers.

use raydiff_board::{Bitboard, Role};

use super::{Scene, pawn_way};
use crate::geometry::{direction, origins};

pub(super) fn moves(scene: &mut Scene) {
    for role in Role::ALL {
        let mut reached = Bitboard::EMPTY;
        for from in scene.board.pieces(scene.us, role) {
            let reach = scene.reach[from.index()] & !scene.ours;
            if reach.any() {
                note!(scene, MovesFrom, role, from);
            }
            reached |= reach;
            if role.slider().is_some() {
                for to in reach & (scene.theirs | Bitboard::EDGES) {
                    note!(scene, Slides, role, direction(from, to), from.distance(to));
                }
            }
        }
        // Elsewhere a quiet move is so common that it would only cost time.
        for to in reached
            & !scene.theirs
            & if role == Role::Pawn { Bitboard::FULL } else { Bitboard::EDGES }
        {
            note!(scene, MovesTo, role, to);
        }
        for to in reached & scene.theirs {
            note!(scene, CapturesOn, role, to);
            note!(scene, Captures, role, scene.role(to));
        }
    }
}

pub(super) fn pawns(scene: &mut Scene) {
    let (us, in_check, mut promotions) = (scene.us, scene.checkers.any(), 0);
    for from in scene.board.pieces(us, Role::Pawn) {
        let Some(ahead) = from.offset(0, us.forward()) else { continue };
        let (reach, occupied) = (scene.reach[from.index()], scene.occupied());
        let second = ahead.offset(0, us.forward()).filter(|_| from.rank() == us.rank(1));
        match (occupied.has(ahead), second) {
            (true, Some(to)) if !occupied.has(to) => {
                note!(scene, PawnBlocked, from.file(), 1_u8, scene.theirs.has(ahead))
            }
            (true, _) => note!(scene, PawnBlocked, from.file(), 0_u8, scene.theirs.has(ahead)),
            (false, Some(to)) if occupied.has(to) => {
                note!(scene, PawnBlocked, from.file(), 2_u8, scene.theirs.has(to))
            }
            (false, Some(to)) if reach.has(to) => note!(scene, DoubleStep, from.file(), in_check),
            _ => {}
        }
        let attacks = origins(Role::Pawn, !us, from, occupied);
        for to in attacks & reach {
            note!(scene, PawnCaptures, from, pawn_way(from, to));
        }
        let by_number = Bitboard(ahead.bit().0 << 1 | ahead.bit().0 >> 1);
        if (by_number & !attacks & scene.theirs).any() && !in_check {
            note!(scene, PawnFacesEdge, from);
        }
        if from.rank() != us.rank(6) {
            continue;
        }
        let pinned = (scene.attackers(scene.king, occupied ^ from.bit()) & !scene.checkers).any();
        for to in attacks & scene.theirs | ahead.bit() & !occupied {
            let (way, legal) = (pawn_way(from, to), reach.has(to));
            note!(scene, Promotes, from.file(), way, legal, in_check);
            if pinned {
                note!(scene, PromotesPinned, way, legal);
            }
            if legal && to != ahead {
                note!(scene, PromotionTakes, way, scene.role(to));
            }
        }
        promotions += reach.len();
    }
    note!(scene, Promotions, promotions);
}

pub(super) fn sizes(scene: &mut Scene) {
    note!(scene, Moves, scene.moves.len() / 8);
    note!(scene, Pieces, scene.occupied().len());
    let passant = scene.position.en_passant.map_or(Bitboard::EMPTY, |square| square.bit());
    let (mut movers, mut takers) = (0_u8, 0_u8);
    for from in scene.ours {
        let special =
            if scene.board.role(Role::Pawn).has(from) { passant } else { Bitboard::EMPTY };
        movers += u8::from((scene.reach[from.index()] & !special).any());
        takers += u8::from((scene.reach[from.index()] & special).any());
    }
    note!(scene, Movers, movers, takers);
    for role in &Role::ALL[..5] {
        note!(scene, Material, false, *role, (scene.board.role(*role) & scene.ours).len());
        note!(scene, Material, true, *role, (scene.board.role(*role) & scene.theirs).len());
    }
}
