//! What must be the same for two runs to be parts of one campaign.

use std::collections::BTreeMap;

use raydiff_question::{diagnosis::Diagnosis, text::join};

/// The subcommand that made a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `fuzz`: random cases, until a budget is spent.
    Fuzz,
    /// `check`: the saved cases, all slider occupancies, and random cases from a fixed seed.
    Check,
    /// `replay`: the cases in case files.
    Replay,
    /// `debug`: one position.
    Debug,
    /// `suite`: perft suites.
    Suite,
}

impl Command {
    /// Returns the subcommand's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fuzz => "fuzz",
            Self::Check => "check",
            Self::Replay => "replay",
            Self::Debug => "debug",
            Self::Suite => "suite",
        }
    }

    /// Returns whether the command cannot pass if a stored case could be sent to no target.
    pub fn must_ask_every_case(self) -> bool {
        matches!(self, Self::Check | Self::Replay)
    }

    /// Returns whether raydiff generates the cases for this command. The other commands ask only
    /// the user's cases.
    pub fn draws_cases(self) -> bool {
        matches!(self, Self::Fuzz | Self::Check)
    }
}

/// The key of the baseline among the engine options.
pub const BASELINE: &str = "--baseline";

/// What a run tests, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The subcommand.
    pub command: Command,
    /// The names of the targets, as on the command line.
    pub targets: Vec<String>,
    /// Whether the run's random positions are Chess960.
    pub chess960: bool,
    /// The diagnoses that do not fail the run, in the order of their names.
    pub ignored: Vec<Diagnosis>,
    /// The options that change how a program behaves or is judged, by their flags.
    pub engine_options: BTreeMap<String, String>,
    /// Every other option that affects the cases or the findings, by its flag. These options are
    /// only compared and shown.
    pub other_options: BTreeMap<String, String>,
}

impl Identity {
    /// Creates the identity of a run of these targets with no options.
    pub fn new(command: Command, targets: Vec<String>) -> Self {
        Self {
            command,
            targets,
            chess960: false,
            ignored: Vec::new(),
            engine_options: BTreeMap::new(),
            other_options: BTreeMap::new(),
        }
    }

    /// Returns the build whose wrong answers do not fail the run, as on the command line.
    pub fn baseline(&self) -> Option<&str> {
        self.engine_options.get(BASELINE).map(String::as_str)
    }

    /// Returns every option that was given, by its flag.
    pub fn options(&self) -> BTreeMap<String, String> {
        let mut options = self.other_options.clone();
        options.extend(self.engine_options.clone());
        if self.chess960 {
            options.insert("--chess960".into(), "on".into());
        }
        if !self.ignored.is_empty() {
            options.insert("--ignore".into(), join(&self.ignored, " "));
        }
        options
    }
}
