//! Writes the moves of a case in the notation that an engine expects.

use raydiff_board::{Move, Position, Role, Wing};
use raydiff_cases::legal::LegalCase;
use raydiff_naive::Game;
use raydiff_question::{geometry::Event, oracle::legal_moves, text::join};

use crate::output::notation::castling_wing;

/// How moves are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// As in UCI, where Chess960 castling is king-takes-rook.
    Uci,
    /// As in xboard: the same, but Chess960 castling is `O-O` or `O-O-O`.
    Xboard,
    /// In standard algebraic notation.
    San,
}

impl Spelling {
    /// Returns the moves of a case, with spaces between them.
    pub fn moves_of(self, case: &LegalCase) -> String {
        if self == Self::Uci || self == Self::Xboard && !case.start.chess960 {
            return join(&case.moves, " ");
        }
        let mut words = Vec::new();
        let mut position = case.start;
        for &mv in &case.moves {
            // A diagnosis may end a case with an illegal move.
            if !legal_moves(&position).contains(&mv) {
                words.push(mv.to_string());
                break;
            }
            let after = LegalCase::new(position, 1).child(mv).end();
            words.push(match self {
                Self::San => san(&position, mv) + check_mark(&after),
                _ => castling(&position, mv).unwrap_or_else(|| mv.to_string()),
            });
            position = after;
        }
        words.join(" ")
    }
}

fn castling(position: &Position, mv: Move) -> Option<String> {
    let wing = castling_wing(position, mv)?;
    Some(if wing == Wing::Short { "O-O" } else { "O-O-O" }.into())
}

/// Returns the SAN of a legal move, without `+` or `#`.
fn san(position: &Position, mv: Move) -> String {
    if let Some(text) = castling(position, mv) {
        return text;
    }
    let role = position.board.role_at(mv.from).expect("a legal move has a piece");
    let is_capture =
        position.board.get(mv.to).is_some() || Event::of(position, mv) == Event::EnPassant;
    let mut text = String::new();
    if role != Role::Pawn {
        text.push(role.letter().to_ascii_uppercase());
        text += &disambiguation(position, mv);
    } else if is_capture {
        text.push(mv.from.file_letter());
    }
    if is_capture {
        text.push('x');
    }
    text += &mv.to.to_string();
    if let Some(promoted) = mv.promotion {
        text.push('=');
        text.push(promoted.letter().to_ascii_uppercase());
    }
    text
}

/// Returns the file, the rank or the square that tells the piece from others that can go to that
/// square.
fn disambiguation(position: &Position, mv: Move) -> String {
    let piece = position.board.get(mv.from);
    let mut rivals = legal_moves(position);
    rivals
        .retain(|it| it.to == mv.to && it.from != mv.from && position.board.get(it.from) == piece);
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|it| it.from.file() != mv.from.file()) {
        mv.from.file_letter().to_string()
    } else if rivals.iter().all(|it| it.from.rank() != mv.from.rank()) {
        (mv.from.rank() + 1).to_string()
    } else {
        mv.from.to_string()
    }
}

fn check_mark(after: &Position) -> &'static str {
    if Game::from(after).checkers(after.turn).is_empty() {
        return "";
    }
    if legal_moves(after).is_empty() { "#" } else { "+" }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(spelling: Spelling, text: &str, chess960: bool) -> String {
        spelling.moves_of(&LegalCase::parse(text, chess960, 1).unwrap())
    }

    #[test]
    fn san_has_captures_castling_promotions_checks_and_disambiguation() {
        let game = "r3k3/1P6/8/8/3p4/8/4P3/4K2R w K - 0 1 moves e2e4 d4e3 e1g1 e3e2 b7a8q";
        assert_eq!(spelled(Spelling::San, game, false), "e4 dxe3 O-O e2 bxa8=Q+");
        let queens = "6k1/8/8/8/8/Q7/8/Q1Q4K w - - 0 1 moves";
        for (mv, text) in [("a1b2", "Qa1b2"), ("c1b2", "Qcb2"), ("a3b2", "Q3b2")] {
            assert_eq!(spelled(Spelling::San, &format!("{queens} {mv}"), false), text);
        }
        assert_eq!(spelled(Spelling::San, "7k/8/6K1/8/8/8/8/R7 w moves a1a8", false), "Ra8#");
    }

    #[test]
    fn xboard_has_o_o_only_in_chess960() {
        let board = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves";
        assert_eq!(spelled(Spelling::Xboard, &format!("{board} e1h1 e8e7"), true), "O-O e8e7");
        assert_eq!(spelled(Spelling::Xboard, &format!("{board} e1g1 e8e7"), false), "e1g1 e8e7");
    }
}
