//! The right answers.

use std::sync::LazyLock;

use raydiff_board::{Bitboard, Move, Position, SliderAttacks};
use raydiff_magic::{Magic, Pext};
use raydiff_movegen::Cpu;
use raydiff_naive::{Game, Grid, Naive};

use crate::{
    answer::{Answer, MoveSet, Perft},
    case::{AttacksCase, Case, LegalCase, SlidesCase},
};

/// Who says what is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oracle {
    /// The reference.
    Naive,
    /// A stand-in for speed. The reference confirms whatever it finds.
    Fast,
}

impl Oracle {
    /// At the `attacks` level.
    #[inline]
    pub fn attacks(self, case: &AttacksCase) -> Bitboard {
        match self {
            Self::Naive => Naive.attacks(case.slider, case.square, case.occupied),
            Self::Fast => Magic.attacks(case.slider, case.square, case.occupied),
        }
    }

    /// At the `slides` level.
    #[inline]
    pub fn slides(self, case: &SlidesCase) -> MoveSet {
        if self == Self::Fast {
            return slides(Magic, case);
        }
        let mut set = MoveSet::default();
        raydiff_naive::slides(&Grid::from(case.board()), case.square(), |to| set.add(to));
        set
    }

    /// At the `legal` level.
    pub fn legal(self, case: &LegalCase) -> Perft {
        if self == Self::Fast {
            let end = case.end();
            return rows(&end, legal_moves(&end), case.depth, nodes);
        }
        let game = case.moves.iter().fold(Game::from(&case.start), |game, &mv| game.play(mv));
        let under =
            |mv: Move| if case.depth == 1 { 1 } else { game.play(mv).perft(case.depth - 1) };
        Perft::divided(game.legal_moves().into_iter().map(|mv| (mv, under(mv))))
    }

    /// At any level.
    pub fn answer(self, case: &Case) -> Answer {
        match case {
            Case::Attacks(case) => Answer::Squares(MoveSet::of(self.attacks(case))),
            Case::Slides(case) => Answer::Squares(self.slides(case)),
            Case::Legal(case) => Answer::Perft(self.legal(case)),
        }
    }
}

/// A slider's moves from its attacks.
#[inline]
pub fn slides(sliders: impl SliderAttacks, case: &SlidesCase) -> MoveSet {
    let attacked = sliders.attacks(case.slider(), case.square(), case.board().occupied());
    MoveSet::of(attacked & !case.friends())
}

/// What this CPU offers, unless `RAYDIFF_PORTABLE` is set.
pub static CPU: LazyLock<Cpu> = LazyLock::new(|| match std::env::var_os("RAYDIFF_PORTABLE") {
    Some(value) if !value.is_empty() => Cpu::PORTABLE,
    _ => Cpu::detect(),
});

/// Perft by the fastest means that this CPU has.
pub fn nodes(position: &Position, depth: u32) -> u64 {
    match Pext::detect().filter(|pext| pext.is_fast() && *CPU != Cpu::PORTABLE) {
        Some(pext) => raydiff_movegen::perft(*CPU, pext, position, depth),
        None => raydiff_movegen::perft(*CPU, Magic, position, depth),
    }
}

/// The legal moves, by the fast generator.
pub fn legal_moves(position: &Position) -> Vec<Move> {
    raydiff_movegen::legal_moves(Magic, position)
}

/// Perft for each of these moves, with `nodes` to count the subtrees.
pub fn rows(
    position: &Position,
    moves: Vec<Move>,
    depth: u32,
    nodes: impl Fn(&Position, u32) -> u64,
) -> Perft {
    let under =
        |mv| if depth == 1 { 1 } else { nodes(&raydiff_movegen::play(position, mv), depth - 1) };
    Perft::divided(moves.into_iter().map(|mv| (mv, under(mv))))
}
