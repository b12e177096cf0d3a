//! A position under construction, with White to move.

use raydiff_board::{Bitboard, Board, Color, Position, Role, Square, Wing};

use super::Dice;
use crate::geometry::{Castle, Step, checkers, origins, ray};

/// A side's pieces at the start of a game, besides the king.
const ARMY: [Role; 15] = {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};
    [
        Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Knight, Knight, Bishop, Bishop, Rook, Rook,
        Queen,
    ]
};
/// Every role but the king.
pub const MEN: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Whatever does not fit is left out: the chooser sees what came of it.
pub struct Sketch<'a> {
    pub dice: &'a mut Dice,
    pub position: Position,
    /// Squares that later pieces keep off.
    pub reserved: Bitboard,
}

impl<'a> Sketch<'a> {
    pub fn new(dice: &'a mut Dice, chess960: bool) -> Self {
        let position = Position { chess960, ..Position::new(Board::default(), Color::White) };
        Self { dice, position, reserved: Bitboard::EMPTY }
    }

    pub fn occupied(&self) -> Bitboard {
        self.position.board.occupied()
    }

    /// Puts the piece on a free one of these squares.
    pub fn put(&mut self, color: Color, role: Role, among: Bitboard) -> Option<Square> {
        let board = &mut self.position.board;
        let barred = match role {
            Role::Pawn => Bitboard::BACK_RANKS,
            Role::King if board.king(color).is_some() => return None,
            Role::King => {
                board.king(!color).map_or(Bitboard::EMPTY, |k| origins(role, color, k, among))
            }
            _ => Bitboard::EMPTY,
        };
        let square = self.dice.square(among & !(board.occupied() | self.reserved | barred))?;
        board.put(square, role.of(color));
        Some(square)
    }

    /// Puts any piece but a king, of this side, on a free one of these squares.
    pub fn put_any(&mut self, color: Color, among: Bitboard) -> Option<Square> {
        let role = self.dice.pick(&MEN);
        self.put(color, role, among)
    }

    /// This side's king, put on one of these squares if it is not on the board yet.
    pub fn king(&mut self, color: Color, among: Bitboard) -> Option<Square> {
        self.position.board.king(color).or_else(|| self.put(color, Role::King, among))
    }

    /// Puts a piece of any role where it attacks the square, and keeps its line open.
    pub fn aim(&mut self, color: Color, at: Square) -> Option<Square> {
        let role = self.dice.pick(&Role::ALL);
        let from = self.put(color, role, origins(role, color, at, self.occupied()))?;
        self.reserved |= crate::geometry::between(from, at);
        Some(from)
    }

    /// Puts a piece somewhere past `from` along a ray: mostly a slider that moves along it.
    pub fn slider_behind(&mut self, color: Color, from: Square, step: Step) -> Option<Square> {
        let fitting = if step.0 == 0 || step.1 == 0 { Role::Rook } else { Role::Bishop };
        let other = self.dice.pick(&MEN);
        let role = self.dice.pick(&[
            fitting,
            fitting,
            fitting,
            fitting,
            Role::Queen,
            Role::Queen,
            Role::Queen,
            other,
        ]);
        let square = self.put(color, role, ray(from, step).collect())?;
        self.reserved |= crate::geometry::between(from, square);
        Some(square)
    }

    /// The files of a long rook, a king and a short rook at the start of a game.
    pub fn home_files(&mut self) -> [u8; 3] {
        if !self.position.chess960 {
            return [0, 4, 7];
        }
        let king = 1 + self.dice.below(6);
        [self.dice.below(king), king, king + 1 + self.dice.below(7 - king)].map(|file| file as u8)
    }

    /// A king at home and mostly its rooks, mostly with their rights. Gives the room that they need.
    pub fn castlers(&mut self, color: Color, files: [u8; 3]) -> Bitboard {
        let [long, king, short] = files.map(|file| Square::at(file, color.rank(0)));
        let mut room = Bitboard::EMPTY;
        if self.put(color, Role::King, king.bit()).is_none() {
            return room;
        }
        let only = self.dice.pick(&[None, None, None, Some(Wing::Short), Some(Wing::Long)]);
        for (wing, rook) in [(Wing::Short, short), (Wing::Long, long)] {
            if only.is_none_or(|only| only == wing)
                && self.put(color, Role::Rook, rook.bit()).is_some()
            {
                room |= Castle::new(king, rook).room;
                if self.dice.percent(80) {
                    self.position.castling |= rook.bit();
                }
            }
        }
        room
    }

    /// Adds up to `count` of the pieces that this side lacks, with a share of its pawns promoted.
    pub fn reinforce(&mut self, color: Color, count: usize, promoted_percent: usize) {
        let (mut bag, mut left) = (ARMY, ARMY.len());
        for (_, piece) in
            self.position.board.iter().filter(|(_, p)| p.color == color && p.role != Role::King)
        {
            let spent = |role: Role| bag[..left].iter().position(|&other| other == role);
            if let Some(place) = spent(piece.role).or(spent(Role::Pawn)) {
                left -= 1;
                bag.swap(place, left);
            }
        }
        let favourite = self.dice.pick(&[
            Role::Queen,
            Role::Queen,
            Role::Queen,
            Role::Rook,
            Role::Bishop,
            Role::Knight,
        ]);
        for _ in 0..count.min(left) {
            bag.swap(self.dice.below(left), left - 1);
            left -= 1;
            let promoted = bag[left] == Role::Pawn && self.dice.percent(promoted_percent);
            let role = if promoted { favourite } else { bag[left] };
            // Checks come from the families that mean them, and bishops start on different colours.
            let board = &self.position.board;
            let checks =
                board.king(!color).map(|king| origins(role, color, king, board.occupied()));
            let shade = match board.pieces(color, role).first() {
                Some(twin) if role == Role::Bishop && Bitboard::DARK.has(twin) => !Bitboard::DARK,
                Some(_) if role == Role::Bishop => Bitboard::DARK,
                _ => Bitboard::FULL,
            };
            self.put(color, role, shade & !checks.unwrap_or_default());
        }
    }

    /// Adds the kings that are missing, and bystanders: from none to two whole armies.
    pub fn populate(&mut self) {
        for color in Color::ALL {
            let among = if self.dice.percent(25) { Bitboard::EDGES } else { Bitboard::FULL };
            self.king(color, among);
        }
        let mut upto = |most: usize| self.dice.below(most + 1);
        let (white, black, promoted) = match upto(19) {
            0..=3 => (0, 0, 0),
            4..=10 => (upto(3), upto(3), 10),
            11..=14 => (upto(7), upto(7), 10),
            15 => (upto(15), upto(15), 10),
            16 => (15 - upto(2), 15 - upto(2), 0),
            17 => (15 - upto(2), upto(2), upto(20)),
            18 => (upto(2), 15 - upto(4), upto(100)),
            _ => (15 - upto(5), upto(2), 100 - upto(30)),
        };
        self.reinforce(Color::White, white, promoted);
        self.reinforce(Color::Black, black, promoted);
    }
}

/// Makes a position playable by taking away what is in the way, if that can be done.
pub fn mended(mut position: Position) -> Option<Position> {
    let (board, turn) = (&mut position.board, position.turn);
    board.clear(board.role(Role::Pawn) & Bitboard::BACK_RANKS);
    while checkers(board, !turn).any() {
        board.clear(checkers(board, !turn));
    }
    settled(position)
}

/// The position without the rights that its board no longer supports, if it has its two kings.
pub fn settled(mut position: Position) -> Option<Position> {
    let (board, turn) = (position.board, position.turn);
    for color in Color::ALL {
        let (kings, home) = (board.pieces(color, Role::King), Bitboard::rank(color.rank(0)));
        let king = kings.first().filter(|_| kings.len() == 1)?;
        let at_home = home.has(king) && (position.chess960 || king.file() == 4);
        let corners = if position.chess960 { home } else { Bitboard::file(0) | Bitboard::file(7) };
        let rooks =
            if at_home { board.pieces(color, Role::Rook) & corners } else { Bitboard::EMPTY };
        position.castling &= rooks | !home;
    }
    position.en_passant = position.en_passant.filter(|over| {
        let on_file = |rank: u8| Square::at(over.file(), turn.rank(rank)).bit();
        let stepped = (board.pieces(!turn, Role::Pawn) & on_file(4)).any();
        stepped
            && on_file(5).has(*over)
            && (board.occupied() & (on_file(5) | on_file(6))).is_empty()
    });
    let one_a_wing = |color: Color| {
        let known = Wing::ALL.into_iter().filter_map(|wing| position.castling_rook(color, wing));
        known.collect::<Bitboard>()
    };
    position.castling = one_a_wing(Color::White) | one_a_wing(Color::Black);
    Some(position)
}
