//! A cheap, deterministic guess at which wrong answers are alike.

use raydiff_board::{Bitboard, Move, Square};
use raydiff_naive::Game;
use serde::{Deserialize, Serialize};

use super::{rules, state};
use crate::{
    answer::Kind,
    case::{Case, LegalCase, SlidesCase},
    compare::{Feature, Lead, Symptom, Way},
    geometry::{Event, between, rays},
};

/// Leads of one signature are counted together, and only the first few are shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signature(u32);

impl Signature {
    /// Every hang has this one, since each step of shrinking one costs a wait.
    pub const HANG: Self = Self(0);

    /// The signature of a lead.
    pub fn of(&Lead { ref case, symptom }: &Lead) -> Self {
        let feature = || Feature::foremost(case) as u8;
        let played = case.legal().is_some_and(|case| !case.moves.is_empty());
        Self(u32::from_be_bytes(match (symptom, case) {
            (Symptom::Failure(Kind::Timeout), _) => return Self::HANG,
            (Symptom::Failure(kind), _) => [1, kind as u8, feature(), 0],
            (Symptom::Total(way), _) => [2, way as u8, feature(), played.into()],
            (Symptom::Inconsistent, _) => [3, feature(), 0, 0],
            (Symptom::NoMovesWhenDrawn, _) => [4, 0, 0, 0],
            (Symptom::NoMoves, _) => [4, 1, feature(), played.into()],
            (Symptom::WrongSide, _) => [4, 2, feature(), played.into()],
            (Symptom::Move(way, mv), Case::Legal(case)) if played => {
                [5, way as u8, after_moves(case, way, mv), 0]
            }
            (Symptom::Move(way, mv), Case::Legal(case)) => {
                let role = case.start.board.role_at(mv.from).map_or(6, |role| role as u8);
                [6, way as u8, rules::explain(&case.start, way, mv).diagnosis as u8, role]
            }
            (Symptom::Square(way, square), Case::Attacks(case)) => {
                on_rays(way, square, &case.as_slides())
            }
            (Symptom::Square(way, square), Case::Slides(case)) => on_rays(way, square, case),
            _ => [8, 0, 0, 0],
        }))
    }

    /// How many of its cases are shrunk: a second one may be another bug, or end smaller.
    pub fn exemplars(self) -> usize {
        if self == Self::HANG { 1 } else { 2 }
    }
}

/// A spoilt board makes any move wrong, so the moves that were played say more than that move.
fn after_moves(case: &LegalCase, way: Way, mv: Move) -> u8 {
    if let Some(explanation) = state::of_rights(case, way, mv) {
        return explanation.diagnosis as u8;
    }
    let events = (0..case.moves.len()).map(|ply| Event::of(&case.after(ply), case.moves[ply]));
    let passant = Game::from(&case.end()).en_passant_victim(mv).is_some();
    events.map(state::made_wrong).map(|diagnosis| diagnosis as u8).min().unwrap_or(0)
        | u8::from(passant) << 7
}

/// The number of pieces is part of it, so that the sweep's simplest board is among those kept.
fn on_rays(way: Way, wrong: Square, case: &SlidesCase) -> [u8; 4] {
    let (from, others) = (case.square(), case.others());
    let marks = [
        !rays(case.slider(), from).has(wrong),
        (between(from, wrong) & others).any(),
        others.has(wrong),
        way == Way::Missing && !others.has(wrong) && Bitboard::EDGES.has(wrong),
    ];
    let place = marks.iter().position(|&mark| mark).unwrap_or(4) as u8;
    [7, way as u8 * 8 + place, case.slider() as u8, others.len().min(3) as u8]
}
