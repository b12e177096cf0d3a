//! What must be the same for two runs to be parts of one campaign.

use std::collections::BTreeMap;

use raydiff_question::{diagnosis::Diagnosis, text::join};

/// The subcommand that made a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Random cases, for a budget.
    Fuzz,
    /// The gate: the corpus, the sweep and a fixed campaign.
    Check,
    /// Case files.
    Replay,
    /// One position.
    Debug,
    /// Perft suites.
    Suite,
}

impl Command {
    /// Its word on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fuzz => "fuzz",
            Self::Check => "check",
            Self::Replay => "replay",
            Self::Debug => "debug",
            Self::Suite => "suite",
        }
    }

    /// Whether a stored case that no target can be asked keeps it from passing.
    pub fn must_ask_every_case(self) -> bool {
        matches!(self, Self::Check | Self::Replay)
    }

    /// Whether raydiff chooses its cases. The other commands ask only those of the user.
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
    /// As on the command line.
    pub targets: Vec<String>,
    /// Whether its random positions are Chess960.
    pub chess960: bool,
    /// The diagnoses that do not fail it, in the order of their names.
    pub ignored: Vec<Diagnosis>,
    /// The options that change how a program behaves or is judged, by their flags.
    pub engine_options: BTreeMap<String, String>,
    /// Each other option that bears on the cases or the findings, by its flag. These are only ever
    /// compared and shown.
    pub other_options: BTreeMap<String, String>,
}

impl Identity {
    /// A run of these targets with no options.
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

    /// The build whose wrong answers do not fail the run, as on the command line.
    pub fn baseline(&self) -> Option<&str> {
        self.engine_options.get(BASELINE).map(String::as_str)
    }

    /// Every option that was given, by its flag.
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
