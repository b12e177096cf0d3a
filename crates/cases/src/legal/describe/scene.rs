//! The scene: the position being described, and the situations (ways in which a rule applies) noted
//! in it so far.

use std::cmp::Ordering;

use raydiff_board::{Bitboard, Board, Color, Move, Position, Role, Square};
use raydiff_question::{
    geometry::{attackers, checkers},
    situations::{facts::Facts, reasons::PawnWay},
};

use super::{
    facts::{self, LastMoves},
    seen::Seen,
};

/// Notes one situation of the side to move: `note!(scene, Rule, one value for each axis)`.
/// The rules and their axes are listed in `situations/rules.rs`.
macro_rules! note {
    ($scene:ident, $rule:ident $(, $value:expr)*) => {{
        use raydiff_question::situations::{axes::Value, catalogue::Situation, rules::Rule};
        let values = [$scene.us.value() $(, Value::value($value))*];
        $scene.seen.add(Situation::new(Rule::$rule, values));
    }};
}
pub(super) use note;

/// Notes a situation as `note!` does, and its theme: the situation without each value that is
/// given as a `Detail`. The theme is paired with the scene's facts, and with those given here:
/// `note_theme!(scene, facts, Rule, one value for each axis)`.
macro_rules! note_theme {
    ($scene:ident, $facts:expr, $rule:ident $(, $value:expr)*) => {{
        use raydiff_question::situations::{axes::Value, catalogue::Situation, pairs::Theme, rules::Rule};
        $crate::legal::describe::scene::note!($scene, $rule $(, $value)*);
        let values = [0 $(, Value::value_in_theme($value))*];
        let theme = Theme::numbered_as(Situation::new(Rule::$rule, values));
        let facts = $scene.facts | $facts;
        $scene.seen.add_pairs(theme, facts);
    }};
}
pub(super) use note_theme;

/// The position that a case asks about, with precomputed data that every rule needs.
pub(super) struct Scene<'a> {
    pub position: &'a Position,
    pub board: &'a Board,
    /// The side to move.
    pub us: Color,
    /// The square of our king.
    pub king: Square,
    /// The squares of our pieces.
    pub ours: Bitboard,
    /// The squares of the enemy's pieces.
    pub theirs: Bitboard,
    /// The pieces that attack our king.
    pub checkers: Bitboard,
    /// Our legal moves.
    pub moves: &'a [Move],
    /// The legal destinations of the piece on each square.
    reach: [Bitboard; 64],
    /// The facts of the position. Each theme (group of situations) is paired with these.
    pub facts: Facts,
    pub seen: &'a mut Seen,
}

impl<'a> Scene<'a> {
    /// The scene of a playable position with these legal moves.
    #[inline]
    pub fn new(
        position: &'a Position,
        last_moves: LastMoves,
        moves: &'a [Move],
        seen: &'a mut Seen,
    ) -> Self {
        let board = &position.board;
        let us = position.turn;
        let mut scene = Self {
            position,
            board,
            us,
            king: board.king(us).unwrap_or(Square::new(0)),
            ours: board.color(us),
            theirs: board.color(!us),
            checkers: checkers(board, us),
            moves,
            reach: [Bitboard::EMPTY; 64],
            facts: facts::of_position(position, last_moves),
            seen,
        };
        for mv in moves {
            scene.reach[mv.from.index()] |= mv.to.bit();
        }
        scene
    }

    /// The squares that hold a piece.
    pub fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    /// Whether our king is attacked.
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The squares to which our piece on this square may legally go.
    pub fn reach(&self, from: Square) -> Bitboard {
        self.reach[from.index()]
    }

    /// The role on an occupied square.
    pub fn role(&self, square: Square) -> Role {
        self.board.role_at(square).unwrap_or(Role::Pawn)
    }

    /// The kind and the square of the piece on an occupied square.
    pub fn piece(&self, square: Square) -> Facts {
        Facts::piece(self.role(square), square)
    }

    /// The enemy pieces that would attack a square if only `occupied` were on the board.
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attackers(self.board, square, !self.us, occupied)
    }

    /// The enemy pieces that would newly give check if our piece on this square were lifted.
    pub fn pinners(&self, piece: Square) -> Bitboard {
        self.attackers(self.king, self.occupied() ^ piece.bit()) & !self.checkers
    }
}

/// The one square of a set, if it has just one.
pub(super) fn sole(set: Bitboard) -> Option<Square> {
    set.first().filter(|square| square.bit() == set)
}

/// Classifies the pawn move between these squares.
pub(super) fn pawn_way(from: Square, to: Square) -> PawnWay {
    match to.file().cmp(&from.file()) {
        Ordering::Less => PawnWay::TowardA,
        Ordering::Equal => PawnWay::Straight,
        Ordering::Greater => PawnWay::TowardH,
    }
}
