//! Our own generators and the mutants, as targets.

use raydiff_board::{Bitboard, SliderAttacks, Square};
use raydiff_kindergarten::Kindergarten;
use raydiff_magic::{Magic, Pext};
use raydiff_mutants::Mutant;
use raydiff_naive::{Grid, validate};

use super::{Asked, Standing, Subject, Target, panics::guarded};
use crate::{
    answer::{MoveSet, Perft},
    case::{AttacksCase, LegalCase, Level, SlidesCase},
    oracle::{self, CPU, Oracle},
};

/// A generator inside raydiff.
#[derive(Clone, Copy, Debug)]
pub enum Builtin {
    /// The reference.
    Naive,
    /// Kindergarten bitboards.
    Kindergarten,
    /// Magic bitboards.
    Magic,
    /// PEXT bitboards.
    Pext(Pext),
    /// The code that counts perft's last ply.
    Counting,
    /// A planted bug.
    Mutant(Mutant),
}

/// Every built-in target that this CPU can run.
pub fn catalogue() -> impl Iterator<Item = Builtin> {
    let real = [Builtin::Naive, Builtin::Kindergarten, Builtin::Magic].into_iter();
    let real = real.chain(Pext::detect().map(Builtin::Pext)).chain([Builtin::Counting]);
    real.chain(Mutant::ALL.iter().copied().map(Builtin::Mutant))
}

/// Evaluates `$fast` with `$sliders` bound to the look-ups of a bitboard generator.
macro_rules! by_sliders {
    ($builtin:expr, $sliders:ident => $fast:expr, $($other:pat => $otherwise:expr),*) => {
        match $builtin {
            Builtin::Kindergarten => { let $sliders = Kindergarten; $fast }
            Builtin::Magic => { let $sliders = Magic; $fast }
            Builtin::Pext($sliders) => $fast,
            $($other => $otherwise),*
        }
    };
}

impl Builtin {
    /// Its name on the command line.
    pub fn name(self) -> String {
        match self {
            Self::Naive => "naive".into(),
            Self::Kindergarten => "kindergarten".into(),
            Self::Magic => "magic".into(),
            Self::Pext(_) => "pext".into(),
            Self::Counting => "counting".into(),
            Self::Mutant(mutant) => format!("mutant:{}", mutant.name()),
        }
    }

    /// What it is, in a line.
    pub fn summary(self) -> String {
        match self {
            Self::Naive => {
                "the reference: a ray walk, and make the move to see if it is legal".into()
            }
            Self::Kindergarten => "kindergarten bitboards under check and pin masks".into(),
            Self::Magic => "fancy magic bitboards under check and pin masks".into(),
            Self::Pext(_) => "PEXT bitboards under check and pin masks".into(),
            Self::Counting => "perft's last ply, counted without listing moves".into(),
            Self::Mutant(mutant) => {
                let needs = if mutant.is_chess960() { " (needs --chess960)" } else { "" };
                format!("planted bug: {}{needs}", mutant.summary())
            }
        }
    }

    /// The levels that it answers.
    pub fn levels(self) -> &'static [Level] {
        match self {
            Self::Counting => &[Level::Legal],
            Self::Mutant(mutant) if !mutant.is_slider() => &[Level::Legal],
            _ => &Level::ALL,
        }
    }

    /// It, as a generator under test.
    pub fn subject(self) -> Subject {
        let standing = match self {
            Self::Naive => Standing::Reference,
            Self::Mutant(_) => Standing::Planted,
            _ => Standing::Ours,
        };
        let (name, levels) = (self.name(), self.levels().to_vec());
        Subject {
            name,
            levels,
            chess960: true,
            standing,
            notes: Vec::new(),
            connect: Box::new(move || Box::new(self)),
        }
    }

    /// Its answer to one case. A panic is not caught.
    pub fn attacks_of(self, case: &AttacksCase) -> Bitboard {
        let AttacksCase { slider, square, occupied } = *case;
        by_sliders!(self, sliders => sliders.attacks(slider, square, occupied),
            Self::Mutant(mutant) => mutant.attacks(slider, square, occupied),
            Self::Naive | Self::Counting => Oracle::Naive.attacks(case))
    }

    /// Its answer to one case. naive answers with its validator, which is held against its walk.
    pub fn slides_of(self, case: &SlidesCase) -> MoveSet {
        by_sliders!(self, sliders => oracle::slides(sliders, case),
        Self::Mutant(mutant) => {
            let mut set = MoveSet::default();
            mutant.slides(case.board(), case.square(), |to| set.add(to));
            set
        },
        Self::Naive | Self::Counting => {
            let grid = Grid::from(case.board());
            MoveSet::of(Square::all().filter(|&to| validate(&grid, case.square(), to).is_ok()).collect())
        })
    }

    /// Its answer to one case. A panic is not caught.
    pub fn perft_of(self, case: &LegalCase) -> Perft {
        by_sliders!(self, sliders => {
                let end = case.end();
                let moves = raydiff_movegen::legal_moves(sliders, &end);
                oracle::rows(&end, moves, case.depth, |at, depth| raydiff_movegen::perft(*CPU, sliders, at, depth))
            },
            Self::Mutant(mutant) => Perft::divided(mutant.divide(&case.start, &case.moves, case.depth)),
            Self::Counting => Perft { total: oracle::nodes(&case.end(), case.depth), rows: None },
            Self::Naive => Oracle::Naive.legal(case))
    }
}

impl Target for Builtin {
    fn attacks(&mut self, cases: &[AttacksCase], out: &mut Vec<Bitboard>) -> Asked {
        // One loop for each generator: this level is fast enough for a `match` inside it to show.
        guarded(|| {
            by_sliders!(*self, sliders => out.extend(cases.iter().map(|c| sliders.attacks(c.slider, c.square, c.occupied))),
                _ => cases.iter().for_each(|case| out.push(self.attacks_of(case))))
        })
    }

    fn slides(&mut self, cases: &[SlidesCase], out: &mut Vec<MoveSet>) -> Asked {
        guarded(|| cases.iter().for_each(|case| out.push(self.slides_of(case))))
    }

    fn legal(&mut self, cases: &[LegalCase], out: &mut Vec<Perft>) -> Asked {
        guarded(|| cases.iter().for_each(|case| out.push(self.perft_of(case))))
    }
}
