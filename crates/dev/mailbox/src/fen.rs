//! The FEN reader.

use crate::{
    board::Board,
    bugs::Bug,
    piece::{Cell, Color, Kind},
    rights::{BLACK_KINGSIDE, BLACK_QUEENSIDE, WHITE_KINGSIDE, WHITE_QUEENSIDE},
    square::{file_of, parse_square, rank_of, square_at},
};

impl Board {
    /// Sets up a new board from a FEN. Gives `None` if the text cannot be read.
    pub fn read_fen(&mut self, fen: &str) -> Option<()> {
        let mut fields = fen.split_whitespace();
        self.read_pieces(fields.next()?)?;
        self.side = match fields.next()? {
            "w" => Color::White,
            "b" => Color::Black,
            _ => return None,
        };
        self.read_castling(fields.next()?)?;
        self.read_en_passant(fields.next()?)?;
        self.halfmove_clock = fields.next().unwrap_or("0").parse().ok()?;
        Some(())
    }

    fn read_pieces(&mut self, field: &str) -> Option<()> {
        let rows: Vec<&str> = field.split('/').collect();
        if rows.len() != 8 || !field.contains('K') || !field.contains('k') {
            return None;
        }
        for (rank, row) in (0..8).rev().zip(rows) {
            self.read_rank(rank, row)?;
        }
        Some(())
    }

    fn read_rank(&mut self, rank: i32, row: &str) -> Option<()> {
        let mut file = 0;
        for letter in row.chars() {
            if file >= 8 {
                return None;
            }
            if let Some(gap) = letter.to_digit(10) {
                file += gap as i32;
                continue;
            }
            let kind = Kind::from_letter(letter.to_ascii_lowercase())?;
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let square = square_at(file, rank);
            self.put(square, Cell::Piece(color, kind));
            if kind == Kind::King {
                self.kings[color as usize] = square;
            }
            file += 1;
        }
        (file == 8).then_some(())
    }

    fn read_castling(&mut self, field: &str) -> Option<()> {
        if !self.has(Bug::FenDashKeepsRights) {
            self.castling = 0;
        }
        if field == "-" {
            return Some(());
        }
        let mut rights = 0;
        let bits = if self.has(Bug::FenBlackRightsSwapped) {
            [WHITE_KINGSIDE, WHITE_QUEENSIDE, BLACK_QUEENSIDE, BLACK_KINGSIDE]
        } else {
            [WHITE_KINGSIDE, WHITE_QUEENSIDE, BLACK_KINGSIDE, BLACK_QUEENSIDE]
        };
        for letter in field.chars() {
            let index = "KQkq".find(letter)?;
            rights |= bits[index];
        }
        self.castling = rights;
        Some(())
    }

    fn read_en_passant(&mut self, field: &str) -> Option<()> {
        if field == "-" {
            return Some(());
        }
        let square = parse_square(field)?;
        if rank_of(square) != 2 && rank_of(square) != 5 {
            return None;
        }
        let rank =
            if self.has(Bug::FenEnPassantRankFixed) { 5 } else { self.side.relative_rank(5) };
        self.en_passant = Some(square_at(file_of(square), rank));
        Some(())
    }
}
