//! Tests a single move without generating a list, as an engine does for a hash move.

use raydiff_board::{Move, Piece, Role, SliderAttacks};
use raydiff_movegen::tables::between;

use crate::{
    attacks::{attackers, attacks},
    board::Incremental,
    bug::Bug,
    make::Castling,
};

impl<S: SliderAttacks> Incremental<S> {
    /// Whether a move is legal.
    pub fn accepts(&self, mut mv: Move) -> bool {
        if self.has(Bug::AcceptsAnyLetter) && mv.to.rank() != self.position.turn.rank(7) {
            mv.promotion = None;
        }
        if !self.is_pseudo_legal(mv) {
            return false;
        }
        let mut after = Self::load(self.sliders, &self.position, None);
        after.make(mv);
        after.checkers(self.position.turn).is_empty()
    }

    fn is_pseudo_legal(&self, mv: Move) -> bool {
        let us = self.position.turn;
        let board = &self.position.board;
        let Some(mover) = board.get(mv.from).filter(|piece| piece.color == us) else {
            return false;
        };
        let promotes = mover.role == Role::Pawn && mv.to.rank() == us.rank(7);
        if promotes != mv.promotion.is_some() {
            return false;
        }
        if matches!(mv.promotion, Some(Role::King | Role::Pawn))
            && !self.has(Bug::AcceptsKingPromotion)
        {
            return false;
        }
        if let Some(castling) = self.castling(mv) {
            return self.may_castle(mv, &castling);
        }
        if board.color(us).has(mv.to) {
            return false;
        }
        if mover.role == Role::Pawn {
            return self.is_pawn_move(mover, mv);
        }
        attacks(self.sliders, board, mover, mv.from).has(mv.to)
    }

    fn is_pawn_move(&self, pawn: Piece, mv: Move) -> bool {
        let board = &self.position.board;
        if attacks(self.sliders, board, pawn, mv.from).has(mv.to) {
            let may_take_in_passing = self.is_en_passant(mv) && !self.has(Bug::RejectsEnPassant);
            return board.occupied().has(mv.to) || may_take_in_passing;
        }
        let mut path = mv.to.bit();
        if !self.has(Bug::AcceptsPawnJump) {
            path |= between(mv.from, mv.to);
        }
        let forward = pawn.color.forward();
        let is_at_home = mv.from.rank() == pawn.color.rank(1);
        let step = mv.from.delta(mv.to);
        let has_shape = step == (0, forward) || step == (0, 2 * forward) && is_at_home;
        has_shape && (path & board.occupied()).is_empty()
    }

    fn may_castle(&self, mv: Move, castling: &Castling) -> bool {
        let us = self.position.turn;
        let board = &self.position.board;
        let rook_move = castling.rook_move;
        if !self.position.castling_rooks(us).has(rook_move.from) {
            return false;
        }
        let mut path = between(mv.from, castling.king_to) | castling.king_to.bit();
        let room = path | between(rook_move.from, rook_move.to) | rook_move.to.bit();
        let others = board.occupied() & !(mv.from.bit() | rook_move.from.bit());
        if !self.has(Bug::AcceptsCastlingInCheck) {
            path |= mv.from.bit();
        }
        let is_safe = |square| attackers(self.sliders, board, square, !us).is_empty();
        (room & others).is_empty() && path.iter().all(is_safe)
    }
}
