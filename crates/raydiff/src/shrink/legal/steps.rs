//! The steps that may make a legal case simpler. Every case that they give is playable.

use raydiff_board::{Bitboard, Color, Move, Position, Role, Square};

use crate::{
    case::LegalCase,
    compare::Symptom,
    generate::settled,
    geometry::{Event, attackers, origins},
    oracle::legal_moves,
};

type Pass = fn(&LegalCase, Symptom) -> Vec<LegalCase>;

/// From the cheap and bold to the costly and fine.
pub(super) const PASSES: [Pass; 7] =
    [shorten, remove_groups, remove_one, simplify, remove_pairs, remove_and_move_king, move_one];

/// How many stand-ins are tried for a move that a change has made illegal.
const STAND_INS: usize = 2;

/// The case on another board. A move that is no longer legal gives way to a quiet one.
fn restaged(case: &LegalCase, start: Position) -> Vec<LegalCase> {
    let Some(start) = settled(start).filter(|start| raydiff_naive::playable(start).is_ok()) else {
        return Vec::new();
    };
    let with = |choice: usize| {
        let mut next = LegalCase { start, moves: Vec::new(), depth: case.depth };
        for &mv in &case.moves {
            let end = next.end();
            let mut moves = legal_moves(&end);
            // The same square by another piece, else whatever disturbs least.
            let disturbs = |other: &Move| {
                let rights = end.castling.has(other.from)
                    || end.castling_rooks(end.turn).any()
                        && end.board.role(Role::King).has(other.from);
                (
                    *other != mv,
                    other.to != mv.to,
                    rights,
                    !matches!(Event::of(&end, *other), Event::Quiet(_)),
                    *other,
                )
            };
            moves.sort_by_cached_key(disturbs);
            let first = *moves.first()?;
            next.moves.push(if first == mv { mv } else { moves[choice * 3 % moves.len()] });
        }
        Some(next)
    };
    let mut cases: Vec<_> = (0..STAND_INS).filter_map(with).collect();
    cases.dedup();
    cases
}

fn without(case: &LegalCase, squares: Bitboard) -> Position {
    let mut start = case.start;
    start.board.clear(squares & !start.board.role(Role::King));
    start
}

fn removable(case: &LegalCase) -> Bitboard {
    case.start.board.occupied() & !case.start.board.role(Role::King)
}

/// Fewer moves, or less depth.
fn shorten(case: &LegalCase, _: Symptom) -> Vec<LegalCase> {
    let plies = case.moves.len();
    let mut cases: Vec<_> = (1..=plies).rev().map(|plies| case.folded(plies)).collect();
    cases.extend((0..plies).map(|kept| LegalCase { depth: case.depth, ..case.prefix(kept) }));
    for first in 0..plies {
        for second in (first + 1..plies).step_by(2) {
            let mut shorter = case.clone();
            shorter.moves.remove(second);
            shorter.moves.remove(first);
            cases.extend(restaged(&shorter, case.start));
        }
    }
    // A move of the waiting side can often be made before the FEN, ahead of the one that matters.
    for (ply, mv) in case.moves.iter().enumerate().skip(1).filter(|(ply, _)| ply + 2 < plies) {
        let (mut start, mut shorter) = (case.start, case.clone());
        for mv in [mv, &case.moves[ply + 1]] {
            if let Some(piece) = start.board.get(mv.from) {
                start.board.clear(mv.from.bit());
                start.board.put(mv.to, piece);
            }
        }
        shorter.moves.drain(ply..ply + 2);
        cases.extend(restaged(&shorter, start));
    }
    if case.depth > 2 {
        cases.push(LegalCase { depth: case.depth - 1, ..case.clone() });
        cases.extend(
            legal_moves(&case.end()).into_iter().map(|mv| case.child(mv).folded(plies + 1)),
        );
    }
    cases
}

/// The squares of the pieces that most likely matter.
fn involved(case: &LegalCase, symptom: Symptom) -> Bitboard {
    let end = case.end();
    let mut squares =
        case.start.castling | case.moves.iter().flat_map(|mv| [mv.from, mv.to]).collect();
    squares |=
        end.en_passant.map_or(Bitboard::EMPTY, |over| origins(Role::King, end.turn, over, squares));
    if let Symptom::Move(_, mv) = symptom {
        let (king, lifted) =
            (end.board.king(end.turn).unwrap_or(mv.to), end.board.occupied() & !mv.from.bit());
        let aimed =
            attackers(&end.board, if king == mv.from { mv.to } else { king }, !end.turn, lifted);
        squares |= mv.from.bit() | mv.to.bit() | aimed;
    }
    squares
}

fn remove_groups(case: &LegalCase, symptom: Symptom) -> Vec<LegalCase> {
    let (idle, board) = (removable(case) & !involved(case, symptom), &case.start.board);
    let squares: Vec<Square> = idle.iter().collect();
    let mut groups = vec![idle, idle & board.color(Color::White), idle & board.color(Color::Black)];
    for size in [8, 4].into_iter().filter(|&size| size < squares.len()) {
        groups
            .extend(squares.chunks(size).map(|chunk| chunk.iter().copied().collect::<Bitboard>()));
    }
    groups.into_iter().flat_map(|group| restaged(case, without(case, group))).collect()
}

fn remove_one(case: &LegalCase, _: Symptom) -> Vec<LegalCase> {
    removable(case).iter().flat_map(|square| restaged(case, without(case, square.bit()))).collect()
}

/// Fewer rights, fresh clocks and plainer pieces.
fn simplify(case: &LegalCase, _: Symptom) -> Vec<LegalCase> {
    let start = case.start;
    let mut starts = vec![
        Position { halfmove: 0, fullmove: 1, ..start },
        Position { en_passant: None, ..start },
    ];
    starts.extend(
        start
            .castling
            .iter()
            .map(|rook| Position { castling: start.castling ^ rook.bit(), ..start }),
    );
    for (square, piece) in start.board.iter().filter(|(_, piece)| piece.role != Role::King) {
        for &role in &Role::ALL[..Role::King as usize] {
            let mut plainer = start;
            plainer.board.put(square, role.of(piece.color));
            starts.push(plainer);
        }
    }
    starts.into_iter().flat_map(|start| restaged(case, start)).collect()
}

fn remove_pairs(case: &LegalCase, _: Symptom) -> Vec<LegalCase> {
    let squares = Some(removable(case)).filter(|squares| squares.len() <= 8).unwrap_or_default();
    let groups = squares
        .subsets()
        .filter(|group| group.len() == 2 || group.len() == 3 && squares.len() <= 5);
    groups.flat_map(|group| restaged(case, without(case, group))).collect()
}

/// A few free squares, far apart, from which the piece on `from` leaves a strict position.
fn relocations(start: Position, from: Square, count: usize) -> impl Iterator<Item = Position> {
    // 27 shares no factor with 64, so this visits every square, in long strides.
    let squares = (0..64_u8).map(|n| Square::new(n.wrapping_mul(27).wrapping_add(63)));
    let moved = squares.filter(move |&to| !start.board.occupied().has(to)).filter_map(move |to| {
        let (mut moved, piece) = (start, start.board.get(from)?);
        moved.board.clear(from.bit());
        moved.board.put(to, piece);
        settled(moved)
    });
    let calm = |moved: &Position| crate::geometry::checkers(&moved.board, moved.turn).is_empty();
    let was_calm = calm(&start);
    moved
        .filter(move |moved| raydiff_naive::strict(moved).is_ok() && (calm(moved) || !was_calm))
        .take(count)
}

/// A piece may be there only to shield a king, or to hem one in.
fn remove_and_move_king(case: &LegalCase, _: Symptom) -> Vec<LegalCase> {
    let kings = case.start.board.role(Role::King);
    let pairs =
        removable(case).iter().flat_map(|square| kings.iter().map(move |king| (square, king)));
    let starts = pairs.flat_map(|(square, king)| relocations(without(case, square.bit()), king, 3));
    starts.flat_map(|start| restaged(case, start)).collect()
}

/// Gets rid of a check or a promotion that is there by chance.
fn move_one(case: &LegalCase, _: Symptom) -> Vec<LegalCase> {
    let starts =
        case.start.board.occupied().iter().flat_map(|square| relocations(case.start, square, 3));
    starts.flat_map(|start| restaged(case, start)).collect()
}
