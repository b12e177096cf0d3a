//! Situations of castling and en passant.

use raydiff_board::{Bitboard, Color, Role, Square, Wing};

use super::{Scene, catalogue::Passant, pawn_way, sole};
use crate::geometry::{Castle, attackers, between, direction, en_passant_takers, origins};

/// The squares of the king's path that are attacked.
pub(super) fn unsafe_squares(scene: &Scene, castle: &Castle) -> Bitboard {
    castle.path.iter().filter(|&square| scene.attackers(square, scene.occupied()).any()).collect()
}

pub(super) fn castling(scene: &mut Scene) {
    let (position, us, king) = (scene.position, scene.us, scene.king);
    if king.rank() != us.rank(0) {
        return;
    }
    for wing in Wing::ALL {
        let right = position.castling_rook(us, wing);
        let corner = Some(wing.corner(us))
            .filter(|&at| king.file() == 4 && scene.board.get(at) == Some(Role::Rook.of(us)));
        let Some(rook) = right.or(corner) else { continue };
        let castle = Castle::new(king, rook);
        let (blockers, attacked) = (castle.room & scene.occupied(), unsafe_squares(scene, &castle));
        let outcome: u8 = match (blockers.any(), attacked.any()) {
            (false, false) => open(scene, wing, rook, right.is_some()),
            (true, false) if right.is_some() => {
                let Some(square) = sole(blockers) else { continue };
                note!(
                    scene,
                    CastlingBlocked,
                    wing,
                    square.file(),
                    scene.theirs.has(square),
                    scene.role(square)
                );
                if position.castling.has(square) {
                    5
                } else {
                    2 - u8::from(castle.path.has(square))
                }
            }
            (false, true) if right.is_some() => {
                let all = attacked.iter().map(|square| scene.attackers(square, scene.occupied()));
                let Some(attacker) = sole(all.fold(Bitboard::EMPTY, |all, set| all | set)) else {
                    continue;
                };
                if let Some(square) = sole(attacked).or(attacked.has(king).then_some(king)) {
                    note!(
                        scene,
                        CastlingAttacked,
                        wing,
                        square.file(),
                        scene.role(attacker),
                        direction(square, attacker)
                    );
                }
                3
            }
            _ => continue,
        };
        if right.is_some() {
            note!(scene, CastlingFiles, king.file(), rook.file(), outcome);
        }
    }
}

/// Castling that nothing blocks or attacks. Gives its place among the outcomes of `CastlingFiles`.
fn open(scene: &mut Scene, wing: Wing, rook: Square, has_right: bool) -> u8 {
    let (position, us, occupied) = (scene.position, scene.us, scene.occupied());
    let castle = Castle::new(scene.king, rook);
    if scene.attackers(castle.king_to, occupied ^ rook.bit()).any() {
        return 4;
    }
    let rights = |color: Color| {
        let held = |wing| u8::from(position.castling_rook(color, wing).is_some());
        held(Wing::Short) + 2 * held(Wing::Long)
    };
    note!(scene, Castles, wing, has_right, rights(us), rights(!us));
    if has_right {
        for square in Bitboard::rank(us.rank(0)) & !castle.path {
            for attacker in scene.attackers(square, occupied) {
                note!(scene, CastlingUnharmed, wing, square.file(), scene.role(attacker));
            }
        }
        for enemy in Bitboard::rank(us.rank(1)) & scene.theirs {
            note!(scene, CastlingNear, wing, enemy.file(), scene.role(enemy));
        }
    }
    0
}

/// Each of our pawns beside an enemy pawn that looks as if it had just made a double step.
pub(super) fn lapsed(
    scene: &Scene,
    victim: Square,
) -> impl Iterator<Item = (Square, Square)> + use<> {
    let over = Square::at(victim.file(), scene.us.rank(5));
    let open = scene.position.en_passant != Some(over)
        && !scene.occupied().has(over)
        && scene.checkers.is_empty();
    let takers =
        origins(Role::Pawn, scene.us, over, scene.ours) & scene.board.pieces(scene.us, Role::Pawn);
    takers.iter().filter(move |_| open).map(move |taker| (taker, over))
}

pub(super) fn en_passant(scene: &mut Scene, after_moves: bool) {
    let (us, occupied) = (scene.us, scene.occupied());
    for victim in scene.board.pieces(!us, Role::Pawn) & Bitboard::rank(us.rank(4)) {
        for (taker, over) in lapsed(scene, victim) {
            note!(scene, EnPassantLapsed, over.file(), pawn_way(taker, over));
        }
    }
    let Some(over) = scene.position.en_passant else { return };
    let (victim, takers) = (Square::at(over.file(), us.rank(4)), en_passant_takers(scene.position));
    let legal = takers.iter().filter(|taker| scene.reach[taker.index()].has(over)).count();
    note!(scene, EnPassantTakers, over.file(), takers.len(), legal);
    for taker in takers {
        let (reason, enemy) = reason(scene, taker, victim, over);
        note!(scene, EnPassant, over.file(), pawn_way(taker, over), reason, after_moves);
        note!(scene, EnPassantPinner, reason, scene.role(enemy), takers.len());
    }
    if matches!(over.file(), 0 | 7) && scene.checkers.is_empty() {
        for pawn in scene.board.pieces(us, Role::Pawn) & Bitboard::file(7 - over.file()) {
            note!(scene, EnPassantDecoy, over.file(), pawn.rank() + 1);
        }
    }
    let check = if scene.checkers.has(victim) { 1 } else { 2 * u8::from(scene.checkers.any()) };
    for piece in attackers(scene.board, over, us, occupied) {
        note!(scene, EnPassantSquare, scene.role(piece), check);
    }
}

/// Why the capture is legal or not, and the enemy piece that the reason is about.
fn reason(scene: &Scene, taker: Square, victim: Square, over: Square) -> (Passant, Square) {
    let (king, lifted) = (scene.king, scene.occupied() ^ taker.bit());
    let threats = scene.attackers(king, lifted ^ victim.bit() ^ over.bit());
    let pinner = (scene.attackers(king, lifted) & !scene.checkers).first();
    if let Some(enemy) = (threats & !scene.checkers).first().or(threats.first()) {
        let reason = match direction(king, enemy) {
            _ if scene.checkers.has(enemy) => Passant::OtherCheck,
            2 => Passant::OpensRankEast,
            6 => Passant::OpensRankWest,
            0 | 4 => Passant::PinnedOnFile,
            _ => Passant::PinnedOnDiagonal,
        };
        return (reason, enemy);
    }
    let straight = scene.board.role(Role::Rook) | scene.board.role(Role::Queen);
    let on_rank = Bitboard::rank(king.rank()) & straight & scene.theirs;
    let closed = |&enemy: &Square| {
        between(king, enemy).has(taker) && (between(king, enemy) & lifted).len() == 2
    };
    match (pinner, on_rank.iter().find(closed)) {
        _ if scene.checkers.any() => (Passant::TakesChecker, victim),
        (Some(enemy), _) => (Passant::AlongPin, enemy),
        (_, Some(enemy)) => (Passant::RankStillClosed, enemy),
        _ => (Passant::Legal, victim),
    }
}
