//! A small generator for standard chess, so that the adapter runs. Delete it once yours is in.

#![allow(dead_code)] // The adapter calls the optional functions only once they are filled in.

use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;

// The board is 10 squares wide and 12 high, so that a step off the edge lands on OFF_BOARD.
const NORTH: i32 = 10;
const A1: i32 = 21;
const A8: i32 = 91;
const EMPTY: char = '.';
const OFF_BOARD: char = ' ';

fn square_named(name: &str) -> i32 {
    let name = name.as_bytes();
    A1 + i32::from(name[0] - b'a') + NORTH * i32::from(name[1] - b'1')
}

fn name_of(square: i32) -> String {
    let file = b'a' + ((square - A1) % NORTH) as u8;
    let rank = b'1' + ((square - A1) / NORTH) as u8;
    String::from_iter([char::from(file), char::from(rank)])
}

fn coloured(kind: char, white: bool) -> char {
    if white { kind.to_ascii_uppercase() } else { kind }
}

fn steps_of(piece: char) -> &'static [i32] {
    match piece {
        'P' => &[9, 11],
        'p' => &[-9, -11],
        'N' | 'n' => &[8, -8, 12, -12, 19, -19, 21, -21],
        'B' | 'b' => &[9, -9, 11, -11],
        'R' | 'r' => &[1, -1, 10, -10],
        _ => &[1, -1, 10, -10, 9, -9, 11, -11],
    }
}

#[derive(Clone)]
struct Position {
    squares: [char; 120],
    white: bool,
    castling_rooks: Vec<i32>,
    en_passant: i32,
    halfmove_clock: u32,
    move_number: u32,
}

impl Position {
    fn from_fen(fen: &str) -> Result<Self, &'static str> {
        let fields: Vec<&str> = fen.split(' ').collect();
        if !fields[0].contains('K') || !fields[0].contains('k') {
            return Err("a king is missing");
        }
        let mut position = Self {
            squares: [OFF_BOARD; 120],
            white: fields[1] == "w",
            castling_rooks: Vec::new(),
            en_passant: if fields[3] == "-" { 0 } else { square_named(fields[3]) },
            halfmove_clock: fields[4].parse().map_err(|_| "the clock is no number")?,
            move_number: fields[5].parse().map_err(|_| "the move number is no number")?,
        };
        let mut square = A8;
        for letter in fields[0].chars() {
            if letter == '/' {
                square -= NORTH + 8;
                continue;
            }
            for _ in 0..letter.to_digit(10).unwrap_or(1) {
                position.put(square, if letter.is_ascii_digit() { EMPTY } else { letter });
                square += 1;
            }
        }
        for right in fields[2].trim_matches('-').chars() {
            let home = if right.is_ascii_uppercase() { A1 } else { A8 };
            position.castling_rooks.push(if "Kk".contains(right) { home + 7 } else { home });
        }
        Ok(position)
    }

    fn play(&mut self, text: &str) {
        let start = square_named(&text[0..2]);
        let end = square_named(&text[2..4]);
        let kind = self.kind_at(start);
        let forward = if self.white { NORTH } else { -NORTH };
        let home = if self.white { A1 } else { A8 };
        let resets_clock = kind == 'p' || self.at(end) != EMPTY;
        self.halfmove_clock = if resets_clock { 0 } else { self.halfmove_clock + 1 };
        if !self.white {
            self.move_number += 1;
        }
        self.put(start, EMPTY);
        self.put(end, coloured(text.chars().nth(4).unwrap_or(kind), self.white));
        if kind == 'p' && end == self.en_passant {
            self.put(end - forward, EMPTY);
        }
        if kind == 'k' && (end - start).abs() == 2 {
            self.put(if end > start { home + 7 } else { home }, EMPTY);
            self.put((start + end) / 2, coloured('r', self.white));
        }
        if kind == 'k' {
            self.castling_rooks.retain(|&rook| rook != home && rook != home + 7);
        }
        self.castling_rooks.retain(|&rook| rook != start && rook != end);
        let is_double_step = kind == 'p' && end == start + 2 * forward;
        self.en_passant = if is_double_step { start + forward } else { 0 };
        self.white = !self.white;
    }

    fn legal_moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        for start in A1..=A8 + 7 {
            if !self.holds(start, self.white) {
                continue;
            }
            for end in self.targets(start) {
                let text = name_of(start) + &name_of(end);
                if self.exposes_king(&text) {
                    continue;
                }
                if self.kind_at(start) == 'p' && text.ends_with(['1', '8']) {
                    moves.extend("qrbn".chars().map(|promotion| format!("{text}{promotion}")));
                } else {
                    moves.push(text);
                }
            }
        }
        moves
    }

    fn at(&self, square: i32) -> char {
        self.squares[square as usize]
    }

    fn kind_at(&self, square: i32) -> char {
        self.at(square).to_ascii_lowercase()
    }

    fn put(&mut self, square: i32, piece: char) {
        self.squares[square as usize] = piece;
    }

    fn holds(&self, square: i32, white: bool) -> bool {
        let piece = self.at(square);
        if white { piece.is_ascii_uppercase() } else { piece.is_ascii_lowercase() }
    }

    fn attacks(&self, piece: char, start: i32) -> Vec<i32> {
        let mut attacked = Vec::new();
        let is_slider = "BRQbrq".contains(piece);
        for step in steps_of(piece) {
            let mut square = start + step;
            while self.at(square) != OFF_BOARD {
                attacked.push(square);
                if self.at(square) != EMPTY || !is_slider {
                    break;
                }
                square += step;
            }
        }
        attacked
    }

    /// An enemy attacks a square if our own piece of its kind, put there, would attack it.
    fn is_unsafe(&self, square: i32, white: bool) -> bool {
        "pnbrqk".chars().any(|kind| {
            let enemy = coloured(kind, !white);
            self.attacks(coloured(kind, white), square).iter().any(|&seen| self.at(seen) == enemy)
        })
    }

    fn exposes_king(&self, text: &str) -> bool {
        let mut after = self.clone();
        after.play(text);
        after.is_in_check(self.white)
    }

    fn is_in_check(&self, white: bool) -> bool {
        let king = coloured('k', white);
        (A1..=A8 + 7).any(|square| self.at(square) == king && self.is_unsafe(square, white))
    }

    /// Where a piece may go, whether or not that exposes its king.
    fn targets(&self, start: i32) -> Vec<i32> {
        let kind = self.kind_at(start);
        if kind == 'p' {
            return self.pawn_targets(start);
        }
        let mut ends = self.attacks(self.at(start), start);
        ends.retain(|&end| !self.holds(end, self.white));
        if kind == 'k' && self.may_castle(start, start + 3) {
            ends.push(start + 2);
        }
        if kind == 'k' && self.may_castle(start, start - 4) {
            ends.push(start - 2);
        }
        ends
    }

    fn pawn_targets(&self, start: i32) -> Vec<i32> {
        let mut ends = self.attacks(self.at(start), start);
        ends.retain(|&end| self.holds(end, !self.white) || end == self.en_passant);
        let forward = if self.white { NORTH } else { -NORTH };
        let is_unmoved = name_of(start).ends_with(if self.white { '2' } else { '7' });
        if self.at(start + forward) != EMPTY {
            return ends;
        }
        ends.push(start + forward);
        if is_unmoved && self.at(start + 2 * forward) == EMPTY {
            ends.push(start + 2 * forward);
        }
        ends
    }

    fn may_castle(&self, king: i32, rook: i32) -> bool {
        if !self.castling_rooks.contains(&rook) || !self.holds(rook, self.white) {
            return false;
        }
        let mut between = king.min(rook) + 1..king.max(rook);
        if between.any(|square| self.at(square) != EMPTY) {
            return false;
        }
        let step = (rook - king).signum();
        !self.is_unsafe(king, self.white) && !self.is_unsafe(king + step, self.white)
    }

    fn is_en_passant(&self, text: &str) -> bool {
        let is_pawn = self.kind_at(square_named(&text[0..2])) == 'p';
        is_pawn && square_named(&text[2..4]) == self.en_passant
    }

    fn is_capture(&self, text: &str) -> bool {
        self.at(square_named(&text[2..4])) != EMPTY || self.is_en_passant(text)
    }

    fn placement(&self) -> String {
        let mut ranks = Vec::new();
        for rank in (0..8).rev() {
            let left = A1 + rank * NORTH;
            ranks.push(String::from_iter((left..left + 8).map(|square| self.at(square))));
        }
        let mut text = ranks.join("/");
        for gap in (1..=8).rev() {
            text = text.replace(&EMPTY.to_string().repeat(gap), &gap.to_string());
        }
        text
    }

    /// The FEN without its clocks. It has an en passant square only if a pawn may take.
    fn identity(&self) -> String {
        let side = if self.white { 'w' } else { 'b' };
        let mut rights = String::new();
        for (right, rook) in [('K', A1 + 7), ('Q', A1), ('k', A8 + 7), ('q', A8)] {
            if self.castling_rooks.contains(&rook) {
                rights.push(right);
            }
        }
        if rights.is_empty() {
            rights.push('-');
        }
        let mut passed = "-".to_owned();
        if self.en_passant != 0 && self.legal_moves().iter().any(|text| self.is_en_passant(text)) {
            passed = name_of(self.en_passant);
        }
        format!("{} {side} {rights} {passed}", self.placement())
    }
}

/// A game: the current position, and those before it.
pub struct Board {
    now: Position,
    history: Vec<Position>,
}

impl Board {
    /// Tells raydiff that a pass is the stand-in's. The adapter adds it to its greeting.
    pub const RAYDIFF_STAND_IN: &'static str = " stand-in";

    pub fn from_fen(fen: &str) -> Result<Self, &'static str> {
        Ok(Self { now: Position::from_fen(fen)?, history: Vec::new() })
    }

    pub fn play(&mut self, text: &str) {
        self.history.push(self.now.clone());
        self.now.play(text);
    }

    pub fn undo(&mut self) -> Result<(), &'static str> {
        self.now = self.history.pop().ok_or("no move to take back")?;
        Ok(())
    }

    pub fn legal_moves(&self) -> Vec<String> {
        self.now.legal_moves()
    }

    pub fn fen(&self) -> String {
        format!("{} {} {}", self.now.identity(), self.now.halfmove_clock, self.now.move_number)
    }

    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.now.identity().as_bytes());
        hasher.finish()
    }

    pub fn captures(&self) -> Vec<String> {
        let mut moves = self.legal_moves();
        moves.retain(|text| self.now.is_capture(text));
        moves
    }

    pub fn accepts(&self, text: &str) -> bool {
        self.legal_moves().iter().any(|legal| legal == text)
    }

    pub fn status(&self) -> Vec<&'static str> {
        let mut words = Vec::new();
        let in_check = self.now.is_in_check(self.now.white);
        if in_check {
            words.push("check");
        }
        if self.legal_moves().is_empty() {
            words.push(if in_check { "mate" } else { "stalemate" });
        }
        let identity = self.now.identity();
        if self.history.iter().filter(|earlier| earlier.identity() == identity).count() >= 2 {
            words.push("repetition");
        }
        if self.now.halfmove_clock >= 100 {
            words.push("fifty");
        }
        words
    }
}
