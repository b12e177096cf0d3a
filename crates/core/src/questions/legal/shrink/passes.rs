//! The passes of the shrinker. Each proposes playable cases that may be simpler than a given one.

use raydiff_board::{Bitboard, Color, Move, Position, Role, Square};
use raydiff_naive::Game;

use super::{
    replay::{replayed_from, replayed_from_each},
    shorten::shorten,
};
use crate::{
    geometry::{Event, attackers, between, checkers, neighbours},
    oracle::legal_moves,
    questions::legal::{case::LegalCase, repair::without_stale_rights, wrong_move::WrongMove},
    symptom::Symptom,
};

/// Idle pieces are taken away so many at a time, before they are tried one by one.
const GROUP_SIZES: [usize; 2] = [8, 4];
/// With more pieces than this beside the kings, there are too many pairs to try.
const MAX_PIECES_FOR_PAIRS: u32 = 8;
/// With more pieces than this beside the kings, there are too many triples to try.
const MAX_PIECES_FOR_TRIPLES: u32 = 5;
/// How many other squares are tried for a piece.
const NEW_SQUARES: usize = 3;
/// This shares no factor with 64, so steps of this length visit every square, far apart.
const STRIDE: u8 = 27;
/// The roles that a piece may be exchanged for, from the plainest on.
const PLAINER_ROLES: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// One way of making a case simpler. They are ordered as they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    /// Fewer moves, or less depth.
    Shorten,
    /// Without many pieces at once, of those that seem to play no part.
    RemoveIdleGroups,
    /// Without one piece.
    RemoveOne,
    /// Fresh clocks, or without one right.
    ClearFields,
    /// With a plainer piece in place of one.
    Exchange,
    /// Without two or three pieces, which may be needed only for each other's sake.
    RemoveTwoOrThree,
    /// Without one piece, and with a king elsewhere. A piece may only shield a king, or hem it in.
    RemoveOneAndMoveKing,
    /// With one piece elsewhere, to be rid of a check or a promotion that is there by chance.
    MoveOne,
}

impl Pass {
    /// From the cheap and bold to the costly and fine.
    pub(super) const ALL: [Self; 8] = [
        Self::Shorten,
        Self::RemoveIdleGroups,
        Self::RemoveOne,
        Self::ClearFields,
        Self::Exchange,
        Self::RemoveTwoOrThree,
        Self::RemoveOneAndMoveKing,
        Self::MoveOne,
    ];

    /// The cases to try in place of this one, in order.
    pub(super) fn candidates(self, case: &LegalCase, symptom: Symptom) -> Vec<LegalCase> {
        let mut cases = self.proposals(case, symptom);
        // The later passes run only once the fault was seen to need each right that is left.
        if self > Self::ClearFields {
            cases.retain(|other| {
                other.start.castling == case.start.castling
                    && other.start.en_passant == case.start.en_passant
            });
        }
        cases
    }

    fn proposals(self, case: &LegalCase, symptom: Symptom) -> Vec<LegalCase> {
        let starts = match self {
            Self::Shorten => return shorten(case),
            Self::RemoveIdleGroups => remove_idle_groups(case, symptom),
            Self::RemoveOne => remove_one(case.start),
            Self::ClearFields => clear_fields(case.start),
            Self::Exchange => exchange(case.start),
            Self::RemoveTwoOrThree => remove_two_or_three(case.start),
            Self::RemoveOneAndMoveKing => return remove_one_and_move_king(case, symptom),
            Self::MoveOne => move_one(case.start),
        };
        replayed_from_each(case, starts)
    }
}

/// The squares of every piece but the kings.
fn removable(position: &Position) -> Bitboard {
    position.board.occupied() & !position.board.role(Role::King)
}

fn without(mut position: Position, squares: Bitboard) -> Position {
    position.board.clear(squares);
    position
}

fn remove_idle_groups(case: &LegalCase, symptom: Symptom) -> Vec<Position> {
    let board = &case.start.board;
    let needed = needed_squares(case, symptom);
    let idle = removable(&case.start) & !needed & !squares_of_rights(case);
    let mut groups = vec![idle, idle & board.color(Color::White), idle & board.color(Color::Black)];
    if matches!(symptom, Symptom::Move(..)) {
        groups.insert(0, removable(&case.start) & !needed);
    }
    let idle_squares: Vec<Square> = idle.iter().collect();
    for size in GROUP_SIZES {
        if size >= idle_squares.len() {
            continue;
        }
        for chunk in idle_squares.chunks(size) {
            groups.push(chunk.iter().copied().collect());
        }
    }
    // Clocks seldom matter, so the boldest step resets them too.
    let boldest = Position { halfmove: 0, fullmove: 1, ..without(case.start, groups[0]) };
    let others = groups.into_iter().map(|group| without(case.start, group));
    std::iter::once(boldest).chain(others).collect()
}

/// The squares of the pieces that the played moves and the wrong move are about.
fn needed_squares(case: &LegalCase, symptom: Symptom) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for (ply, &mv) in case.moves.iter().enumerate() {
        squares |= squares_of_move(&case.after(ply), mv);
    }
    if let Symptom::Move(way, mv) = symptom {
        let position = case.end();
        squares |= squares_of_move(&position, mv) | threats_to_king(&position, mv);
        squares |= between(mv.from, mv.to);
        let wrong = WrongMove { position, way, mv };
        squares |= wrong.threat().map_or(Bitboard::EMPTY, |threat| threat.by.bit());
    }
    squares
}

/// Its two squares, and those of the rook that castles or the pawn that is taken en passant.
fn squares_of_move(position: &Position, mv: Move) -> Bitboard {
    let game = Game::from(position);
    let others = [game.castling_rook(mv), game.en_passant_victim(mv)];
    mv.from.bit() | mv.to.bit() | others.into_iter().flatten().collect()
}

/// The squares of the pieces that a right to castle or to take en passant is about.
fn squares_of_rights(case: &LegalCase) -> Bitboard {
    // The victim and its takers are all a king's step from the en passant square.
    case.start.castling | case.end().en_passant.map_or(Bitboard::EMPTY, neighbours)
}

/// The pieces that attack the mover's king once the moving piece has left its square.
fn threats_to_king(position: &Position, mv: Move) -> Bitboard {
    let king = match position.board.king(position.turn) {
        Some(king) if king != mv.from => king,
        _ => mv.to,
    };
    let occupied = position.board.occupied() & !mv.from.bit();
    attackers(&position.board, king, !position.turn, occupied)
}

fn remove_one(start: Position) -> Vec<Position> {
    removable(&start).iter().map(|square| without(start, square.bit())).collect()
}

fn clear_fields(start: Position) -> Vec<Position> {
    let mut simpler = vec![
        Position { halfmove: 0, fullmove: 1, ..start },
        Position { en_passant: None, ..start },
    ];
    for rook in start.castling {
        simpler.push(Position { castling: start.castling & !rook.bit(), ..start });
    }
    simpler
}

/// The next weightier role is tried too, since it may be rid of a check or a promotion.
fn exchange(start: Position) -> Vec<Position> {
    let mut simpler = Vec::new();
    for (square, piece) in start.board.iter() {
        let Some(place) = PLAINER_ROLES.iter().position(|&role| role == piece.role) else {
            continue;
        };
        for role in PLAINER_ROLES.into_iter().take(place + 2) {
            let mut exchanged = start;
            exchanged.board.put(square, role.of(piece.color));
            simpler.push(exchanged);
        }
    }
    simpler
}

fn remove_two_or_three(start: Position) -> Vec<Position> {
    let pieces = removable(&start);
    if pieces.len() > MAX_PIECES_FOR_PAIRS {
        return Vec::new();
    }
    let largest_group = if pieces.len() <= MAX_PIECES_FOR_TRIPLES { 3 } else { 2 };
    let groups = pieces.subsets().filter(|group| (2..=largest_group).contains(&group.len()));
    groups.map(|group| without(start, group)).collect()
}

/// There are many of these, so only those are tried that lose nothing which is likely to matter.
fn remove_one_and_move_king(case: &LegalCase, symptom: Symptom) -> Vec<LegalCase> {
    let start = case.start;
    let mut simpler = Vec::new();
    for emptier in remove_one(start) {
        if !may_miss_a_shield(case, emptier, symptom) {
            continue;
        }
        for king in start.board.role(Role::King) {
            simpler.extend(with_piece_elsewhere(emptier, king));
        }
    }
    let mut cases = replayed_from_each(case, simpler);
    let events = eventful_moves(case);
    cases.retain(|it| eventful_moves(it) == events);
    cases
}

/// Whether the piece that `emptier` lacks may have been there for a king's sake. It was not, if
/// the line and its one wrong move are as legal without it, and no new check stands at the end.
fn may_miss_a_shield(case: &LegalCase, emptier: Position, symptom: Symptom) -> bool {
    let Symptom::Move(_, mv) = symptom else { return true };
    let before = case.end();
    let is_as_before = |changed: &LegalCase| {
        let after = changed.end();
        let new_checkers =
            checkers(&after.board, after.turn) & !checkers(&before.board, before.turn);
        changed.moves == case.moves
            && changed.strict().is_ok()
            && new_checkers.is_empty()
            && legal_moves(&after).contains(&mv) == legal_moves(&before).contains(&mv)
    };
    !replayed_from(case, emptier).iter().any(is_as_before)
}

/// The captures and special moves that a case plays, and those that its search begins with.
fn eventful_moves(case: &LegalCase) -> Vec<Event> {
    let played = case.moves.iter().enumerate().map(|(ply, &mv)| Event::of(&case.after(ply), mv));
    let mut events: Vec<Event> = played.collect();
    if case.depth > 1 {
        let end = case.end();
        events.extend(legal_moves(&end).into_iter().map(|mv| Event::of(&end, mv)));
    }
    events.retain(|event| !matches!(event, Event::Quiet(_)));
    events
}

fn move_one(start: Position) -> Vec<Position> {
    start.board.occupied().iter().flat_map(|square| with_piece_elsewhere(start, square)).collect()
}

/// A few strict positions with the piece from this square on another. None brings in a check.
fn with_piece_elsewhere(start: Position, from: Square) -> Vec<Position> {
    let was_in_check = is_in_check(&start);
    let is_fit = |moved: &Position| {
        raydiff_naive::strict(moved).is_ok() && (was_in_check || !is_in_check(moved))
    };
    scattered_squares()
        .filter(|&to| !start.board.occupied().has(to))
        .filter_map(|to| with_piece_moved(start, from, to))
        .filter(is_fit)
        .take(NEW_SQUARES)
        .collect()
}

/// Every square once, from h8 on, with each far from the one before.
fn scattered_squares() -> impl Iterator<Item = Square> {
    let next = |square: &Square| Some(Square::new((square.index() as u8 + STRIDE) % 64));
    std::iter::successors(Some(Square::at(7, 7)), next).take(64)
}

fn with_piece_moved(mut position: Position, from: Square, to: Square) -> Option<Position> {
    let piece = position.board.get(from)?;
    position.board.clear(from.bit());
    position.board.put(to, piece);
    without_stale_rights(position)
}

fn is_in_check(position: &Position) -> bool {
    checkers(&position.board, position.turn).any()
}
