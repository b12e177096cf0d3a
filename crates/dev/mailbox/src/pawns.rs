//! Pawn moves: pushes, captures, en passant and promotion.

use crate::{
    board::Board,
    bugs::Bug,
    moves::{Flag, Move},
    piece::Kind,
    square::{EAST, Square, WEST, file_of, rank_of},
};

impl Board {
    /// Adds the pushes and ordinary captures of the pawn on `from`.
    pub fn add_pawn_moves(&self, from: Square, moves: &mut Vec<Move>) {
        self.add_pawn_pushes(from, moves);
        self.add_pawn_captures(from, moves);
    }

    fn add_pawn_pushes(&self, from: Square, moves: &mut Vec<Move>) {
        let one_ahead = from + self.side.forward();
        if self.is_empty(one_ahead) {
            self.add_pawn_step(from, one_ahead, moves);
        }
        if rank_of(from) != self.side.relative_rank(1) {
            return;
        }
        let two_ahead = one_ahead + self.side.forward();
        let open = if self.has(Bug::DoublePushJumps) {
            self.is_empty(two_ahead)
        } else {
            self.is_empty(one_ahead) && self.is_empty(two_ahead)
        };
        if open {
            moves.push(Move::new(from, two_ahead, Flag::DoublePush));
        }
    }

    fn add_pawn_captures(&self, from: Square, moves: &mut Vec<Move>) {
        let ahead = from + self.side.forward();
        let has_west =
            if self.has(Bug::PawnCaptureEdgeGuard) { file_of(from) > 1 } else { file_of(from) > 0 };
        let has_east = file_of(from) < 7;
        if has_west && self.is_enemy(ahead + WEST) {
            self.add_pawn_step(from, ahead + WEST, moves);
        }
        if has_east && self.is_enemy(ahead + EAST) {
            self.add_pawn_step(from, ahead + EAST, moves);
        }
    }

    /// Adds the en passant captures of the player to move.
    pub fn add_en_passant_moves(&self, moves: &mut Vec<Move>) {
        let Some(to) = self.en_passant else {
            return;
        };
        let behind = to - self.side.forward();
        for from in [behind + WEST, behind + EAST] {
            let piece = self.at(from);
            if piece.is_color(self.side) && piece.is_kind(Kind::Pawn) {
                moves.push(Move::new(from, to, Flag::EnPassant));
                if self.has(Bug::EnPassantOneCapturer) {
                    break;
                }
            }
        }
    }

    fn add_pawn_step(&self, from: Square, to: Square, moves: &mut Vec<Move>) {
        let promotes = if self.has(Bug::CaptureDoesNotPromote) {
            self.is_empty(to) && rank_of(to) == self.side.relative_rank(7)
        } else {
            rank_of(to) == self.side.relative_rank(7)
        };
        if !promotes {
            moves.push(Move::new(from, to, Flag::Normal));
            return;
        }
        let kinds: &[Kind] = if self.has(Bug::NoBishopPromotion) {
            &[Kind::Queen, Kind::Rook, Kind::Knight]
        } else {
            &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight]
        };
        for &kind in kinds {
            moves.push(Move::new(from, to, Flag::Promotion(kind)));
        }
    }
}
