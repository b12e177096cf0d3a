//! Families of positions. Each family adds to a sketch (a position under construction) the few
//! pieces that make one rule apply to White.

mod back_rank;
mod castling;
mod en_passant;
mod imitations;
mod king;
mod lookalike;
pub(crate) mod one_move;
mod pawns;
pub(crate) mod planned;
pub(crate) mod sketch;

pub(crate) use self::{castling::rights_at_stake, lookalike::lookalike};
use crate::legal::families::sketch::Sketch;

/// Adds a family's pieces. Returns `None` if a required piece does not fit.
pub(crate) type Family = fn(&mut Sketch) -> Option<()>;

/// Each family with its weight.
pub(crate) const FAMILIES: [(Family, usize); 8] = [
    (only_bystanders, 2),
    (king::pins_and_checks, 6),
    (king::double_check, 2),
    (king::king_steps, 3),
    (castling::castling, 6),
    (en_passant::en_passant, 7),
    (pawns::promotion, 3),
    (pawns::pawn_steps, 2),
];

/// The families for moves whose make and unmake do more than move one piece.
pub(crate) const MOVES_TO_UNDO: [(Family, usize); 6] = [
    (one_move::capture, 3),
    (one_move::promotion, 2),
    (one_move::double_step, 1),
    (one_move::en_passant_square, 2),
    (one_move::castling, 2),
    (one_move::capture_of_right, 2),
];

/// The families with a special move for White, and another of its kind further down the tree.
pub(crate) const MOVES_TO_NEST: [(Family, usize); 3] =
    [(one_move::promotions, 1), (one_move::castlings, 1), (one_move::en_passant_twice, 1)];

/// The families in which two move orders reach the same board with different castling rights or en
/// passant squares.
pub(crate) const MOVES_TO_TRANSPOSE: [(Family, usize); 2] =
    [(one_move::double_step, 1), (one_move::castling_and_spare_piece, 2)];

fn only_bystanders(_sketch: &mut Sketch) -> Option<()> {
    Some(())
}
