//! The commands that run the pipeline. Each gathers its cases, and all end in a report.

mod check;
mod fuzz;
mod inputs;
mod replay;
mod resume;
mod suite;

use std::{collections::BTreeMap, num::NonZero, path::PathBuf};

pub use check::{Check, check};
pub use fuzz::{Fuzz, fuzz};
pub use inputs::Inputs;
use raydiff_board::Slider;
pub use replay::{add_to_corpus, replay};
pub use suite::{Suite, debug, suite};

use crate::{
    Error,
    campaign::{Plan, Progress, Tolerance, execute},
    case::Level,
    diagnose::Diagnosis,
    generate::Stream,
    report::Report,
    stop::Stop,
    store::{Cases, Identity, Run},
    target::{self, Builtin, Halt, Options, Standing, Subject},
    text::{counted, join, printable},
};

/// What is told how a run stands, several times a second.
pub type Watch<'a> = &'a mut dyn FnMut(&Progress);

/// What the commands have in common.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// As on the command line. None means our three generators.
    pub targets: Vec<String>,
    /// None means all that the targets answer.
    pub levels: Vec<Level>,
    /// None means all three.
    pub pieces: Vec<Slider>,
    /// How outside targets are run, and whether the game is Chess960.
    pub options: Options,
    /// The diagnoses that fail no run.
    pub ignore: Vec<Diagnosis>,
    /// The output folder. Without one nothing is saved.
    pub out: Option<PathBuf>,
    /// None means one worker for each core.
    pub jobs: Option<NonZero<usize>>,
    /// Whether the first finding ends the run.
    pub fail_fast: bool,
    /// Whether outside targets are given positions that are not strict.
    pub lax: bool,
    /// Raised by a signal.
    pub interrupt: Stop,
}

/// Turns what ended a command early into its report.
fn reported(outcome: Result<Report, Halt>) -> Report {
    match outcome {
        Ok(report) => report,
        Err(Halt::Error(error)) => Report::failed(error),
        Err(Halt::Stopped) => Report { interrupted: true, ..Report::default() },
    }
}

/// The targets of a run, started.
pub struct Panel {
    /// One for each target.
    pub subjects: Vec<Subject>,
    /// The levels that are wanted and answered.
    pub levels: Vec<Level>,
    /// The flag that their processes heed.
    pub stop: Stop,
}

impl Settings {
    /// The targets, each once. naive cannot be held against itself, so alone it gets a witness.
    fn target_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in &self.targets {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        match &names[..] {
            [] => {
                [Builtin::Naive, Builtin::Kindergarten, Builtin::Magic].map(Builtin::name).to_vec()
            }
            [only] if *only == Builtin::Naive.name() => vec![only.clone(), Builtin::Magic.name()],
            _ => names,
        }
    }

    fn sliders(&self) -> Vec<Slider> {
        Slider::ALL
            .into_iter()
            .filter(|slider| self.pieces.is_empty() || self.pieces.contains(slider))
            .collect()
    }

    fn wants(&self, level: Level) -> bool {
        self.levels.is_empty() || self.levels.contains(&level)
    }

    fn cases(&self) -> Option<Cases> {
        self.out.as_ref().map(|out| Cases(out.join("cases")))
    }

    fn identity(&self, command: &str) -> Identity {
        let mut ignored: Vec<_> = self.ignore.iter().map(|diagnosis| diagnosis.name()).collect();
        ignored.sort_unstable();
        let flag = |on: bool| if on { "on".into() } else { String::new() };
        let options = [
            (
                "--level",
                join(Level::ALL.into_iter().filter(|level| self.levels.contains(level)), " "),
            ),
            (
                "--piece",
                join(Slider::ALL.into_iter().filter(|slider| self.pieces.contains(slider)), " "),
            ),
            ("--chess960", flag(self.options.chess960)),
            ("--no-strict", flag(self.lax)),
            (
                "--uci-option",
                join(self.options.uci.iter().map(|(name, value)| format!("{name}={value}")), " "),
            ),
            ("--perft-command", self.options.perft_command.clone().unwrap_or_default()),
            ("--ignore", ignored.join(" ")),
        ];
        let given = options
            .into_iter()
            .filter(|option| !option.1.is_empty())
            .map(|(flag, value)| (flag.to_owned(), value));
        Identity {
            command: command.into(),
            targets: self.target_names(),
            options: BTreeMap::from_iter(given),
        }
    }

    /// A run that has done nothing yet.
    pub(crate) fn new_run(&self, identity: Identity, seed: Option<u64>) -> Run {
        let mut run = Run::new(identity, seed);
        run.replay_flags = self.options.flags();
        run.replay_flags.extend(self.lax.then(|| ("--no-strict".into(), None)));
        run.ignore = self.ignore.iter().map(|diagnosis| diagnosis.name().into()).collect();
        run
    }

    /// Starts the targets, and settles which levels are run.
    fn open(&self, inputs: &Inputs) -> Result<Panel, Halt> {
        let stop = self.interrupt.child();
        let subjects = target::open(
            &self.target_names(),
            &self.options,
            self.options.chess960 || inputs.has_chess960,
            &stop,
        )?;
        let answers = |subject: &Subject, level: &Level| {
            subject.standing != Standing::Reference && subject.levels.contains(level)
        };
        let levels: Vec<_> = Level::ALL
            .into_iter()
            .filter(|level| self.wants(*level) && subjects.iter().any(|s| answers(s, level)))
            .collect();
        for subject in &subjects {
            let (name, own) = (printable(&subject.name), join(&subject.levels, ", "));
            if !subject.levels.iter().any(|&level| self.wants(level)) {
                return Err(Error::CouldNotTest(format!(
                    "{name} does not answer the {} level; it answers {own}",
                    join(&self.levels, " or ")
                ))
                .into());
            }
            if self.options.chess960
                && !subject.chess960
                && self.wants(Level::Legal)
                && subject.levels.contains(&Level::Legal)
            {
                let how = "an engine must write castling as king-takes-rook under UCI_Chess960, and an adapter must say `chess960` in its greeting";
                return Err(
                    Error::CouldNotTest(format!("{name} does not play Chess960: {how}")).into()
                );
            }
        }
        match self.levels.iter().find(|level| !levels.contains(level)) {
            Some(level) => {
                Err(Error::CouldNotTest(format!("no target answers the {level} level")).into())
            }
            None => Ok(Panel { subjects, levels, stop }),
        }
    }

    /// A stream for each of the panel's levels that starts with the user's cases.
    pub(crate) fn streams(&self, panel: &Panel, inputs: Inputs, run: &mut Run) -> Vec<Stream> {
        let mut notes = inputs.notes();
        notes.extend(panel.subjects.iter().flat_map(|subject| subject.notes.clone()));
        let mut streams = Vec::new();
        for (level, given) in Level::ALL.into_iter().zip(inputs.given) {
            if panel.levels.contains(&level) {
                streams.push(Stream {
                    given,
                    ..Stream::new(
                        level,
                        run.seed.unwrap_or(0),
                        &self.sliders(),
                        self.options.chess960,
                    )
                });
            } else if given.count() > 0 && !inputs.are_positions {
                notes.push(format!(
                    "{} at the {level} level skipped: no target answers it",
                    counted(given.count(), "case")
                ));
            }
        }
        notes.retain(|note| !run.notes.contains(note));
        run.notes.extend(notes);
        streams
    }

    /// A plan with no run folder, which asks every case.
    pub(crate) fn plan(&self, panel: Panel, streams: Vec<Stream>) -> Plan {
        let jobs = self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let (Panel { subjects, stop, .. }, &Self { fail_fast, lax, .. }) = (panel, self);
        Plan {
            streams,
            subjects,
            jobs,
            fail_fast,
            strict: !lax,
            tolerance: Tolerance::AskAll,
            cases: self.cases(),
            folder: None,
            stop,
        }
    }

    /// Asks the user's cases and no others.
    fn run_given(&self, command: &str, inputs: Inputs, watch: Watch) -> Result<Report, Halt> {
        let (panel, mut run) = (self.open(&inputs)?, self.new_run(self.identity(command), None));
        let mut streams = self.streams(&panel, inputs, &mut run);
        streams.retain(|stream| stream.given.count() > 0);
        streams.iter_mut().for_each(|stream| stream.limit = Some(stream.given.count()));
        Ok(execute(self.plan(panel, streams), run, watch))
    }
}
