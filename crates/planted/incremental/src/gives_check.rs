//! Tests whether a move gives check without making the move, as a search does.

use raydiff_board::{Move, Role, SliderAttacks, Square};

use crate::{
    attacks::{attackers, attacks},
    board::Incremental,
    bug::Bug,
};

impl<S: SliderAttacks> Incremental<S> {
    /// Whether a legal move gives check.
    pub fn gives_check(&self, mv: Move) -> bool {
        let us = self.position.turn;
        let mut board = self.position.board;
        let Some((king, mover)) = board.king(!us).zip(board.get(mv.from)) else { return false };
        board.clear(mv.from.bit());
        if let Some(castling) = self.castling(mv) {
            board.clear(castling.rook_move.from.bit());
            board.put(castling.king_to, mover);
            if !self.has(Bug::ChecksForgetRook) {
                board.put(castling.rook_move.to, Role::Rook.of(us));
            }
            return attackers(self.sliders, &board, king, us).any();
        }
        if self.is_en_passant(mv) && !self.has(Bug::ChecksKeepVictim) {
            board.clear(Square::at(mv.to.file(), mv.from.rank()).bit());
        }
        let arriving = mv.promotion.unwrap_or(mover.role).of(us);
        let is_direct = attacks(self.sliders, &board, arriving, mv.to).has(king);
        if !self.has(Bug::ChecksIgnoreTarget) {
            board.put(mv.to, arriving);
        }
        is_direct || (attackers(self.sliders, &board, king, us) & !mv.to.bit()).any()
    }
}
