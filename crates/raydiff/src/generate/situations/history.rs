//! Situations of state that an engine carries: what moves left behind, and what must be taken back.

use raydiff_board::{Bitboard, Color, Move, Position, Role, Square, Wing};

use super::{Scene, catalogue::Touch, special};
use crate::{
    case::LegalCase,
    geometry::{Castle, Event, Lookalike, checkers, en_passant_takers},
};

fn is_special(event: Event) -> bool {
    !matches!(event, Event::Quiet(_) | Event::Capture(_))
}

pub(super) fn played(scene: &mut Scene, case: &LegalCase) {
    if case.moves.is_empty() {
        return;
    }
    let ready = Wing::ALL.map(|wing| castling_home(scene, &case.start, wing));
    let (mut position, mut lapsing) = (case.start, false);
    for (ply, &mv) in case.moves.iter().enumerate() {
        let (event, ago) = (Event::of(&position, mv), case.moves.len() - 1 - ply);
        note!(scene, After, event, ago, scene.checkers.any());
        if is_special(event) {
            note!(scene, AfterOnFile, event, mv.to.file(), ago);
        }
        if let (Event::Capture(role), Some(victim)) = (event, position.board.role_at(mv.to)) {
            note!(scene, AfterTaking, role, victim);
        }
        if let Some((like, role)) =
            Lookalike::of(&position, mv).zip(position.board.role_at(mv.from))
        {
            // A double step leaves a trace only for a pawn that stands ready beside it.
            let beside = [-1, 1].into_iter().filter_map(|files| mv.to.offset(files, 0));
            let ready =
                beside.collect::<Bitboard>() & position.board.pieces(!position.turn, Role::Pawn);
            if like != Lookalike::DoubleStep || ready.any() {
                note!(scene, Resembles, role, like, mv.to.file(), ago);
            }
        }
        if lapsing {
            note!(scene, Lapsed, event, ago);
        }
        let still_there =
            event == Event::DoubleStep && scene.board.pieces(!scene.us, Role::Pawn).has(mv.to);
        lapsing |= still_there && special::lapsed(scene, mv.to).next().is_some();
        for (wing, home) in Wing::ALL.into_iter().zip(ready) {
            let Some(home) = home else { continue };
            let held = |at: &Position| at.castling.has(home);
            let status = if held(scene.position) { 0 } else { 2 - u8::from(held(&case.start)) };
            let occupant =
                scene.board.get(home).map_or(1, |p| 2 * u8::from(p != Role::Rook.of(scene.us)));
            note!(scene, Rights, wing, status, touch(scene.us, home, &position, mv), occupant);
        }
        position = raydiff_movegen::play(&position, mv);
    }
}

/// The rook's home, if nothing but the right and the rook is needed to castle on this wing.
fn castling_home(scene: &Scene, start: &Position, wing: Wing) -> Option<Square> {
    let (us, king) = (scene.us, scene.king);
    let unmoved = start.castling_rook(us, wing).filter(|_| start.board.king(us) == Some(king));
    let home = unmoved.or((king == Square::at(4, us.rank(0))).then(|| wing.corner(us)))?;
    let castle = Castle::new(king, home);
    let open = (castle.room & scene.occupied()).is_empty()
        && special::unsafe_squares(scene, &castle).is_empty();
    open.then_some(home)
}

/// What a move does that might be taken to bear on the right of the rook on `home`.
fn touch(us: Color, home: Square, position: &Position, mv: Move) -> Touch {
    let board = &position.board;
    let homes = position.castling | Bitboard::BACK_RANKS & (Bitboard::file(0) | Bitboard::file(7));
    let is_home = |square: Square| homes.has(square) && board.role(Role::Rook).has(square);
    let facing = |square: Square| square.file() == home.file();
    let (ours, role) = (position.turn == us, board.role_at(mv.from));
    let takes_rook = board.pieces(!position.turn, Role::Rook).has(mv.to);
    match (ours, role) {
        (false, _) if takes_rook && mv.to == home => match role {
            Some(Role::Pawn) => Touch::RookTakenByPromotion,
            Some(Role::King) => Touch::RookTakenByKing,
            _ if is_home(mv.from) => Touch::RookTakenByRook,
            _ => Touch::RookTaken,
        },
        (true, Some(Role::King)) => Touch::KingMoved,
        (true, _) if mv.from == home => Touch::RookLeft,
        (false, _) if takes_rook && is_home(mv.to) => Touch::OtherRookTaken,
        (false, _) if takes_rook => Touch::SpareRookTaken,
        (true, _) if takes_rook && is_home(mv.to) && facing(mv.to) => Touch::FacingRookTaken,
        (true, _) if takes_rook && is_home(mv.to) => Touch::FarRookTaken,
        (true, _) if is_home(mv.from) => Touch::OtherRookLeft,
        (true, Some(Role::Rook)) if facing(mv.from) => Touch::RookLeftFile,
        (true, Some(Role::Rook)) if mv.from.rank() == home.rank() => Touch::RookLeftRank,
        (true, _) if checkers(board, us).any() => Touch::Checked,
        (false, _) if is_home(mv.from) && facing(mv.from) => Touch::FacingRookLeft,
        (false, _) if is_home(mv.from) => Touch::FarRookLeft,
        (false, _) if matches!(Event::of(position, mv), Event::Castling(_)) => Touch::EnemyCastled,
        (false, Some(Role::King)) => Touch::EnemyKingMoved,
        _ => Touch::Nothing,
    }
}

pub(super) fn unmakes(scene: &mut Scene) {
    let position = scene.position;
    let held = |color: Color| u8::from(position.castling_rooks(color).any());
    let (rights, passant) =
        (held(scene.us) + 2 * held(!scene.us), en_passant_takers(position).any());
    for &mv in scene.moves {
        let event = Event::of(position, mv);
        note!(scene, Unmakes, event, rights, passant);
        if is_special(event) {
            note!(scene, UnmakesOnFile, event, mv.to.file());
        }
        if scene.theirs.has(mv.to) {
            note!(scene, UnmakesCapture, event, scene.role(mv.to), position.castling.has(mv.to));
        }
    }
}
