//! What Rust users call: their own functions as a target.

use std::{
    env, fmt,
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use raydiff_campaign::{Gate, Inputs, Plan, Selection, execute};
use raydiff_core::{
    connection::TestedTarget,
    diagnosis::Diagnosis,
    error::Error as CoreError,
    offers::Offers,
    oracle,
    question::Question,
    questions::Case,
    report::{merge::one_after_another, outcome::Report},
    run::{
        identity::{Command, Identity},
        state::Run,
    },
    stream::GivenCase,
    with_case,
};
use raydiff_corpus::folder::read_named_corpus;

use crate::{
    board::Board,
    board_target::AnyBoard,
    error::Error,
    functions::{Functions, LevelFunctions},
    fuzzing::{case_of, is_wrong},
    outcome::Outcome,
    piece::Piece,
    watchdog::Watchdog,
};

/// No call of a move generator takes this long, even unoptimised on a busy machine.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Your move generator, as the functions that you have of it.
///
/// Squares are numbered a1 = 0, h1 = 7, h8 = 63, and bit n of a board is square n. The functions
/// are called from several threads. A panic in one is a finding. An endless loop is an error that
/// names its case.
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
    functions: Functions,
    chess960: bool,
    gate: Gate,
    corpus: Option<PathBuf>,
    ignored: Vec<String>,
    timeout: Duration,
}

impl Generator {
    /// A generator with no functions yet. The name appears in reports.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            functions: Functions::default(),
            chess960: false,
            gate: Gate::default(),
            corpus: None,
            ignored: Vec::new(),
            timeout: DEFAULT_TIMEOUT,
        }
    }

    /// Adds `attacks(square, occupied)`: the squares attacked, each ray's first blocker included.
    /// The occupancy may or may not hold the piece's own square.
    pub fn attacks(
        mut self,
        piece: Piece,
        attacks: impl Fn(u8, u64) -> u64 + Send + Sync + 'static,
    ) -> Self {
        self.functions.attacks.insert(piece.slider(), Arc::new(attacks));
        self
    }

    /// Adds `slides(square, friends, enemies)`: where the piece may move, checks ignored.
    /// `friends` holds the piece's own square.
    pub fn slides(
        mut self,
        piece: Piece,
        slides: impl Fn(u8, u64, u64) -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        self.functions.slides.insert(piece.slider(), Arc::new(slides));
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

    /// Adds a board. Its make and unmake count the deep cases, and it is asked whichever questions
    /// of state it answers.
    pub fn board<B: Board>(mut self) -> Self {
        self.functions.board = Some(AnyBoard::of::<B>());
        self
    }

    /// Lets findings with this diagnosis pass, as `--ignore` does. Other bugs are still looked for.
    pub fn ignore(mut self, diagnosis: impl Into<String>) -> Self {
        self.ignored.push(diagnosis.into());
        self
    }

    /// Sets how long one call may take. The default is 30 seconds. A call that takes longer ends the
    /// check with an error that names its case. Its thread cannot be stopped, and runs on.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Makes every legal case Chess960: Shredder-FEN rights, and castling as king-takes-rook.
    pub fn chess960(mut self) -> Self {
        self.chess960 = true;
        self
    }

    /// Sets the number of random cases for each level. The default is 10,000.
    pub fn cases(mut self, cases: u64) -> Self {
        self.gate.cases = Some(cases);
        self
    }

    /// Sets the seed of the random cases. The default is fixed, so that a test is repeatable.
    pub fn seed(mut self, seed: u64) -> Self {
        self.gate.seed = seed;
        self
    }

    /// Asks the case files in this folder first.
    pub fn corpus(mut self, folder: impl Into<PathBuf>) -> Self {
        self.corpus = Some(folder.into());
        self
    }

    /// Does what `raydiff check` does: the corpus, the sweep, then random cases. No file is written.
    ///
    /// # Errors
    ///
    /// Where the corpus cannot be read, an ignored diagnosis does not exist, a call does not return,
    /// or nothing was compared.
    pub fn check(&self) -> Result<Outcome, Error> {
        if env::var_os("RAYDIFF_PORTABLE").is_some_and(|value| !value.is_empty()) {
            oracle::use_portable_code();
        }
        let mut reports = Vec::new();
        let watchdog = Watchdog::default();
        let offers = self.offers_in_time().map_err(Error::from_core)?;
        for level in self.functions.by_level(offers, &watchdog) {
            reports.push(self.check_level(level, &watchdog).map_err(Error::from_core)?);
        }
        let Some(report) = reports.into_iter().reduce(one_after_another) else {
            let cause = "nothing was compared: the generator has no function";
            return Err(Error::CouldNotTest(cause.into()));
        };
        Outcome::new(report)
    }

    /// What the board offers. That is tried on another thread, since this too may never return.
    fn offers_in_time(&self) -> Result<Offers, CoreError> {
        let functions = self.functions.clone();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(functions.offers()));
        receiver.recv_timeout(self.timeout).map_err(|_| self.never_returned("the start position"))
    }

    fn never_returned(&self, case: &str) -> CoreError {
        CoreError::CouldNotTest(format!(
            "{} has not returned after {:?}, and may loop for ever, on this case: {case}",
            self.name, self.timeout
        ))
    }

    /// Each level is a run of its own, since each may have functions for other pieces.
    fn check_level(
        &self,
        functions: LevelFunctions,
        watchdog: &Watchdog,
    ) -> Result<Report, CoreError> {
        let mut inputs = self.inputs(&functions);
        if let Some(corpus) = &self.corpus {
            inputs.add_corpus(&corpus.to_string_lossy(), read_named_corpus(corpus)?)?;
        }
        let mut run = self.new_run(Command::Check, Some(self.gate.seed))?;
        let plan = self.plan(functions, inputs, &mut run)?;
        let stop = plan.stop.clone();
        let mut endless_case = None;
        let report = self.gate.run(plan, &mut run, &mut |_| {
            if let Some(case) = watchdog.stuck_for(self.timeout) {
                endless_case = Some(case);
                stop.raise();
            }
        });
        let Some(case) = endless_case else { return Ok(report) };
        Err(self.never_returned(&with_case!(&case, case => case.request())))
    }

    fn inputs(&self, functions: &LevelFunctions) -> Inputs {
        let levels = vec![functions.level];
        let selection = Selection {
            levels,
            pieces: functions.pieces.clone(),
            chess960: self.chess960,
            no_chess960: false,
        };
        Inputs::new::<Vec<GivenCase>>(&selection)
    }

    fn new_run(&self, command: Command, seed: Option<u64>) -> Result<Run, CoreError> {
        let mut identity = Identity::new(command, vec![self.name.clone()]);
        identity.chess960 = self.chess960;
        for name in &self.ignored {
            let refusal = |cause| CoreError::Input(format!("cannot ignore {name:?}: {cause}"));
            identity.ignored.push(name.parse::<Diagnosis>().map_err(refusal)?);
        }
        Ok(Run::new(identity, seed))
    }

    fn plan(
        &self,
        functions: LevelFunctions,
        inputs: Inputs,
        run: &mut Run,
    ) -> Result<Plan, CoreError> {
        let level = functions.level;
        let mut target = TestedTarget::new(&self.name, vec![level], functions.connect);
        target.plays_chess960 = self.chess960;
        target.has_own_search = functions.has_own_search;
        target.offers = functions.offers;
        inputs.into_plan(vec![target], run)
    }

    /// Tests the case that a coverage-guided fuzzer's bytes stand for, at each level that the
    /// generator has. The fuzzer then learns from the coverage of your code, and not of ours alone.
    ///
    /// ```
    /// use raydiff::{Generator, Piece};
    /// # fn my_rook_attacks(square: u8, occupied: u64) -> u64 {
    /// #     use cozy_chess::{BitBoard, Square, get_rook_moves};
    /// #     get_rook_moves(Square::index(square.into()), BitBoard(occupied)).0
    /// # }
    ///
    /// // In a cargo-fuzz target: fuzz_target!(|bytes: &[u8]| test(bytes));
    /// fn test(bytes: &[u8]) {
    ///     Generator::new("mine").attacks(Piece::Rook, my_rook_attacks).fuzz(bytes);
    /// }
    /// # test(&[0, 31, 1, 2, 3]);
    /// ```
    ///
    /// # Panics
    ///
    /// With the shrunk and explained finding, where the generator is wrong and that is not ignored.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        for functions in self.functions.by_level(self.functions.offers(), &Watchdog::default()) {
            let Some(case) = case_of(bytes, &functions, self.chess960) else { continue };
            if is_wrong(&functions, &case) {
                let report = self.examine(functions, case).map_err(Error::from_core);
                assert_agreement(report.and_then(Outcome::new));
            }
        }
    }

    fn examine(&self, functions: LevelFunctions, case: Case) -> Result<Report, CoreError> {
        let mut inputs = self.inputs(&functions);
        inputs.add(GivenCase { case, origin: "the fuzzer's input".into(), claim: None })?;
        let mut run = self.new_run(Command::Replay, None)?;
        let mut plan = self.plan(functions, inputs, &mut run)?;
        plan.streams.iter_mut().for_each(|stream| stream.limit = Some(1));
        Ok(execute(plan, &mut run, &mut |_| {}))
    }

    /// Like [`check`](Self::check), for a test.
    ///
    /// # Panics
    ///
    /// With the whole report, unless something was compared and all of it agreed.
    #[track_caller]
    pub fn assert_agrees(&self) {
        assert_agreement(self.check());
    }
}

#[track_caller]
fn assert_agreement(result: Result<Outcome, Error>) {
    match result {
        Ok(outcome) => assert!(outcome.agrees(), "\n{outcome}"),
        Err(error) => panic!("raydiff: {error}"),
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("name", &self.name).finish_non_exhaustive()
    }
}
