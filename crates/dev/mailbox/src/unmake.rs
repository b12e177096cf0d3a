//! Taking a move back.

use crate::{
    board::{Board, Undo},
    bugs::Bug,
    castling::rook_squares,
    moves::{Flag, Move},
    piece::{Cell, Kind},
};

impl Board {
    /// Takes back the last move, if there is one.
    pub fn unmake_move(&mut self) {
        let Some(undo) = self.history.pop() else {
            return;
        };
        let mv = undo.mv;
        self.side = self.side.opponent();
        if self.has(Bug::UnmakeKeepsPromotedPiece) {
            self.put(mv.from, self.at(mv.to));
        } else {
            self.put(mv.from, undo.moved);
        }
        self.put(mv.to, Cell::Empty);
        self.restore_captured(&undo);
        if mv.flag == Flag::Castle {
            self.restore_rook(mv);
        }
        if undo.moved.is_kind(Kind::King) {
            self.kings[self.side as usize] = mv.from;
        }
        if self.has(Bug::UnmakeLosesCapturedRight) {
            if undo.moved.is_kind(Kind::King) || undo.moved.is_kind(Kind::Rook) {
                self.castling = undo.castling;
            }
        } else {
            self.castling = undo.castling;
        }
        self.en_passant = undo.en_passant;
        self.halfmove_clock = undo.halfmove_clock;
    }

    fn restore_captured(&mut self, undo: &Undo) {
        if self.has(Bug::UnmakeEnPassantOnTarget) {
            self.put(undo.mv.to, undo.captured);
        } else {
            let mut square = undo.mv.to;
            if undo.mv.flag == Flag::EnPassant {
                square -= self.side.forward();
            }
            self.put(square, undo.captured);
        }
    }

    fn restore_rook(&mut self, mv: Move) {
        let (rook_from, rook_to) = rook_squares(mv);
        self.put(rook_from, self.at(rook_to));
        if self.has(Bug::UnmakeLongCastleLeavesRook) {
            self.put(mv.to - 1, Cell::Empty);
        } else {
            self.put(rook_to, Cell::Empty);
        }
    }
}
