//! A user's Rust functions, called in this process.

use std::sync::Arc;

use raydiff_board::{Bitboard, Move, Slider, Square};

use super::{Asked, Standing, Subject, Target, Trouble, lists::by_lists, panics::guarded};
use crate::{
    answer::{Failure, Kind, MoveSet, Perft},
    case::{AttacksCase, LegalCase, Level, SlidesCase},
    text::{excerpt, strings},
};

type Attacks = Arc<dyn Fn(u8, u64) -> u64 + Send + Sync>;
type Slides = Arc<dyn Fn(u8, u64, u64) -> Vec<u8> + Send + Sync>;
type Legal = Arc<dyn Fn(&str, &[&str]) -> Vec<String> + Send + Sync>;

const NO_FUNCTION: &str = "nothing: it has no function for this question";

/// The functions that a generator has.
#[derive(Clone, Default)]
pub struct Linked {
    /// By slider.
    pub attacks: [Option<Attacks>; 3],
    /// By slider.
    pub slides: [Option<Slides>; 3],
    /// For all pieces.
    pub legal: Option<Legal>,
}

impl Linked {
    /// The sliders that it can be asked about at a level: none, if it does not answer that level.
    pub fn pieces(&self, level: Level) -> Vec<Slider> {
        let has = |&slider: &Slider| match level {
            Level::Attacks => self.attacks[slider as usize].is_some(),
            Level::Slides => self.slides[slider as usize].is_some(),
            Level::Legal => self.legal.is_some(),
        };
        Slider::ALL.into_iter().filter(has).collect()
    }

    /// It, as a generator under test at one level.
    pub fn subject(&self, name: &str, level: Level, chess960: bool) -> Subject {
        let linked = self.clone();
        Subject {
            name: name.to_owned(),
            levels: vec![level],
            chess960,
            standing: Standing::Linked,
            notes: Vec::new(),
            connect: Box::new(move || Box::new(linked.clone())),
        }
    }
}

/// Runs `answer` on each case, until one panics or gives what is no answer.
fn each<Q, A>(cases: &[Q], out: &mut Vec<A>, answer: impl Fn(&Q) -> Result<A, String>) -> Asked {
    let mut outcome = Ok(());
    guarded(|| {
        outcome = cases.iter().try_for_each(|case| answer(case).map(|answer| out.push(answer)))
    })?;
    outcome.map_err(|what| Trouble::Failed(Failure::new(Kind::Garbled, format!("returned {what}"))))
}

impl Target for Linked {
    fn attacks(&mut self, cases: &[AttacksCase], out: &mut Vec<Bitboard>) -> Asked {
        each(cases, out, |case| {
            let attacks = self.attacks[case.slider as usize].as_ref().ok_or(NO_FUNCTION)?;
            Ok(Bitboard(attacks(case.square.index() as u8, case.occupied.0)))
        })
    }

    fn slides(&mut self, cases: &[SlidesCase], out: &mut Vec<MoveSet>) -> Asked {
        each(cases, out, |case| {
            let slides = self.slides[case.slider() as usize].as_ref().ok_or(NO_FUNCTION)?;
            let (mut set, enemies) = (MoveSet::default(), case.board().color(!case.color()));
            for to in slides(case.square().index() as u8, case.friends().0, enemies.0) {
                if to >= 64 {
                    return Err(format!("{to}, which is no square"));
                }
                set.add(Square::new(to));
            }
            Ok(set)
        })
    }

    fn legal(&mut self, cases: &[LegalCase], out: &mut Vec<Perft>) -> Asked {
        let row = |word: &String| match word.parse::<Move>() {
            Ok(mv) => Ok((mv, 1)),
            Err(_) => Err(format!("\"{}\", which is no UCI move", excerpt(word))),
        };
        by_lists(cases, out, &mut |cases, out| {
            each(cases, out, |case| {
                let (legal, moves) =
                    (self.legal.as_ref().ok_or(NO_FUNCTION)?, strings(&case.moves));
                let moves: Vec<_> = moves.iter().map(String::as_str).collect();
                let listed = legal(&case.start.to_string(), &moves);
                Ok(Perft::divided(listed.iter().map(row).collect::<Result<Vec<_>, _>>()?))
            })
        })
    }
}
