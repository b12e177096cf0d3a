//! Making a move.

use crate::{
    board::{Board, Undo},
    bugs::Bug,
    castling::rook_squares,
    moves::{Flag, Move},
    piece::{Cell, Color, Kind},
};

impl Board {
    /// Plays a move and records how to take it back.
    pub fn make_move(&mut self, mv: Move) {
        let moved = self.at(mv.from);
        let captured = self.remove_captured(mv);
        self.history.push(Undo {
            mv,
            moved,
            captured,
            castling: self.castling,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
        });
        self.move_pieces(mv, moved);
        if self.has(Bug::CapturedRookKeepsRight) {
            if moved.is_kind(Kind::King) || moved.is_kind(Kind::Rook) {
                self.update_castling_rights(mv, moved);
            }
        } else {
            self.update_castling_rights(mv, moved);
        }
        if self.has(Bug::EnPassantOutlivesPieceMoves) {
            if moved.is_kind(Kind::Pawn) {
                self.en_passant = None;
            }
        } else {
            self.en_passant = None;
        }
        if mv.flag == Flag::DoublePush {
            self.en_passant = Some((mv.from + mv.to) / 2);
        }
        if moved.is_kind(Kind::Pawn) || captured != Cell::Empty {
            self.halfmove_clock = 0;
        } else {
            self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        }
        self.side = self.side.opponent();
    }

    fn remove_captured(&mut self, mv: Move) -> Cell {
        let mut square = mv.to;
        if mv.flag == Flag::EnPassant {
            square -=
                if self.has(Bug::BlackEnPassantVictimSquare) { 10 } else { self.side.forward() };
        }
        let captured = self.at(square);
        self.put(square, Cell::Empty);
        captured
    }

    fn move_pieces(&mut self, mv: Move, moved: Cell) {
        self.put(mv.from, Cell::Empty);
        self.put(mv.to, moved);
        if let Flag::Promotion(kind) = mv.flag {
            let color =
                if self.has(Bug::PromotedPieceAlwaysWhite) { Color::White } else { self.side };
            self.put(mv.to, Cell::Piece(color, kind));
        }
        if mv.flag == Flag::Castle {
            let (rook_from, rook_to) = rook_squares(mv);
            self.put(rook_to, self.at(rook_from));
            self.put(rook_from, Cell::Empty);
            if self.has(Bug::CastlingLeavesKingSquare) {
                return;
            }
        }
        if moved.is_kind(Kind::King) {
            self.kings[self.side as usize] = mv.to;
        }
    }
}
