//! Marks: the things that a `state` case tests. They only guide the choice of cases, and are never
//! stored.

use std::mem::{Discriminant, discriminant};

use raydiff_board::{Bitboard, Color, Move, Piece, Position, Role, Square};
use raydiff_naive::{Game, Illegal, why_illegal};
use raydiff_question::{
    geometry::{Castle, Event, Lookalike, RIM_FILES, attackers, checkers},
    offers::Offers,
    oracle::legal_moves,
};

use crate::{
    legal::describe::{
        confusions::{self, BackRankMove, Confusion},
        ply,
    },
    state::{
        answer::status_of,
        case::{Ask, StateCase},
        line::{Line, Ply},
        rules,
        rules::{EnPassant, FIFTY_MOVES, victim},
    },
};

/// One thing that a case tests. A case has several marks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A side makes this sort of move, with this victim.
    Makes(Color, Event, Option<Role>),
    /// This kind of move removes the castling rights of these rooks.
    EndsRights(Event, Bitboard),
    /// These castling rights are held.
    Holds(Bitboard),
    /// A move leaves or reaches a corner. Also holds whether that rook can castle, and how many
    /// castling rights its side has.
    Corner(Square, bool, bool, u32),
    /// This kind of move is made, with the kind of en passant square before and after it.
    PassesBy(Event, EnPassant, EnPassant),
    /// There is an en passant square here, of this kind.
    Invites(Square, EnPassant),
    /// A double push ends with this piece on the next square by index, which may wrap around the
    /// edge.
    Beside(Color, Option<Piece>, bool),
    /// This sort of move is made with the clock at 0, or not.
    OnClock(Event, bool),
    /// A plain move has the squares of a special one.
    Resembles(u8),
    /// A piece comes to a square, or stands there in only one of two positions.
    Stands(Piece, Square),
    /// Two positions differ in their castling rights, their en passant squares or the side to move.
    Differ(Bitboard, [Option<Square>; 2], bool),
    /// These status words are true after this kind of move, with these pieces giving check.
    Ends(Offers, Option<Event>, Vec<Role>),
    /// This kind of move is the side's only legal move, in check or not.
    LastResort(Color, Event, bool),
    /// A side with no move has a piece of this role, in check or not.
    Stuck(Role, bool),
    /// These status words are true with the halfmove clock this close to 100.
    NearFifty(Offers, u16, Option<Event>),
    /// How a board recurs.
    Recurs(Recurrence),
    /// A legal move of this sort is asked about, with this victim, in check or not.
    Legal(Event, Option<Role>, bool),
    /// Castling is asked about, which one square forbids: by a piece on it, or by an attack.
    Barred(Move, Square, bool),
    /// A move of this piece is asked about that breaks this rule, in check or not.
    Illegal(Option<Piece>, Discriminant<Illegal>, bool),
    /// The last move, or a move that is asked about, can be confused with another in this way.
    Confused(Confusion),
    /// Like `Confused`, but counted for each colour.
    SideConfused(Color, Confusion),
    /// A side with no move has a pseudo-legal move of this sort, in check or not.
    Tempted(Event, bool),
    /// The only legal move is of this sort, by a pinned piece.
    PinnedLastResort(Event),
}

/// How a board repeats, by the FIDE rules and by the wrong rules that a program may use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recurrence {
    /// How often the position has occurred.
    times: usize,
    /// How often the board has occurred with the same side to move, up to 3.
    times_with_side: usize,
    /// How often the board has occurred, up to 3.
    times_of_board: usize,
    /// The kind of en passant square at the board's first occurrence.
    first_en_passant: EnPassant,
    /// Whether a castling right was lost since the first occurrence.
    has_lost_right: bool,
    /// Whether the first occurrence was the loaded FEN.
    was_loaded: bool,
    /// Whether the halfmove clock was 0 at the first occurrence.
    was_fresh: bool,
    /// The bit length of the number of plies since the first occurrence.
    span: u32,
}

/// Returns the marks of a case, which must be one that all correct libraries answer alike.
pub fn marks(case: &StateCase) -> Vec<Mark> {
    let end = case.line.end();
    let last_ply = case.line.last_ply();
    let mut marks = Vec::new();
    if let Some(ply) = &last_ply
        && (case.has_undo() || matches!(case.ask, Ask::Fen | Ask::KeyAsLoaded))
    {
        marks.extend(of_ply(ply));
    }
    if let Some(ply) = &last_ply {
        marks.extend(confusions_of_last_move(case, ply));
    }
    match &case.ask {
        Ask::Fen | Ask::Key | Ask::Legal => {
            marks.push(Mark::Holds(end.castling));
            marks.push(Mark::NearFifty(Offers::NONE, end.halfmove / 10 * 10, None));
        }
        Ask::KeyAsLoaded => {
            let arrivals =
                last_ply.and_then(|ply| ply.after.board.get(ply.mv.to).zip(Some(ply.mv.to)));
            marks.extend(arrivals.map(|(piece, square)| Mark::Stands(piece, square)));
        }
        Ask::KeyPair(other) => marks.extend(of_pair(&end, &other.end())),
        Ask::Status(_) => marks.extend(of_status(&case.line, last_ply)),
        Ask::Captures => {
            let mut captures = Game::from(&end).pseudo_legal_moves();
            captures.retain(|&mv| victim(&end, mv).is_some());
            marks.extend(of_moves(&end, &captures));
        }
        Ask::Accepts(moves) => marks.extend(of_moves(&end, moves)),
        Ask::Query(_) => {}
    }
    marks
}

/// A status shows only whether the last move gives check. Other answers show all that it does.
fn confusions_of_last_move(case: &StateCase, last: &Ply) -> Vec<Mark> {
    let mut moves = case.line.standing_moves();
    if !case.line.ends_in_undo() {
        moves.pop();
    }
    let mut position = case.line.start;
    let mut earlier = Vec::new();
    for mv in moves {
        let ply = ply::Ply::new(&position, mv);
        position = ply.after;
        earlier.push(ply);
    }
    let mut marks = Vec::new();
    confusions::of_ply(&earlier, &ply::Ply::new(&last.before, last.mv), &mut |confusion| {
        if !matches!(case.ask, Ask::Status(_)) || matches!(confusion, Confusion::Checks(..)) {
            marks.push(Mark::Confused(without_details(confusion)));
            if !matches!(confusion, Confusion::BackRank(_) | Confusion::AtPowerOfTwo(..)) {
                marks.push(Mark::SideConfused(last.before.turn, without_details(confusion)));
            }
        }
    });
    marks
}

/// Merges similar confusions, as there are too many to try each with each question.
fn without_details(confusion: Confusion) -> Confusion {
    let piece = |role| if matches!(role, Role::King | Role::Rook) { role } else { Role::Queen };
    let sort = |event| match event {
        Event::Quiet(role) if role != Role::Pawn => Event::Quiet(Role::Queen),
        Event::Capture(_) => Event::Capture(Role::Queen),
        Event::Promotion(..) => Event::Promotion(Role::Queen, false),
        other => other,
    };
    match confusion {
        Confusion::BackRank(mv) => Confusion::BackRank(BackRankMove { role: piece(mv.role), ..mv }),
        Confusion::Imitates(role, imitation, _) => Confusion::Imitates(role, imitation, 0),
        Confusion::Checks(event, kind) => Confusion::Checks(sort(event), kind),
        Confusion::AtPowerOfTwo(event, counter, power) => {
            Confusion::AtPowerOfTwo(sort(event), counter, power)
        }
        Confusion::Revisits(..) | Confusion::Castles(..) => confusion,
    }
}

fn of_ply(ply: &Ply) -> Vec<Mark> {
    let Ply { before, mv, after } = ply;
    let event = Event::of(before, *mv);
    let mut marks = vec![
        Mark::Makes(before.turn, event, victim(before, *mv)),
        Mark::EndsRights(event, before.castling & !after.castling),
        Mark::PassesBy(event, EnPassant::of(before), EnPassant::of(after)),
        Mark::OnClock(event, before.halfmove == 0),
    ];
    marks.extend(after.en_passant.map(|square| Mark::Invites(square, EnPassant::of(after))));
    for square in (mv.from.bit() | mv.to.bit()) & RIM_FILES & Bitboard::BACK_RANKS {
        let rights = before.castling & Bitboard::rank(square.rank());
        if before.board.role(Role::Rook).has(square) {
            marks.push(Mark::Corner(square, square == mv.to, rights.has(square), rights.len()));
        }
    }
    if event == Event::DoubleStep {
        for next in [mv.to.index() - 1, mv.to.index() + 1] {
            let next = Square::new(next as u8);
            marks.push(Mark::Beside(
                before.turn,
                after.board.get(next),
                next.rank() != mv.to.rank(),
            ));
        }
    }
    marks.extend(Lookalike::of(before, *mv).map(|lookalike| Mark::Resembles(lookalike as u8)));
    marks
}

fn of_pair(one: &Position, other: &Position) -> Vec<Mark> {
    let one = rules::identity(one);
    let other = rules::identity(other);
    let mut marks = Vec::new();
    if one.board == other.board {
        let squares = [one.en_passant, other.en_passant];
        marks.push(Mark::Differ(one.castling ^ other.castling, squares, one.turn != other.turn));
    }
    let changed = other.board.iter().find(|&(square, piece)| one.board.get(square) != Some(piece));
    marks.extend(changed.map(|(square, piece)| Mark::Stands(piece, square)));
    marks
}

fn of_status(line: &Line, last_ply: Option<Ply>) -> Vec<Mark> {
    let game = line.history();
    let end = game[game.len() - 1];
    let words = status_of(line);
    let last_event = last_ply.map(|ply| Event::of(&ply.before, ply.mv));
    let checkers = checkers(&end.board, end.turn);
    let roles = checkers.iter().filter_map(|square| end.board.role_at(square)).collect();
    let mut marks = vec![Mark::Ends(words, last_event, roles)];

    let moves = legal_moves(&end);
    if let Some(first) = moves.first()
        && moves.iter().all(|mv| mv.from == first.from && mv.to == first.to)
    {
        marks.push(Mark::LastResort(end.turn, Event::of(&end, *first), checkers.any()));
        let without_mover = end.board.occupied() ^ first.from.bit();
        let is_pinned = |king| attackers(&end.board, king, !end.turn, without_mover) != checkers;
        if end.board.king(end.turn).is_some_and(is_pinned) {
            marks.push(Mark::PinnedLastResort(Event::of(&end, *first)));
        }
    }
    if moves.is_empty() {
        let mut tempting: Vec<Event> =
            Game::from(&end).pseudo_legal_moves().iter().map(|&mv| Event::of(&end, mv)).collect();
        tempting.retain(|event| event.is_special());
        tempting.dedup();
        marks.extend(tempting.into_iter().map(|event| Mark::Tempted(event, checkers.any())));
        let has = |role: &Role| end.board.pieces(end.turn, *role).any();
        marks.extend(
            Role::ALL.into_iter().filter(has).map(|role| Mark::Stuck(role, checkers.any())),
        );
        marks.extend(end.en_passant.map(|square| Mark::Invites(square, EnPassant::of(&end))));
    }
    let highest_clock = last_ply.map_or(end.halfmove, |ply| ply.before.halfmove + 1);
    if highest_clock.abs_diff(FIFTY_MOVES) <= 1 {
        marks.push(Mark::NearFifty(words, highest_clock, last_event));
    } else {
        marks.push(Mark::NearFifty(words, end.halfmove / 10 * 10, None));
    }
    marks.extend(recurrence(&game).map(Mark::Recurs));
    marks
}

fn recurrence(game: &[Position]) -> Option<Recurrence> {
    let (end, earlier) = game.split_last()?;
    let first = earlier.iter().position(|position| position.board == end.board)?;
    let boards = game.iter().filter(|position| position.board == end.board);
    Some(Recurrence {
        times: rules::occurrences(game).len(),
        times_with_side: boards.clone().filter(|it| it.turn == end.turn).count().min(3),
        times_of_board: boards.count().min(3),
        first_en_passant: EnPassant::of(&game[first]),
        has_lost_right: game[first].castling != end.castling,
        was_loaded: first == 0,
        was_fresh: game[first].halfmove == 0,
        span: (game.len() - first).ilog2(),
    })
}

fn of_moves(position: &Position, moves: &[Move]) -> Vec<Mark> {
    let game = Game::from(position);
    let legal = legal_moves(position);
    let is_check = rules::is_check(position);
    let mut marks = Vec::new();
    for &mv in moves {
        let mark = if legal.contains(&mv) {
            confusions::of_squares(position, mv, &mut |confusion| {
                if !matches!(confusion, Confusion::BackRank(_)) {
                    marks.push(Mark::Confused(without_details(confusion)));
                }
            });
            Some(Mark::Legal(Event::of(position, mv), victim(position, mv), is_check))
        } else {
            let piece = position.board.get(mv.from);
            why_illegal(&game, mv).map(|rule| Mark::Illegal(piece, discriminant(&rule), is_check))
        };
        marks.extend(mark.filter(|mark| !marks.contains(mark)));
        marks.extend(game.castling_rook(mv).and_then(|rook| barred(position, mv, rook)));
    }
    marks
}

/// Returns the mark for castling that has its castling right but is forbidden by exactly one
/// square.
fn barred(position: &Position, mv: Move, rook: Square) -> Option<Mark> {
    let board = &position.board;
    let castle = Castle::new(mv.from, rook);
    let is_attacked =
        |&square: &Square| attackers(board, square, !position.turn, board.occupied()).any();
    let attacked: Bitboard = castle.path.iter().filter(is_attacked).collect();
    let bars = attacked | castle.room & board.occupied();
    if !position.castling.has(rook) || bars.len() != 1 {
        return None;
    }
    Some(Mark::Barred(mv, bars.first()?, attacked.any()))
}
