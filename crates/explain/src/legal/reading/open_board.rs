//! A board on which all four ways of castling are open, and ways to lose rights on it.

use raydiff_board::{Bitboard, Color, Move, Position, Square, Wing};
use raydiff_cases::legal::case::LegalCase;

/// Each side has a knight too, with which to pass the time.
const OPEN_BOARD: &str = "r3k2r/p6p/1n6/8/8/1N6/P6P/R3K2R w KQkq";
/// White's move that gives up no right.
const KNIGHT_OUT: Move = Move::new(Square::at(1, 2), Square::at(3, 3));

/// The case that ends on the open board with just these rights, and this side to move.
pub fn losing_all_but(rights: Bitboard, turn: Color) -> LegalCase {
    let mut case = start(turn);
    for wing in Wing::ALL {
        let leaving: Bitboard = Color::ALL.into_iter().map(|color| wing.corner(color)).collect();
        go_out_and_back(&mut case, leaving & !rights);
    }
    case
}

/// The case that ends on the open board once the piece on this home square has left and come back.
pub fn after_outing(home: Square, turn: Color) -> LegalCase {
    let mut case = start(turn);
    go_out_and_back(&mut case, home.bit());
    case
}

fn start(turn: Color) -> LegalCase {
    let open: Position = OPEN_BOARD.parse().expect("the FEN is valid");
    LegalCase::new(Position { turn, ..open }, 1)
}

/// Adds four moves, in which each side's piece on one of these squares, or else its knight, leaves
/// and comes back.
fn go_out_and_back(case: &mut LegalCase, leaving: Bitboard) {
    let turn = case.start.turn;
    let out = [turn, !turn].map(|color| move_out(leaving, color));
    case.moves.extend(out);
    case.moves.extend(out.map(|mv| Move::new(mv.to, mv.from)));
}

fn move_out(leaving: Bitboard, color: Color) -> Move {
    match (leaving & Bitboard::rank(color.rank(0))).first() {
        Some(home) => {
            let file = if home.file() == 0 { 1 } else { home.file() - 1 };
            Move::new(home, Square::at(file, home.rank()))
        }
        None if color == Color::White => KNIGHT_OUT,
        None => KNIGHT_OUT.map(Square::flipped),
    }
}
