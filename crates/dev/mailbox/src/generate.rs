//! Pseudo-legal moves: those that may still leave the mover's king in check.

use crate::{
    board::Board,
    bugs::Bug,
    moves::{Flag, Move},
    piece::{Cell, Kind},
    square::{A1, ALL_DIRECTIONS, DIAGONALS, H8, STRAIGHTS, Square},
};

impl Board {
    /// The pseudo-legal moves of the player to move.
    pub fn pseudo_legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        let squares = if self.has(Bug::ScanSkipsLastSquare) { A1..H8 } else { A1..H8 + 1 };
        for from in squares {
            let Cell::Piece(color, kind) = self.at(from) else {
                continue;
            };
            if color != self.side {
                continue;
            }
            match kind {
                Kind::Pawn => self.add_pawn_moves(from, &mut moves),
                Kind::Knight => self.add_knight_moves(from, &mut moves),
                Kind::Bishop => self.add_slider_moves(from, &DIAGONALS, &mut moves),
                Kind::Rook => self.add_slider_moves(from, &STRAIGHTS, &mut moves),
                Kind::Queen => self.add_slider_moves(from, &ALL_DIRECTIONS, &mut moves),
                Kind::King => self.add_king_moves(from, &mut moves),
            }
        }
        self.add_en_passant_moves(&mut moves);
        self.add_castling_moves(&mut moves);
        moves
    }

    fn add_slider_moves(&self, from: Square, directions: &[i32], moves: &mut Vec<Move>) {
        for direction in directions {
            let distances = if self.has(Bug::RayOneShort) { 1..7 } else { 1..8 };
            for distance in distances {
                let to = from + direction * distance;
                if self.at(to) == Cell::Border || self.at(to).is_color(self.side) {
                    break;
                }
                moves.push(Move::new(from, to, Flag::Normal));
                if !self.has(Bug::RayPassesCapture) {
                    if self.is_enemy(to) {
                        break;
                    }
                }
            }
        }
    }

    fn add_knight_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let jumps = if self.has(Bug::KnightJumpSignLost) {
            [-21, -19, -12, 8, 8, 12, 19, 21]
        } else {
            [-21, -19, -12, -8, 8, 12, 19, 21]
        };
        for jump in jumps {
            let to = from + jump;
            if self.is_empty(to) || self.is_enemy(to) {
                moves.push(Move::new(from, to, Flag::Normal));
            }
        }
    }

    fn add_king_moves(&self, from: Square, moves: &mut Vec<Move>) {
        for direction in ALL_DIRECTIONS {
            let to = from + direction;
            let reachable = if self.has(Bug::KingCannotCapture) {
                self.is_empty(to)
            } else {
                self.is_empty(to) || self.is_enemy(to)
            };
            if reachable {
                moves.push(Move::new(from, to, Flag::Normal));
            }
        }
    }
}
