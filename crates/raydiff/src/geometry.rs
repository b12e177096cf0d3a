//! Lines and attackers, for choosing and describing cases. No right answer comes from here.

use raydiff_board::{
    Bitboard, Board, Color, Move, Position, Role, Slider, SliderAttacks, Square, Wing,
};
use raydiff_magic::Magic;
use raydiff_movegen::tables::around;
pub use raydiff_movegen::tables::between;

/// A step of (files, ranks).
pub type Step = (i8, i8);

/// Clockwise from north, so that the odd ones are diagonal.
pub const STEPS: [Step; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// The names of [`STEPS`]; north is toward the eighth rank.
pub const COMPASS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// The place in [`STEPS`] of the way from one square toward another.
pub fn direction(from: Square, to: Square) -> usize {
    let (files, ranks) = from.delta(to);
    [5, 6, 7, 4, 0, 0, 3, 2, 1][(3 * files.signum() + ranks.signum() + 4) as usize]
}

/// The places in [`STEPS`] of a slider's rays.
pub fn directions(slider: Slider) -> impl Iterator<Item = usize> {
    let (first, stride) = match slider {
        Slider::Rook => (0, 2),
        Slider::Bishop => (1, 2),
        Slider::Queen => (0, 1),
    };
    (first..8).step_by(stride)
}

/// The squares from a square's neighbour to the edge.
pub fn ray(from: Square, (files, ranks): Step) -> impl Iterator<Item = Square> + Clone {
    std::iter::successors(from.offset(files, ranks), move |at| at.offset(files, ranks))
}

/// A slider's attacks on an empty board.
#[inline]
pub fn rays(slider: Slider, square: Square) -> Bitboard {
    let near = around(square);
    [near.straight, near.diagonal, near.straight | near.diagonal][slider as usize]
}

/// The last square of each of a slider's rays.
pub fn ray_ends(slider: Slider, square: Square) -> Bitboard {
    directions(slider).filter_map(|way| ray(square, STEPS[way]).last()).collect()
}

/// The squares from which such a piece would attack `square`.
#[inline]
pub fn origins(role: Role, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    match (role, role.slider()) {
        (_, Some(slider)) => Magic.attacks(slider, square, occupied),
        (Role::Pawn, _) => around(square).pawn[!color as usize],
        (Role::Knight, _) => around(square).knight,
        _ => around(square).king,
    }
}

/// One side's pieces that attack a square, if `occupied` were all that could stand in the way.
#[inline]
pub fn attackers(board: &Board, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
    let from = |role: Role| origins(role, by, square, occupied);
    let queens = board.role(Role::Queen);
    let all = from(Role::Pawn) & board.role(Role::Pawn)
        | from(Role::Knight) & board.role(Role::Knight)
        | from(Role::King) & board.role(Role::King)
        | from(Role::Bishop) & (board.role(Role::Bishop) | queens)
        | from(Role::Rook) & (board.role(Role::Rook) | queens);
    all & board.color(by) & occupied
}

/// The pieces that attack this side's king.
pub fn checkers(board: &Board, color: Color) -> Bitboard {
    let on = |king| attackers(board, king, !color, board.occupied());
    board.king(color).map_or(Bitboard::EMPTY, on)
}

/// The pawns that stand ready to take en passant, legally or not.
pub fn en_passant_takers(position: &Position) -> Bitboard {
    let ready = |to| origins(Role::Pawn, position.turn, to, Bitboard::EMPTY);
    position.en_passant.map_or(Bitboard::EMPTY, ready)
        & position.board.pieces(position.turn, Role::Pawn)
}

/// The squares of a castling move.
pub struct Castle {
    /// The king's, both ends included.
    pub path: Bitboard,
    /// Those that must be empty.
    pub room: Bitboard,
    /// Where the king ends.
    pub king_to: Square,
}

impl Castle {
    /// For this king and rook.
    pub fn new(king: Square, rook: Square) -> Self {
        let files = if Wing::of(king, rook) == Wing::Short { [6, 5] } else { [2, 3] };
        let [king_to, rook_to] = files.map(|file| Square::at(file, king.rank()));
        let path = king.bit() | between(king, king_to) | king_to.bit();
        let room = (path | between(rook, rook_to) | rook_to.bit()) & !(king.bit() | rook.bit());
        Self { path, room, king_to }
    }
}

/// What sort of move a legal move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// To an empty square.
    Quiet(Role),
    /// By this role.
    Capture(Role),
    /// Of a pawn.
    DoubleStep,
    /// The capture.
    EnPassant,
    /// To this role, and whether it captures.
    Promotion(Role, bool),
    /// On this wing.
    Castling(Wing),
}

impl Event {
    /// The sort of this move.
    pub fn of(position: &Position, mv: Move) -> Self {
        let board = &position.board;
        let captures = board.color(!position.turn).has(mv.to);
        let role = board.role_at(mv.from).unwrap_or(Role::Pawn);
        let far = mv.from.distance(mv.to) > 1;
        match (role, mv.promotion) {
            (_, Some(role)) => Self::Promotion(role, captures),
            _ if captures => Self::Capture(role),
            (Role::Pawn, _) if far => Self::DoubleStep,
            (Role::Pawn, _) if mv.from.file() != mv.to.file() => Self::EnPassant,
            (Role::King, _) if far || board.occupied().has(mv.to) => {
                Self::Castling(Wing::of(mv.from, mv.to))
            }
            _ => Self::Quiet(role),
        }
    }
}

/// The special move whose squares a plain move has. Whoever reads only the squares confuses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookalike {
    ShortCastling,
    LongCastling,
    DoubleStep,
    EnPassant,
}

impl Lookalike {
    /// The name of each.
    pub const NAMES: [&str; 4] = ["short castling", "long castling", "a double step", "en passant"];

    /// What this legal move looks like, if it is by neither a pawn nor a king.
    #[inline]
    pub fn of(position: &Position, mv: Move) -> Option<Self> {
        let (Move { from, to, .. }, board, turn) = (mv, &position.board, position.turn);
        let on_back_rank = from.file() == 4 && Bitboard::BACK_RANKS.has(from);
        let like = match from.delta(to) {
            _ if position.en_passant == Some(to) => Self::EnPassant,
            (2, 0) if on_back_rank => Self::ShortCastling,
            (-2, 0) if on_back_rank => Self::LongCastling,
            (0, _) if (from.rank(), to.rank()) == (turn.rank(1), turn.rank(3)) => Self::DoubleStep,
            _ => return None,
        };
        (!(board.role(Role::Pawn) | board.role(Role::King)).has(from)).then_some(like)
    }
}
