//! A case's board for the page, with an arrow for each wrong move.
//!
//! A square is one unit wide. The origin is the top left corner of a8.

use raydiff_board::{Color, Piece, Role, Square};
use raydiff_cases::registry::Case;
use raydiff_question::{symptom::Difference, text::counted};
use raydiff_report::diagram::Ends;

/// One board and its caption.
pub struct Drawing {
    /// What the board shows, and its number of pieces.
    pub caption: String,
    /// The FEN, and the moves that are played from it.
    pub fen: String,
    /// The pieces after those moves.
    pub pieces: Vec<DrawnPiece>,
    /// The wrong moves or squares.
    pub arrows: Vec<Arrow>,
}

/// A piece on its square.
pub struct DrawnPiece {
    /// From the left, from 0.
    pub column: u8,
    /// From the top, from 0.
    pub row: u8,
    /// The filled shape, which is painted in either colour.
    pub glyph: char,
    /// The CSS class that gives it its colour.
    pub class: &'static str,
}

/// An arrow for a wrong move, or from a slider to a wrongly attacked or missed square.
pub struct Arrow {
    /// Its tail.
    pub from: Point,
    /// Its head.
    pub to: Point,
    /// The CSS class for the kind of mistake.
    pub class: &'static str,
}

/// A place on the drawing.
pub struct Point {
    /// From the left.
    pub x: f32,
    /// From the top.
    pub y: f32,
}

impl Drawing {
    /// The board that a case asks about. Its caption starts with `title`.
    pub fn new(title: &str, case: &Case, difference: &Difference) -> Self {
        let board = case.outline().board;
        Self {
            caption: format!("{title}: {}", counted(case.pieces().into(), "piece")),
            fen: fen_and_moves(case),
            pieces: board.iter().map(|(square, piece)| DrawnPiece::new(square, piece)).collect(),
            arrows: arrows(case, difference),
        }
    }
}

impl DrawnPiece {
    fn new(square: Square, piece: Piece) -> Self {
        let glyph = match piece.role {
            Role::Pawn => '♟',
            Role::Knight => '♞',
            Role::Bishop => '♝',
            Role::Rook => '♜',
            Role::Queen => '♛',
            Role::King => '♚',
        };
        let class = match piece.color {
            Color::White => "white",
            Color::Black => "black",
        };
        Self { column: square.file(), row: row_of(square), glyph, class }
    }
}

impl Point {
    fn centre_of(square: Square) -> Self {
        Self { x: f32::from(square.file()) + 0.5, y: f32::from(row_of(square)) + 0.5 }
    }
}

fn row_of(square: Square) -> u8 {
    7 - square.rank()
}

fn fen_and_moves(case: &Case) -> String {
    let fields = case.fields();
    if fields.moves.is_empty() {
        return fields.fen;
    }
    format!("{} moves {}", fields.fen, fields.moves.join(" "))
}

fn arrows(case: &Case, difference: &Difference) -> Vec<Arrow> {
    let slider_square = case.outline().slider().map(|(_, square)| square);
    let mut arrows = Vec::new();
    for (way, words) in difference.lists() {
        for ends in words.iter().filter_map(|word| Ends::of(word)) {
            let Some(from) = ends.from.or(slider_square) else {
                continue;
            };
            arrows.push(Arrow {
                from: Point::centre_of(from),
                to: Point::centre_of(ends.to),
                class: way.name(),
            });
        }
    }
    arrows
}
