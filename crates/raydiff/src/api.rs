//! What Rust users call: their own functions as a target.

use std::{fmt, path::PathBuf, sync::Arc};

use raydiff_board::Slider;

use crate::{
    Error,
    case::Level,
    commands::{Check, Panel, Settings},
    report::{Report, Verdict, one_after_another},
    target::{Halt, Linked},
};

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
    functions: Linked,
    chess960: bool,
    check: Check,
}

impl Generator {
    /// A generator with no functions yet. The name appears in reports.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            functions: Linked::default(),
            chess960: false,
            check: Check::default(),
        }
    }

    /// Adds `attacks(square, occupied)`: the squares attacked, each ray's first blocker included.
    /// The occupancy may or may not hold the piece's own square.
    pub fn attacks(
        mut self,
        piece: Piece,
        attacks: impl Fn(u8, u64) -> u64 + Send + Sync + 'static,
    ) -> Self {
        self.functions.attacks[piece as usize] = Some(Arc::new(attacks));
        self
    }

    /// Adds `slides(square, friends, enemies)`: where the piece may move, checks ignored.
    /// `friends` holds the piece's own square.
    pub fn slides(
        mut self,
        piece: Piece,
        slides: impl Fn(u8, u64, u64) -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        self.functions.slides[piece as usize] = Some(Arc::new(slides));
        self
    }

    /// Adds `legal(fen, moves)`: the legal moves, in UCI notation, after playing `moves` from `fen`.
    pub fn legal(
        mut self,
        legal: impl Fn(&str, &[&str]) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        self.functions.legal = Some(Arc::new(legal));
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
        let levels = Level::ALL.map(|level| (level, self.functions.pieces(level)));
        let answered = levels.into_iter().filter(|(_, pieces)| !pieces.is_empty());
        let reports = answered.map(|(level, pieces)| self.check_level(level, pieces));
        let report = reports.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(one_after_another);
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
        let subject = self.functions.subject(&self.name, level, self.chess960);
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
