//! Takes a wrong answer apart, so that two bugs in one answer are followed one by one.

use raydiff_board::{Bitboard, Move, Position, Role, Square};
use raydiff_naive::Game;
use serde::{Deserialize, Serialize};

use crate::{
    answer::{Answer, Kind, MoveSet, Perft},
    case::{Case, LegalCase},
    oracle::Oracle,
    store::as_text,
    text::strings,
};

/// How one square or move is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// It should be there.
    Missing,
    /// It should not.
    Extra,
    /// It should be there once.
    Duplicated,
}

/// One thing that is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    /// At the slider levels: one square.
    Square(Way, #[serde(with = "as_text")] Square),
    /// At the slider levels: a move of another piece.
    Stray,
    /// At depth 1: one move.
    Move(Way, #[serde(with = "as_text")] Move),
    /// At depth 1: a total that is too low or too high, with no wrong move to be seen.
    Total(Way),
    /// No move at all in a drawn position.
    NoMovesWhenDrawn,
    /// No move at all where there are many, so that no one rule is to blame.
    NoMoves,
    /// The moves of the side that is not to move.
    WrongSide,
    /// Deeper: counts that the target's own answers about the parts contradict.
    Inconsistent,
    /// No answer.
    Failure(Kind),
}

/// What sets an answer apart from the right one, as it is reported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// Squares or moves.
    pub missing: Vec<String>,
    /// Squares or moves.
    pub extra: Vec<String>,
    /// Moves.
    pub duplicated: Vec<String>,
    /// The target's total and the right one, where they differ and no move explains it.
    pub totals: Option<(u64, u64)>,
}

impl Difference {
    /// Between these two answers to a case.
    pub fn new(case: &Case, got: &Answer, right: &Answer) -> Self {
        match (got, right, case) {
            (Answer::Squares(got), Answer::Squares(right), _) => {
                let named = |way| {
                    let squares = wrong_squares(way, got, right).iter();
                    match case {
                        Case::Slides(case) => {
                            strings(squares.map(|to| Move::new(case.square(), to)))
                        }
                        _ => strings(squares),
                    }
                };
                let extra = [named(Way::Extra), strings(&got.strays)].concat();
                Self {
                    missing: named(Way::Missing),
                    extra,
                    duplicated: named(Way::Duplicated),
                    totals: None,
                }
            }
            (Answer::Perft(got), Answer::Perft(right), _) => {
                let wrong = wrong_moves(got, right);
                let totals = (wrong.is_empty() && got.total != right.total)
                    .then_some((got.total, right.total));
                Self { totals, ..Self::of_moves(&wrong) }
            }
            _ => Self::default(),
        }
    }

    /// These wrong moves.
    pub fn of_moves(wrong: &[(Way, Move)]) -> Self {
        let named = |way| strings(wrong.iter().filter(|entry| entry.0 == way).map(|entry| entry.1));
        Self {
            missing: named(Way::Missing),
            extra: named(Way::Extra),
            duplicated: named(Way::Duplicated),
            totals: None,
        }
    }

    /// Each list with its name.
    pub fn lists(&self) -> [(&'static str, &[String]); 3] {
        [("missing", &self.missing), ("extra", &self.extra), ("duplicated", &self.duplicated)]
    }
}

fn wrong_squares(way: Way, got: &MoveSet, right: &MoveSet) -> Bitboard {
    match way {
        Way::Missing => right.squares & !got.squares,
        Way::Extra => got.squares & !right.squares,
        Way::Duplicated => got.repeated & right.squares,
    }
}

fn wrong_moves(got: &Perft, right: &Perft) -> Vec<(Way, Move)> {
    let Some(rows) = &got.rows else { return Vec::new() };
    let missing = right.moves().filter(|&mv| got.under(mv).is_none()).map(|mv| (Way::Missing, mv));
    let surplus =
        rows.chunk_by(|a, b| a.0 == b.0).filter_map(|same| match right.under(same[0].0) {
            None => Some((Way::Extra, same[0].0)),
            Some(_) => (same.len() > 1).then_some((Way::Duplicated, same[0].0)),
        });
    surplus.chain(missing).collect()
}

/// Everything that is wrong with an answer. For a deep case, see [`localise`](super::localise).
pub fn symptoms(case: &Case, got: &Answer, right: &Answer) -> Vec<Symptom> {
    match (got, right, case) {
        (Answer::Failed(failure), ..) => vec![Symptom::Failure(failure.kind)],
        _ if got.agrees(right) => Vec::new(),
        (Answer::Squares(got), Answer::Squares(right), _) => {
            let each = |way| {
                wrong_squares(way, got, right)
                    .iter()
                    .map(move |square| Symptom::Square(way, square))
            };
            let strays = (!got.strays.is_empty()).then_some(Symptom::Stray);
            [Way::Extra, Way::Missing, Way::Duplicated]
                .into_iter()
                .flat_map(each)
                .chain(strays)
                .collect()
        }
        (Answer::Perft(got), Answer::Perft(right), Case::Legal(case)) => in_perft(case, got, right),
        _ => Vec::new(),
    }
}

fn in_perft(case: &LegalCase, got: &Perft, right: &Perft) -> Vec<Symptom> {
    if got.total == 0 && is_drawn(case) {
        return vec![Symptom::NoMovesWhenDrawn];
    }
    let end = case.end();
    let movers = |perft: &Perft| perft.moves().map(|mv| mv.from).collect::<Bitboard>();
    // One fault can take every move of one kind of piece, but hardly of two, or five of a king.
    let [pawns, knights, kings] =
        [Role::Pawn, Role::Knight, Role::King].map(|role| end.board.role(role));
    let kinds = [kings, pawns, knights, !(kings | pawns | knights)]
        .map(|kind| (kind & movers(right)).any());
    if got.total == 0
        && (kinds.iter().filter(|&&moves| moves).count() > 1 || kinds[0] && right.total > 4)
    {
        return vec![Symptom::NoMoves];
    }
    if movers(got).any() && (movers(got) & !end.board.color(!end.turn)).is_empty()
        || lags(case, got)
    {
        return vec![Symptom::WrongSide];
    }
    let wrong = wrong_moves(got, right);
    if wrong.is_empty() {
        return vec![Symptom::Total(if got.total < right.total {
            Way::Missing
        } else {
            Way::Extra
        })];
    }
    // A move that is only spelled wrongly is both extra and missing, and one symptom.
    let respelled = |missing: Move| {
        wrong.iter().any(|&(way, extra)| {
            let same_squares = (extra.from, extra.to) == (missing.from, missing.to);
            way == Way::Extra
                && (same_squares || other_castling_notation(&end, extra) == Some(missing))
        })
    };
    let own = wrong.iter().filter(|&&(way, mv)| way != Way::Missing || !respelled(mv));
    own.map(|&(way, mv)| Symptom::Move(way, mv)).collect()
}

/// Whether these are the moves of the position before the last move.
pub fn lags(case: &LegalCase, got: &Perft) -> bool {
    let before = |plies| Oracle::Fast.legal(&case.prefix(plies));
    case.moves.len().checked_sub(1).is_some_and(|plies| got.moves().eq(before(plies).moves()))
}

/// The legal castling move that `mv` would be in the other variant's notation.
pub fn other_castling_notation(position: &Position, mv: Move) -> Option<Move> {
    let game = Game::from(position);
    let written = |legal: &Move| {
        let Some(rook) = game.castling_rook(*legal) else { return false };
        let king_to = crate::geometry::Castle::new(legal.from, rook).king_to;
        mv == Move::new(legal.from, if position.chess960 { king_to } else { rook })
    };
    (position.board.king(position.turn) == Some(mv.from))
        .then(|| game.legal_moves().into_iter().find(written))?
}

/// Whether a library might call the game over: by material, repetition or the fifty-move rule.
fn is_drawn(case: &LegalCase) -> bool {
    let end = case.end();
    let (knights, bishops) = (end.board.role(Role::Knight), end.board.role(Role::Bishop));
    let only_minors = end.board.occupied() == knights | bishops | end.board.role(Role::King);
    let one_shade = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
    let no_mate =
        only_minors && ((knights | bishops).len() <= 2 || knights.is_empty() && one_shade);
    let same = |plies: &usize| {
        (case.after(*plies).board, case.after(*plies).turn) == (end.board, end.turn)
    };
    no_mate || end.halfmove >= 100 || (0..case.moves.len()).filter(same).count() >= 2
}
