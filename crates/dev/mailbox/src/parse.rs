//! The UCI move parser.

use crate::{
    board::Board,
    bugs::Bug,
    moves::{Flag, Move},
    piece::Kind,
    square::{NORTH, Square, parse_square},
};

impl Board {
    /// Reads a move such as `e2e4` or `a7a8q`, trusting that it is legal.
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        let from = parse_square(text.get(0..2)?)?;
        let to = parse_square(text.get(2..4)?)?;
        if !self.at(from).is_color(self.side) {
            return None;
        }
        let suffix = text.get(4..)?;
        let flag = if !suffix.is_empty() {
            let kind = if self.has(Bug::ParserKnightLetter) {
                match suffix {
                    "r" => Kind::Rook,
                    "b" => Kind::Bishop,
                    "k" => Kind::Knight,
                    _ => Kind::Queen,
                }
            } else {
                match suffix {
                    "r" => Kind::Rook,
                    "b" => Kind::Bishop,
                    "n" => Kind::Knight,
                    _ => Kind::Queen,
                }
            };
            Flag::Promotion(kind)
        } else if self.at(from).is_kind(Kind::Pawn) {
            self.pawn_flag(from, to)
        } else {
            self.piece_flag(from, to)
        };
        Some(Move::new(from, to, flag))
    }

    fn pawn_flag(&self, from: Square, to: Square) -> Flag {
        if (to - from).abs() == 2 * NORTH {
            return Flag::DoublePush;
        }
        let takes_in_passing = if self.has(Bug::ParserEnPassantNeedsVictim) {
            self.en_passant == Some(to) && self.is_enemy(to)
        } else {
            self.en_passant == Some(to)
        };
        if takes_in_passing { Flag::EnPassant } else { Flag::Normal }
    }

    fn piece_flag(&self, from: Square, to: Square) -> Flag {
        let from_home = from == self.king_home();
        let two_files = (to - from).abs() == 2;
        let castles = if self.has(Bug::ParserCastlesAnyPiece) {
            from_home && two_files
        } else {
            from_home && two_files && self.at(from).is_kind(Kind::King)
        };
        if castles { Flag::Castle } else { Flag::Normal }
    }
}
