//! What the user asks of any command that compares.

use std::{collections::BTreeMap, path::PathBuf};

use raydiff_board::Slider;
use raydiff_campaign::{Policy, Selection};
use raydiff_cases::registry::Level;
use raydiff_connect::{Builtin, EngineOptions, TargetSpec};
use raydiff_question::{diagnosis::Diagnosis, stop::Stop, text::join};
use raydiff_run::{
    build::Build,
    identity::{BASELINE, Command, Identity},
    state::Run,
};

/// Who is asked.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    /// As on the command line. Empty means our three generators.
    pub specs: Vec<TargetSpec>,
    /// The build whose wrong answers are no findings.
    pub baseline: Option<TargetSpec>,
    /// How those that are programs are run.
    pub options: EngineOptions,
}

impl Targets {
    /// The targets to compare, each once.
    pub(crate) fn to_compare(&self) -> Vec<TargetSpec> {
        let mut specs: Vec<TargetSpec> = Vec::new();
        for spec in &self.specs {
            if specs.iter().all(|known| known.name() != spec.name()) {
                specs.push(spec.clone());
            }
        }
        let builtins = match specs[..] {
            [] => vec![Builtin::Naive, Builtin::Kindergarten, Builtin::Magic],
            // naive cannot be held against itself, so alone it gets a witness.
            [TargetSpec::Builtin(Builtin::Naive)] => vec![Builtin::Naive, Builtin::Magic],
            _ => return specs,
        };
        builtins.into_iter().map(TargetSpec::from).collect()
    }

    /// The build of each target to compare, where it is a program.
    pub(crate) fn builds(&self) -> Vec<Option<Build>> {
        self.to_compare().iter().map(|spec| spec.program()?.build()).collect()
    }

    /// The names of the targets to compare.
    pub(crate) fn names(&self) -> Vec<String> {
        self.to_compare().iter().map(TargetSpec::name).collect()
    }
}

/// What the user asks of any command that compares. Each part goes to the layer that reads it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Who is asked.
    pub targets: Targets,
    /// Which cases.
    pub selection: Selection,
    /// How the work is done.
    pub policy: Policy,
    /// The diagnoses that fail no run.
    pub ignored: Vec<Diagnosis>,
    /// The output folder. Without one nothing is saved.
    pub out: Option<PathBuf>,
    /// Raised by a signal.
    pub interrupt: Stop,
}

impl Request {
    /// A run of this command that has done nothing yet.
    pub(crate) fn new_run(&self, command: Command, seed: Option<u64>) -> Run {
        let mut run = Run::new(self.identity(command), seed);
        run.builds = self.targets.builds();
        run.baseline_build =
            self.targets.baseline.as_ref().and_then(|spec| spec.program()?.build());
        run.replay_flags = self.targets.options.replay_flags();
        if self.policy.no_strict {
            run.replay_flags.push("--no-strict".into());
        }
        run
    }

    /// Stored runs hold these texts, so each must stay as it is.
    fn identity(&self, command: Command) -> Identity {
        let Selection { levels, pieces, chess960, no_chess960 } = &self.selection;
        let engine = &self.targets.options;
        let uci_options = engine.uci_options.iter().map(|(name, value)| format!("{name}={value}"));
        let options = [
            ("--level", join(Level::ALL.iter().filter(|level| levels.contains(level)), " ")),
            ("--piece", join(Slider::ALL.iter().filter(|slider| pieces.contains(slider)), " ")),
            ("--no-strict", switch(self.policy.no_strict)),
            ("--no-chess960", switch(*no_chess960)),
        ];
        let engine_options = [
            ("--uci-option", join(uci_options, " ")),
            ("--perft-command", engine.perft_command.clone().unwrap_or_default()),
            (BASELINE, self.targets.baseline.as_ref().map(TargetSpec::name).unwrap_or_default()),
        ];
        let mut identity = Identity::new(command, self.targets.names());
        identity.other_options = given(options);
        identity.engine_options = given(engine_options);
        identity.chess960 = *chess960;
        identity.ignored = self.ignored.clone();
        identity.ignored.sort_by_key(|diagnosis| diagnosis.name());
        identity
    }
}

/// The value of an option that is only on or off.
fn switch(is_on: bool) -> String {
    if is_on { "on".into() } else { String::new() }
}

/// The options that have a value.
fn given<const N: usize>(options: [(&str, String); N]) -> BTreeMap<String, String> {
    let with_values = options.into_iter().filter(|(_, value)| !value.is_empty());
    with_values.map(|(flag, value)| (flag.to_owned(), value)).collect()
}
