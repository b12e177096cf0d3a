//! Plays a case's moves again on a board that a shrink step has changed.

use raydiff_board::{Move, Position, Role};
use raydiff_cases::legal::{case::LegalCase, repair::without_stale_rights};
use raydiff_question::{geometry::Event, oracle::legal_moves};

/// Which replacements are tried for a move that is no longer legal. These are indices into the
/// legal moves, sorted from least to most disturbing.
const STAND_IN_PLACES: [usize; 2] = [0, 3];

/// Replays the case from another start. Returns no case if the start is unplayable, one case if all
/// moves stay legal, and otherwise one case for each choice of replacement moves.
pub(super) fn replayed_from(case: &LegalCase, start: Position) -> Vec<LegalCase> {
    let Some(start) = without_stale_rights(start) else { return Vec::new() };
    if raydiff_naive::playable(&start).is_err() {
        return Vec::new();
    }
    let mut cases = Vec::new();
    for place in STAND_IN_PLACES {
        cases.extend(with_stand_ins(case, start, place));
    }
    cases.dedup();
    cases
}

/// The case from each of these starts.
pub(super) fn replayed_from_each(
    case: &LegalCase,
    starts: impl IntoIterator<Item = Position>,
) -> Vec<LegalCase> {
    starts.into_iter().flat_map(|start| replayed_from(case, start)).collect()
}

/// Replays the case from this start, replacing each illegal move. Returns `None` if the game ends
/// early.
fn with_stand_ins(case: &LegalCase, start: Position, place: usize) -> Option<LegalCase> {
    let mut replayed = LegalCase::new(start, case.depth);
    let mut position = start;
    for &wanted in &case.moves {
        let mv = move_or_stand_in(&position, wanted, place)?;
        position = raydiff_movegen::play(&position, mv);
        replayed.moves.push(mv);
    }
    Some(replayed)
}

/// Returns `wanted` if it is legal, or else the replacement move at index `place`.
fn move_or_stand_in(position: &Position, wanted: Move, place: usize) -> Option<Move> {
    let mut moves = legal_moves(position);
    if moves.is_empty() {
        return None;
    }
    if moves.contains(&wanted) {
        return Some(wanted);
    }
    moves.sort_by_cached_key(|&mv| Disturbance::of(position, mv, wanted));
    Some(moves[place % moves.len()])
}

/// How much a replacement move changes the case. Fields are compared in order, `false` first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Disturbance {
    goes_elsewhere: bool,
    loses_castling_right: bool,
    is_capture_or_special: bool,
    /// Breaks ties.
    mv: Move,
}

impl Disturbance {
    fn of(position: &Position, mv: Move, wanted: Move) -> Self {
        let moves_castling_rook = position.castling.has(mv.from);
        let moves_castling_king = position.board.role(Role::King).has(mv.from)
            && position.castling_rooks(position.turn).any();
        Self {
            goes_elsewhere: mv.to != wanted.to,
            loses_castling_right: moves_castling_rook || moves_castling_king,
            is_capture_or_special: !matches!(Event::of(position, mv), Event::Quiet(_)),
            mv,
        }
    }
}
