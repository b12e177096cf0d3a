//! Coarse marks of a case, for failures that come with no wrong move to look at.

use raydiff_board::{Bitboard, Color, Role, Slider};

use crate::{
    case::Case,
    geometry::{Event, checkers, en_passant_takers},
    oracle::legal_moves,
};

/// One mark, as a bit. The rules that fail most often come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A pawn stands ready to take en passant, or did before a move.
    EnPassant,
    /// A pawn stands on its seventh rank, or a move promoted.
    Promotion,
    /// A castling right is held.
    Castling,
    /// The side to move is in check.
    Check,
    /// The first of many others, which need no names.
    Other,
}

impl Feature {
    /// The first of the named features that a case has.
    pub fn foremost(case: &Case) -> Self {
        let first = features(case).trailing_zeros() as usize;
        [Self::EnPassant, Self::Promotion, Self::Castling, Self::Check]
            .get(first)
            .copied()
            .unwrap_or(Self::Other)
    }

    /// How many of the named features a case has.
    pub fn count(case: &Case) -> u32 {
        (features(case) & ((1 << Self::Other as u32) - 1)).count_ones()
    }
}

fn bits(marks: impl IntoIterator<Item = bool>) -> u64 {
    marks.into_iter().enumerate().map(|(bit, mark)| u64::from(mark) << bit).sum()
}

/// A case's features, as bits.
pub fn features(case: &Case) -> u64 {
    let Case::Legal(case) = case else {
        let Some(case) = case.slider() else { return 0 };
        let (square, rays) = (case.square(), crate::geometry::rays(case.slider(), case.square()));
        let sides =
            [square.file() == 0, square.file() == 7, square.rank() == 0, square.rank() == 7];
        let blockers = [(rays & case.others()).is_empty(), (rays & case.friends()).any()];
        let pieces = Slider::ALL.map(|slider| slider == case.slider());
        return bits(sides.into_iter().chain(blockers).chain(pieces)) << Feature::Other as u32;
    };
    let end = case.end();
    let (board, us) = (&end.board, end.turn);
    let promoting = |color| (board.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(6))).any();
    let (deep, legal) = (case.depth > 1, legal_moves(&end));
    let (moves, can) =
        (legal.len(), |is: fn(Event) -> bool| legal.iter().any(|&mv| is(Event::of(&end, mv))));
    let named = [
        (0..=case.moves.len()).any(|plies| en_passant_takers(&case.after(plies)).any()),
        promoting(us)
            || deep && promoting(!us)
            || case.moves.iter().any(|mv| mv.promotion.is_some()),
        case.start.castling.any(),
        checkers(board, us).any(),
    ];
    let others = [
        can(|event| event == Event::EnPassant),
        can(|event| matches!(event, Event::Promotion(..))),
        can(|event| matches!(event, Event::Castling(_))),
        end.en_passant.is_some(),
        end.castling_rooks(us).any(),
        checkers(board, us).len() > 1,
        deep,
        !case.moves.is_empty(),
        us == Color::White,
        us == Color::Black,
        moves == 0,
        moves > 32,
        moves > 64,
        board.occupied().len() > 16,
    ];
    let sides = [us, !us, Color::White, Color::Black]
        .map(|color| board.color(color))
        .into_iter()
        .chain([board.occupied()]);
    let material = sides
        .flat_map(|side| Role::ALL[..5].iter().map(move |&role| (side & board.role(role)).any()));
    bits(named.into_iter().chain(others).chain(material))
}
