//! A board as lines of text.

use raydiff_board::{Board, Move, Square};

use crate::{case::Case, compare::Difference, text::join};

/// A board with marked squares.
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    marks: [Option<char>; 64],
    legend: Vec<String>,
}

/// The squares that a wrong square or move names: where it starts, if it is a move, and ends.
pub(super) fn ends(word: &str) -> Option<(Option<Square>, Square)> {
    word.parse::<Move>()
        .map(|mv| (Some(mv.from), mv.to))
        .ok()
        .or_else(|| Some((None, word.parse().ok()?)))
}

impl Diagram {
    /// A board with no marks.
    pub fn new(board: Board) -> Self {
        Self { board, marks: [None; 64], legend: Vec::new() }
    }

    /// The board that a case asks about, with the wrong squares marked.
    pub fn of(case: &Case, difference: &Difference) -> Self {
        let mut diagram = Self::new(case.board());
        let noun = if matches!(case, Case::Attacks(_)) { "square" } else { "move" };
        for ((name, words), mark) in difference.lists().into_iter().zip(['?', '!', '+']) {
            diagram.mark(
                words.iter().filter_map(|word| Some(ends(word)?.1)),
                mark,
                &format!("{name} {noun}"),
            );
        }
        diagram
    }

    /// Marks squares, and says in the legend what that means.
    pub fn mark(&mut self, squares: impl IntoIterator<Item = Square>, mark: char, meaning: &str) {
        if squares.into_iter().inspect(|square| self.marks[square.index()] = Some(mark)).count() > 0
        {
            self.legend.push(format!("{mark} {meaning}"));
        }
    }

    /// Rank 8 first. A mark on a piece stands after its letter.
    pub fn lines(&self) -> Vec<String> {
        let cell = |square: Square| match (self.board.get(square), self.marks[square.index()]) {
            (Some(piece), mark) => format!("{}{}", piece.letter(), mark.unwrap_or(' ')),
            (None, mark) => format!("{} ", mark.unwrap_or('.')),
        };
        let rank = |rank: u8| {
            let legend =
                usize::from(7 - rank).checked_sub(2).and_then(|line| self.legend.get(line));
            let cells = join((0..8).map(|file| cell(Square::at(file, rank))), "");
            format!("{} {cells}       {}", rank + 1, legend.map_or("", String::as_str))
                .trim_end()
                .to_owned()
        };
        (0..8).rev().map(rank).chain(["  a b c d e f g h".into()]).collect()
    }
}
