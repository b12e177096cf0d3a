//! The user's cases, gathered before any target starts, and the plan that starts with them.

use std::collections::BTreeMap;

use raydiff_board::Move;
use raydiff_cases::{
    connection::TestedTarget,
    play::{Ask, PlayCase, user_games::add_as_play},
    registry::{Case, Level},
    stream::{GivenCase, GivenCases, GivenGame, Stream},
    with_case,
};
use raydiff_question::{
    error::Error,
    text::{counted, join, printable},
    traits::Question,
};
use raydiff_run::{identity::Command, state::Run};

use crate::{plan::Plan, scopes::explain_omissions, selection::Selection};

/// The most unusable lines that are listed one by one. The rest are given by number.
const MAX_PROBLEMS: usize = 100;

/// Cases by level, and what there is to say about the files that they came from.
pub struct Inputs {
    selection: Selection,
    given: BTreeMap<Level, Box<dyn GivenCases>>,
    new_list: fn() -> Box<dyn GivenCases>,
    has_chess960: bool,
    /// Whether a file gives a count, which only a perft can be compared with.
    has_counts: bool,
    /// The illegal moves that have ended games, each as the cases that ask an engine about it.
    illegal_moves: Vec<GivenCase>,
    /// The cases of each level that the user wrote out, and would miss if they were not asked:
    /// how many they are, and where the first comes from.
    expected: BTreeMap<Level, (u64, String)>,
    problems: Vec<String>,
    unlisted_problems: u64,
    left_out: u64,
    remarks: Vec<String>,
    errors: Vec<Error>,
}

impl Inputs {
    /// No cases yet. Each level's will be kept in an `L`.
    pub fn new<L: GivenCases + Default + 'static>(selection: &Selection) -> Self {
        Self {
            selection: selection.clone(),
            given: BTreeMap::new(),
            new_list: || Box::new(L::default()),
            has_chess960: false,
            has_counts: false,
            illegal_moves: Vec::new(),
            expected: BTreeMap::new(),
            problems: Vec::new(),
            unlisted_problems: 0,
            left_out: 0,
            remarks: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Adds a case that the user wrote out. If no target answers its level, the run is no pass.
    pub fn add(&mut self, given: GivenCase) -> Result<(), Error> {
        self.has_counts |= given.claim.is_some();
        if self.selection.has_case(&given.case) {
            let expected = self.expected.entry(given.case.level());
            expected.or_insert_with(|| (0, given.origin.clone())).0 += 1;
        } else if !self.serves_play(&given.case) {
            self.left_out += 1;
        }
        self.add_if_wanted(given)
    }

    /// Adds a case that raydiff made of a user's position, unless its level or piece is not wanted.
    pub fn add_if_wanted(&mut self, given: GivenCase) -> Result<(), Error> {
        if !self.selection.has_case(&given.case) && !self.serves_play(&given.case) {
            return Ok(());
        }
        self.has_chess960 |= given.case.is_chess960();
        self.given.entry(given.case.level()).or_insert_with(self.new_list).add(given)
    }

    /// Whether a `play` case can be made of this case, and is wanted.
    fn serves_play(&self, case: &Case) -> bool {
        case.level() == Level::Legal && !case.is_chess960() && self.selection.has_level(Level::Play)
    }

    /// Keeps the illegal move that ended a game, in case an engine is tested by its play.
    pub fn add_illegal_move(&mut self, game: &GivenGame, mv: Move) {
        if self.illegal_moves.len() >= MAX_PROBLEMS || game.whole.start.chess960 {
            return;
        }
        let GivenCase { origin, .. } = game.case(game.whole.moves.len());
        for ask in [Ask::BestMoveBut(mv), Ask::Refuse(mv)] {
            let case = Case::Play(PlayCase { line: game.whole.clone(), ask });
            self.illegal_moves.push(GivenCase { case, origin: origin.clone(), claim: None });
        }
    }

    /// Adds the positions of a game, unless no level of positions is wanted.
    pub fn add_game(&mut self, game: GivenGame) -> Result<(), Error> {
        let is_left_out = self.selection.no_chess960 && game.whole.start.chess960;
        if is_left_out || !self.selection.wants_positions() {
            return Ok(());
        }
        self.has_chess960 |= game.whole.start.chess960;
        self.given.entry(Level::Legal).or_insert_with(self.new_list).add_game(game)
    }

    /// Adds the cases of a corpus, with a note of how many they are.
    pub fn add_corpus(&mut self, name: &str, cases: Vec<GivenCase>) -> Result<(), Error> {
        for given in cases {
            self.add(given)?;
        }
        self.remark(format!("{} from {name}", counted(self.count(), "case")));
        Ok(())
    }

    /// Notes a line or file that cannot be used in full.
    pub fn problem(&mut self, origin: &str, cause: &str) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(format!("{origin}: {cause}"));
        } else {
            self.unlisted_problems += 1;
        }
    }

    /// Notes a line whose expected answer cannot be read, or is wrong. The file cannot pass then.
    pub fn misread(&mut self, origin: &str, cause: &str) {
        if self.errors.len() < MAX_PROBLEMS {
            self.errors.push(Error::Input(printable(&format!("{origin}: {cause}"))));
        }
    }

    /// Takes the errors of the lines that were misread.
    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.errors)
    }

    /// Notes anything else about the files.
    pub fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    /// How many cases it holds.
    pub fn count(&self) -> u64 {
        self.given.values().map(|cases| cases.count()).sum()
    }

    /// Whether it holds a case of this level.
    pub fn has_level(&self, level: Level) -> bool {
        self.given.contains_key(&level)
    }

    /// Whether it holds a count, which an engine's play cannot be compared with.
    pub fn needs_perft(&self) -> bool {
        self.has_counts
    }

    /// Whether some case is Chess960.
    pub fn has_chess960(&self) -> bool {
        self.has_chess960
    }

    /// The plan that asks these targets: a stream for each level, which starts with the user's
    /// cases. The run learns what became of the files, and what is left out.
    pub fn into_plan(mut self, targets: Vec<TestedTarget>, run: &mut Run) -> Result<Plan, Error> {
        self.drop_unoffered_state_cases(&targets)?;
        // A replay judges its own cases, and no others.
        if run.identity.command != Command::Replay {
            for case in targets.iter().flat_map(|target| target.wrong_cases.clone()) {
                self.add_if_wanted(GivenCase { case, origin: "connecting".into(), claim: None })?;
            }
        }
        let selection = &self.selection;
        let sweep = selection.position_sweep(&targets, run);
        let levels = selection.levels_to_run(&targets, run, sweep.is_some())?;
        let is_chess960_offered = targets.iter().any(|target| target.plays_chess960);
        run.mixes_chess960 = selection.mixes_chess960(run) && is_chess960_offered;
        run.position_sweep = sweep;
        run.add_notes(self.notes());
        run.unasked_cases.extend(self.unasked_cases(&levels, run));
        for (target, progress) in targets.iter().zip(&mut run.targets) {
            explain_omissions(selection, target, &mut progress.scope);
        }

        let sampling = selection.sampling(run.seed);
        if levels.contains(&Level::Play)
            && let Some(positions) = self.given.remove(&Level::Legal)
        {
            let offers = targets.iter().flat_map(|target| target.offers.iter()).collect();
            let cases = self.given.entry(Level::Play).or_insert_with(self.new_list);
            self.illegal_moves.into_iter().try_for_each(|given| cases.add(given))?;
            add_as_play(positions.as_ref(), offers, cases.as_mut())?;
            self.given.insert(Level::Legal, positions);
        }
        let mut streams =
            Vec::from_iter(sweep.map(|_| Stream::through_positions(sampling.clone())));
        for level in levels {
            let mut stream = Stream::new(level, sampling.clone());
            stream.mixes_chess960 = run.mixes_chess960 && level.is_about_games();
            if let Some(given) = self.given.remove(&level) {
                stream.given = given;
            }
            streams.push(stream);
        }
        Ok(Plan::new(streams, targets))
    }

    /// A position of the user's gives a `state` case for each question. Those that no target offers
    /// are dropped. Cases that the user wrote out stay, so that the report names them.
    fn drop_unoffered_state_cases(&mut self, targets: &[TestedTarget]) -> Result<(), Error> {
        if self.expected.contains_key(&Level::State) {
            return Ok(());
        }
        let Some(all) = self.given.remove(&Level::State) else { return Ok(()) };
        for number in 0..all.count() {
            let given = all.get(number)?;
            let needed = with_case!(&given.case, case => Question::offers_needed(case));
            if targets.iter().any(|target| target.offers.includes(needed)) {
                self.add_if_wanted(given)?;
            }
        }
        Ok(())
    }

    /// An error for each level that has stored cases, and that no target answers.
    fn unasked_cases(&self, levels_run: &[Level], run: &Run) -> Vec<String> {
        let unanswered = self.expected.iter().filter(|(level, _)| !levels_run.contains(level));
        let error = |(level, (count, first)): (&Level, &(u64, String))| {
            let others = match count - 1 {
                0 => String::new(),
                more => format!(" or {} like it", counted(more, "more case")),
            };
            printable(&format!(
                "{first}: no target answers the {level} level, so none can be asked this \
                 case{others}; `--level {}` leaves that level out",
                join(levels_run, ",")
            ))
        };
        if run.identity.command.must_ask_every_case() {
            unanswered.map(error).collect()
        } else {
            vec![]
        }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.problems.clone();
        if self.unlisted_problems > 0 {
            notes.push(format!("{} more cannot be used", counted(self.unlisted_problems, "line")));
        }
        if self.left_out > 0 {
            let cases = counted(self.left_out, "case");
            notes.push(format!("{cases} left out by --level, --piece or --no-chess960"));
        }
        notes.extend(self.remarks.iter().cloned());
        notes
    }
}
