//! Zobrist keys: one number for each fact of a position, joined by XOR.

use raydiff_board::{Color, Piece, Square};

/// The number for Black to move.
pub const SIDE: u64 = number(0);

/// The number for a piece on a square.
pub const fn piece(piece: Piece, square: Square) -> u64 {
    let kind = piece.role as u64 * Color::ALL.len() as u64 + piece.color as u64;
    number(64 * (3 + kind) + square.index() as u64)
}

/// The number for the castling right of the rook on this square.
pub const fn right(rook: Square) -> u64 {
    number(64 + rook.index() as u64)
}

/// The number for a square on which a pawn can take en passant.
pub const fn en_passant(square: Square) -> u64 {
    number(128 + square.index() as u64)
}

/// Returns the SplitMix64 output for this index, so that no table is needed.
const fn number(place: u64) -> u64 {
    let mut bits = (place + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
