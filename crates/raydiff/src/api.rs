//! What Rust users call: their own functions as a target.

use std::{fmt, path::PathBuf, sync::Arc};

use raydiff_board::{Bitboard, Move, Slider, Square};

use crate::{
    Error,
    answer::{Failure, Kind, MoveSet, Perft},
    case::{AttacksCase, LegalCase, Level, SlidesCase},
    commands::{Check, Panel, Settings},
    report::{Report, Verdict},
    target::{Asked, Halt, Standing, Subject, Target, Trouble, by_lists, guarded},
    text::{excerpt, strings},
};

type Attacks = Arc<dyn Fn(u8, u64) -> u64 + Send + Sync>;
type Slides = Arc<dyn Fn(u8, u64, u64) -> Vec<u8> + Send + Sync>;
type Legal = Arc<dyn Fn(&str, &[&str]) -> Vec<String> + Send + Sync>;

/// A sliding piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Moves along ranks and files.
    Rook,
    /// Moves along diagonals.
    Bishop,
    /// Moves along both.
    Queen,
}

/// Your move generator, as the functions that you have of it.
///
/// Squares are numbered a1 = 0, h1 = 7, h8 = 63, and bit n of a board is square n. The functions
/// are called from several threads. A panic in one is a finding; an endless loop is not caught.
///
/// ```
/// # fn my_rook_attacks(square: u8, occupied: u64) -> u64 {
/// #     use cozy_chess::{BitBoard, Square, get_rook_moves};
/// #     get_rook_moves(Square::index(square.into()), BitBoard(occupied)).0
/// # }
/// use raydiff::{Generator, Piece};
///
/// Generator::new("mine").attacks(Piece::Rook, my_rook_attacks).assert_agrees();
/// ```
#[derive(Clone)]
#[must_use = "nothing is tested before `check` or `assert_agrees`"]
pub struct Generator {
    name: String,
    attacks: [Option<Attacks>; 3],
    slides: [Option<Slides>; 3],
    legal: Option<Legal>,
    chess960: bool,
    check: Check,
}

impl Generator {
    /// A generator with no functions yet. The name appears in reports.
    pub fn new(name: impl Into<String>) -> Self {
        let (attacks, slides, legal, check) = Default::default();
        Self { name: name.into(), attacks, slides, legal, chess960: false, check }
    }

    /// Adds `attacks(square, occupied)`: the squares attacked, each ray's first blocker included.
    /// The occupancy may or may not hold the piece's own square.
    pub fn attacks(
        mut self,
        piece: Piece,
        attacks: impl Fn(u8, u64) -> u64 + Send + Sync + 'static,
    ) -> Self {
        self.attacks[piece as usize] = Some(Arc::new(attacks));
        self
    }

    /// Adds `slides(square, friends, enemies)`: where the piece may move, checks ignored.
    /// `friends` holds the piece's own square.
    pub fn slides(
        mut self,
        piece: Piece,
        slides: impl Fn(u8, u64, u64) -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        self.slides[piece as usize] = Some(Arc::new(slides));
        self
    }

    /// Adds `legal(fen, moves)`: the legal moves, in UCI notation, after playing `moves` from `fen`.
    pub fn legal(
        mut self,
        legal: impl Fn(&str, &[&str]) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        self.legal = Some(Arc::new(legal));
        self
    }

    /// Makes every legal case Chess960: Shredder-FEN rights, and castling as king-takes-rook.
    pub fn chess960(mut self) -> Self {
        self.chess960 = true;
        self
    }

    /// Sets the number of random cases for each level. The default is 10,000.
    pub fn cases(mut self, cases: u64) -> Self {
        self.check.cases = cases;
        self
    }

    /// Sets the seed of the random cases. The default is fixed, so that a test is repeatable.
    pub fn seed(mut self, seed: u64) -> Self {
        self.check.seed = seed;
        self
    }

    /// Asks the case files in this folder first.
    pub fn corpus(mut self, folder: impl Into<PathBuf>) -> Self {
        self.check.corpus = Some(folder.into());
        self
    }

    /// Does what `raydiff check` does: the corpus, the sweep, then random cases. No file is written.
    ///
    /// # Errors
    ///
    /// Where the corpus cannot be read, or nothing was compared.
    pub fn check(&self) -> Result<Outcome, Error> {
        let sliders = |has: &dyn Fn(usize) -> bool| {
            Slider::ALL.into_iter().filter(|&slider| has(slider as usize)).collect::<Vec<_>>()
        };
        let levels = [
            (Level::Attacks, sliders(&|n| self.attacks[n].is_some())),
            (Level::Slides, sliders(&|n| self.slides[n].is_some())),
            (Level::Legal, sliders(&|_| self.legal.is_some())),
        ];
        let reports = levels
            .into_iter()
            .filter(|level| !level.1.is_empty())
            .map(|(level, pieces)| self.check_level(level, pieces));
        let report = reports
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .reduce(crate::report::one_after_another);
        let report = report.ok_or(Error::CouldNotTest(
            "nothing was compared: the generator has no function".into(),
        ))?;
        match report.errors.first() {
            Some(error) if report.verdict() == Verdict::Error => Err(error.clone()),
            _ => Ok(Outcome(report)),
        }
    }

    fn check_level(&self, level: Level, pieces: Vec<Slider>) -> Result<Report, Error> {
        let mut settings = Settings { levels: vec![level], pieces, ..Settings::default() };
        settings.options.chess960 = self.chess960;
        let linked = self.clone();
        let connect = Box::new(move || Box::new(Linked(linked.clone())) as Box<dyn Target>);
        let subject = Subject {
            name: self.name.clone(),
            levels: vec![level],
            chess960: self.chess960,
            standing: Standing::Linked,
            connect,
        };
        let panel = Panel {
            subjects: vec![subject],
            levels: vec![level],
            stop: settings.interrupt.child(),
        };
        let inputs = self.check.read_corpus(&settings, self.check.corpus.clone())?;
        self.check.run(&settings, panel, inputs, &mut |_| {}).map_err(|halt| match halt {
            Halt::Error(error) => error,
            Halt::Stopped => Error::CouldNotTest("the run was stopped".into()),
        })
    }

    /// Like [`check`](Self::check), for a test.
    ///
    /// # Panics
    ///
    /// With the whole report, unless something was compared and all of it agreed.
    #[track_caller]
    pub fn assert_agrees(&self) {
        match self.check() {
            Ok(outcome) => assert!(outcome.agrees(), "\n{outcome}"),
            Err(error) => panic!("raydiff: {error}"),
        }
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What a check found. It prints as the command line's report does.
#[derive(Clone, Debug)]
pub struct Outcome(Report);

impl Outcome {
    /// Whether there is no finding.
    pub fn agrees(&self) -> bool {
        self.0.verdict() == Verdict::Agree
    }

    /// The number of cases that were compared.
    pub fn cases(&self) -> u64 {
        self.0.cases()
    }

    /// The name of each finding's diagnosis.
    pub fn diagnoses(&self) -> Vec<&str> {
        self.0.findings.iter().map(|finding| finding.specimen.diagnosis.as_str()).collect()
    }

    /// The object that `--format json` prints.
    pub fn to_json(&self) -> String {
        self.0.json()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text(false))
    }
}

struct Linked(Generator);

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
            let attacks = self.0.attacks[case.slider as usize]
                .as_ref()
                .ok_or("nothing: it has no function for this piece")?;
            Ok(Bitboard(attacks(case.square.index() as u8, case.occupied.0)))
        })
    }

    fn slides(&mut self, cases: &[SlidesCase], out: &mut Vec<MoveSet>) -> Asked {
        each(cases, out, |case| {
            let slides = self.0.slides[case.slider() as usize]
                .as_ref()
                .ok_or("nothing: it has no function for this piece")?;
            let mut set = MoveSet::default();
            for to in slides(
                case.square().index() as u8,
                case.friends().0,
                case.board().color(!case.color()).0,
            ) {
                set.add(
                    Some(to)
                        .filter(|&to| to < 64)
                        .map(Square::new)
                        .ok_or(format!("{to}, which is no square"))?,
                );
            }
            Ok(set)
        })
    }

    fn legal(&mut self, cases: &[LegalCase], out: &mut Vec<Perft>) -> Asked {
        by_lists(cases, out, &mut |cases, out| {
            each(cases, out, |case| {
                let (legal, moves) = (
                    self.0.legal.as_ref().ok_or("nothing: it has no function for legal moves")?,
                    strings(&case.moves),
                );
                let listed = legal(
                    &case.start.to_string(),
                    &moves.iter().map(String::as_str).collect::<Vec<_>>(),
                );
                let row = |word: &String| {
                    word.parse::<Move>()
                        .map(|mv| (mv, 1))
                        .map_err(|_| format!("\"{}\", which is no UCI move", excerpt(word)))
                };
                Ok(Perft::divided(listed.iter().map(row).collect::<Result<Vec<_>, _>>()?))
            })
        })
    }
}
