//! Decodes a fuzz artifact of format 1. Users have stored such files, so the decoding must not
//! change.

use raydiff_board::{Bitboard, Color, Position, Role, Square};
use raydiff_question::oracle::legal_moves;

use crate::{
    legal::{case::LegalCase, repair::made_playable},
    sliders::draw::bytes::{read_byte, read_pieces, read_square},
};

// The bits of the first byte.
const BLACK_TO_MOVE: usize = 1;
const CHESS960: usize = 2;
const DEPTH_TWO: usize = 4;

/// The bit of the en passant byte that says there is such a square. The bits below give its file.
const HAS_EN_PASSANT: usize = 8;

/// Decodes a case, if it is strict (every correct engine accepts it). Missing bytes read as zero.
pub fn from_bytes(bytes: &[u8]) -> Option<LegalCase> {
    let input = &mut &bytes[..];
    let flags = read_byte(input);
    let white_king = read_square(input);
    // Flipped, so that two zeros do not put both kings on one square.
    let black_king = read_square(input).flipped();
    let white_rights = read_byte(input);
    let black_rights = read_byte(input);
    let en_passant = read_byte(input);
    let move_choices = [read_byte(input), read_byte(input), read_byte(input), read_byte(input)];
    let mut board = read_pieces(input);
    board.put(white_king, Role::King.of(Color::White));
    board.put(black_king, Role::King.of(Color::Black));

    let turn = if flags & BLACK_TO_MOVE != 0 { Color::Black } else { Color::White };
    let mut start = Position::new(board, turn);
    start.chess960 = flags & CHESS960 != 0;
    start.castling = on_back_rank(Color::White, white_rights);
    start.castling |= on_back_rank(Color::Black, black_rights);
    if en_passant & HAS_EN_PASSANT != 0 {
        start.en_passant = Some(Square::at(en_passant as u8 % 8, turn.rank(5)));
    }

    let depth = if flags & DEPTH_TWO != 0 { 2 } else { 1 };
    let mut case = LegalCase::new(made_playable(start)?, depth);
    case.strict().ok()?;
    add_moves(&mut case, &move_choices);
    Some(case)
}

/// The squares of a side's back rank whose files are the bits of this byte.
fn on_back_rank(color: Color, files: usize) -> Bitboard {
    Bitboard((files as u64) << (8 * color.rank(0)))
}

/// Each choice picks one of the sorted legal moves. A zero ends the moves.
fn add_moves(case: &mut LegalCase, choices: &[usize]) {
    for &choice in choices {
        let mut moves = legal_moves(&case.end());
        if choice == 0 || moves.is_empty() {
            return;
        }
        moves.sort_unstable();
        case.moves.push(moves[choice % moves.len()]);
    }
}
