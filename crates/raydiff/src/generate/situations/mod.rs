//! Describes a case by the rule situations in it.

/// Notes one situation of the side to move.
macro_rules! note {
    ($scene:ident, $rule:ident $(, $value:expr)*) => {{
        use $crate::generate::situations::catalogue::{Rule, Situation, Value};
        let situation = Situation::new(Rule::$rule, [$scene.us.value() $(, Value::value($value))*]);
        $scene.seen.add(situation);
    }};
}

mod catalogue;
mod coverage;
mod history;
mod king;
mod pieces;
mod special;

pub use catalogue::{SITUATIONS, Situation};
pub use coverage::{Coverage, FamilyCoverage};
use raydiff_board::{Bitboard, Board, Color, Move, Position, Role, Square};
use raydiff_magic::Magic;

use crate::{case::LegalCase, geometry::checkers};

/// The situations of one case, each once.
struct Seen {
    list: Vec<Situation>,
    /// For each situation, the number of the last case that had it.
    stamps: Vec<u32>,
    stamp: u32,
}

impl Seen {
    #[inline]
    fn add(&mut self, situation: Situation) {
        if std::mem::replace(&mut self.stamps[situation.index()], self.stamp) != self.stamp {
            self.list.push(situation);
        }
    }
}

/// The position that a case asks about, with what every rule wants to know of it.
struct Scene<'a> {
    position: &'a Position,
    board: &'a Board,
    us: Color,
    king: Square,
    ours: Bitboard,
    theirs: Bitboard,
    checkers: Bitboard,
    moves: &'a [Move],
    /// Where the piece on each square may go.
    reach: [Bitboard; 64],
    seen: &'a mut Seen,
}

impl Scene<'_> {
    fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    /// The role on an occupied square.
    fn role(&self, square: Square) -> Role {
        self.board.role_at(square).unwrap_or(Role::Pawn)
    }

    fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        crate::geometry::attackers(self.board, square, !self.us, occupied)
    }
}

/// The one square of a set, if it has just one.
fn sole(set: Bitboard) -> Option<Square> {
    set.first().filter(|square| square.bit() == set)
}

/// 0 toward the a-file, 1 straight on, 2 toward the h-file.
fn pawn_way(from: Square, to: Square) -> u8 {
    1 + to.file() - from.file()
}

/// Finds situations, and keeps its buffers from case to case.
pub struct Describer {
    seen: Seen,
    moves: Vec<Move>,
}

impl Default for Describer {
    fn default() -> Self {
        Self {
            seen: Seen { list: Vec::new(), stamps: vec![0; SITUATIONS], stamp: 0 },
            moves: Vec::new(),
        }
    }
}

impl Describer {
    /// The situations of a case. A deep case is described by what it unmakes.
    pub fn describe(&mut self, case: &LegalCase) -> &[Situation] {
        self.seen.list.clear();
        self.seen.stamp += 1;
        let position = &case.end();
        raydiff_movegen::list_moves(Magic, position, &mut self.moves);
        let (board, us) = (&position.board, position.turn);
        let mut scene = Scene {
            position,
            board,
            us,
            king: board.king(us).unwrap_or(Square::new(0)),
            ours: board.color(us),
            theirs: board.color(!us),
            checkers: checkers(board, us),
            moves: &self.moves,
            reach: [Bitboard::EMPTY; 64],
            seen: &mut self.seen,
        };
        self.moves.iter().for_each(|mv| scene.reach[mv.from.index()] |= mv.to.bit());
        if case.depth > 1 {
            history::unmakes(&mut scene);
        } else {
            pieces::moves(&mut scene);
            pieces::pawns(&mut scene);
            pieces::sizes(&mut scene);
            king::lines(&mut scene);
            king::checks(&mut scene);
            king::steps(&mut scene);
            special::castling(&mut scene);
            special::en_passant(&mut scene, !case.moves.is_empty());
            history::played(&mut scene, case);
        }
        &self.seen.list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has(fen: &str, moves: &str, words: &str) -> bool {
        let moves = moves.split_whitespace().map(|mv| mv.parse().unwrap()).collect();
        let case = LegalCase::checked(fen.parse().unwrap(), moves, 1).unwrap();
        Describer::default().describe(&case).iter().any(|s| s.describe().contains(words))
    }

    #[test]
    fn a_situation_is_a_rule_with_its_one_reason() {
        let only = "White to move: short castling is forbidden only on the f-file, by a pawn";
        assert!(has("4k3/8/8/8/8/8/4p3/4K2R w K", "", only));
        assert!(!has("4kr2/8/8/8/8/8/4p3/4K2R w K", "", only));
        assert!(has("7k/8/8/r2Pp2K/8/8/8/8 w - e6", "", "would open the rank to the west"));
        assert!(has(
            "4k3/4r3/8/8/8/8/4N3/4K3 w",
            "",
            "a knight is pinned from the north by a rook"
        ));
        let lost = "short castling, its right lost, after its rook was captured, with a rook";
        assert!(has("4k3/8/8/8/8/7R/6b1/4K2R b K", "g2h1 h3h1 e8d8", lost));
    }

    #[test]
    fn every_description_is_filled_in() {
        assert!(Situation::all().all(|situation| !situation.describe().contains("{}")));
    }
}
