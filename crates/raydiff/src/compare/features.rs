//! Coarse marks of a case, for failures that come with no wrong move to look at.

use raydiff_board::{Bitboard, Role};

use crate::{
    case::Case,
    geometry::{checkers, en_passant_takers},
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

fn bits(marks: impl IntoIterator<Item = bool>) -> u32 {
    marks.into_iter().enumerate().map(|(bit, mark)| u32::from(mark) << bit).sum()
}

/// A case's features, as bits. The highest is always set.
pub fn features(case: &Case) -> u32 {
    const ALWAYS: u32 = 1 << 31;
    let Case::Legal(case) = case else {
        let Some(case) = case.slider() else { return ALWAYS };
        let (square, rays) = (case.square(), crate::geometry::rays(case.slider(), case.square()));
        let sides =
            [square.file() == 0, square.file() == 7, square.rank() == 0, square.rank() == 7];
        let blockers = [(rays & case.others()).is_empty(), (rays & case.friends()).any()];
        let pieces = raydiff_board::Slider::ALL.map(|slider| slider == case.slider());
        return ALWAYS
            | bits(sides.into_iter().chain(blockers).chain(pieces)) << Feature::Other as u32;
    };
    let end = case.end();
    let (board, us) = (&end.board, end.turn);
    let promoting = |color| (board.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(6))).any();
    let (deep, moves) = (case.depth > 1, legal_moves(&end).len());
    let named = [
        (0..=case.moves.len()).any(|plies| en_passant_takers(&case.after(plies)).any()),
        promoting(us)
            || deep && promoting(!us)
            || case.moves.iter().any(|mv| mv.promotion.is_some()),
        case.start.castling.any(),
        checkers(board, us).any(),
    ];
    let others = [
        end.en_passant.is_some(),
        end.castling_rooks(us).any(),
        checkers(board, us).len() > 1,
        deep,
        !case.moves.is_empty(),
        us == raydiff_board::Color::White,
        us == raydiff_board::Color::Black,
        moves == 0,
        moves > 32,
        moves > 64,
        board.occupied().len() > 16,
    ];
    let roles = &Role::ALL[..5];
    let ours = roles.iter().map(|&role| board.pieces(us, role).any());
    let anyones = roles.iter().map(|&role| board.role(role).any());
    ALWAYS | bits(named.into_iter().chain(others).chain(ours).chain(anyones))
}
