//! The groups of flags that several subcommands share.

use std::{env, num::NonZero, path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};
use raydiff_board::Slider;
use raydiff_campaign::{Policy, Selection};
use raydiff_cases::registry::Level;
use raydiff_commands::{
    attempt::Attempts,
    request::{Request, Targets},
};
use raydiff_connect::{EngineOptions, TargetSpec};
use raydiff_question::{diagnosis::Diagnosis, error::Error, stop::Stop};
use raydiff_run::shard::Shard;

use crate::{
    remark::print_remark,
    values::{duration, jobs, uci_option},
};

/// Who is asked.
#[derive(Args, Debug)]
#[command(next_help_heading = "Targets")]
pub struct TargetFlags {
    /// The path of an engine, KIND:COMMAND, or a name from `raydiff targets` (repeatable)
    ///
    /// engine:COMMAND is an engine with a perft command, behind UCI, xboard or a console. A path is
    /// short for it, and uci:COMMAND means the same.
    ///
    /// pipe:COMMAND is an adapter, as `raydiff init` writes one.
    ///
    /// script:COMMAND is run for each case. It gets the depth, the FEN and the moves as perftree
    /// gives them, or in place of {depth}, {fen} and {moves}.
    ///
    /// The default is raydiff's own three generators. COMMAND is split into words as a shell would,
    /// and no shell runs it.
    #[arg(short = 't', long = "target", value_name = "SPEC", env = "RAYDIFF_TARGET")]
    specs: Vec<String>,
    /// Play only Chess960
    #[arg(long)]
    chess960: bool,
    /// Set an option of a UCI engine (repeatable)
    #[arg(long = "uci-option", value_name = "NAME=VALUE", value_parser = uci_option)]
    uci_options: Vec<(String, String)>,
    /// An engine's perft command, such as 'divide N' or 'perft {depth} {fen} {moves}'
    ///
    /// Without this, raydiff looks for it. \n separates two lines.
    #[arg(long, value_name = "COMMAND")]
    perft_command: Option<String>,
    /// The time for one answer; deep cases get more [default: 3s]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
    /// Add the whole conversation with each target to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// The number of threads, each with its own process of a target [default: all cores; perft: 1]
    #[arg(short, long, value_name = "N", value_parser = jobs)]
    pub jobs: Option<NonZero<usize>>,
}

/// What every command that compares takes.
#[derive(Args, Debug)]
pub struct Common {
    #[command(flatten)]
    targets: TargetFlags,
    /// An older build, named as for --target. A wrong answer that it gives too fails no run
    #[arg(long, value_name = "SPEC", help_heading = "Targets")]
    baseline: Option<String>,
    #[arg(long = "level", value_name = "NAME", value_delimiter = ',', help_heading = "Cases")]
    #[arg(help = levels_help())]
    levels: Vec<Level>,
    /// rook, bishop or queen, for a generator that has only some (repeatable)
    #[arg(long = "piece", value_name = "PIECE", value_delimiter = ',', help_heading = "Cases")]
    pieces: Vec<Slider>,
    /// Leave out Chess960, which is tested by default where the target offers it
    #[arg(long, conflicts_with = "chess960", help_heading = "Cases")]
    no_chess960: bool,
    /// Send an engine positions that no game reaches, too
    #[arg(long, help_heading = "Cases")]
    no_strict: bool,
    /// Do not fail on this diagnosis (repeatable)
    #[arg(long, value_name = "DIAGNOSIS", value_delimiter = ',', help_heading = "Results")]
    ignore: Vec<Diagnosis>,
    /// Stop at the first finding
    #[arg(long, help_heading = "Results")]
    fail_fast: bool,
    /// Where case files and runs are kept
    #[arg(long, value_name = "DIR", default_value = "raydiff-out", help_heading = "Results")]
    out: PathBuf,
    #[command(flatten)]
    pub outputs: Outputs,
}

/// Where a report goes.
#[derive(Args, Debug)]
#[command(next_help_heading = "Results")]
pub struct Outputs {
    /// What is printed on standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// In the text, show a board for every finding, and not only one for each cause
    #[arg(long)]
    pub all_findings: bool,
    /// Also write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

fn levels_help() -> String {
    format!("{} (repeatable) [default: all that the targets can show]", Level::NAMES.join(", "))
}

impl TargetFlags {
    /// Parsed here and not by clap, so that a bad spec still gets its report in JSON.
    pub fn parse(&self) -> Result<Targets, Error> {
        // An empty variable is one that is not set, but an empty flag is a mistake.
        let is_empty_variable =
            self.specs == [""] && env::var_os("RAYDIFF_TARGET").is_some_and(|it| it.is_empty());
        let named = if is_empty_variable { &[] } else { &self.specs[..] };
        let specs = named.iter().map(|spec| TargetSpec::parse(spec));
        let options = EngineOptions {
            uci_options: self.uci_options.clone(),
            perft_command: self.perft_command.clone(),
            timeout: self.timeout,
            log: self.log.clone(),
            chess960: self.chess960,
            known_routes: Default::default(),
            tell_of_wait: Some(|words| print_remark(&format!("raydiff: {words}"))),
        };
        Ok(Targets { specs: specs.collect::<Result<_, _>>()?, baseline: None, options })
    }
}

impl Common {
    /// Stores a failed attempt if a target's name means nothing, as when its build has left no file.
    pub fn record_missing_target(&self, shard: Shard) {
        if let Err(error) = self.targets.parse() {
            Attempts::new(Some(&self.out), &self.targets.specs, shard).fail(&error);
        }
    }

    pub fn request(&self, interrupt: Stop) -> Result<Request, Error> {
        let baseline = self.baseline.as_deref().map(TargetSpec::parse).transpose();
        let baseline =
            baseline.map_err(|cause| Error::CouldNotTest(format!("the baseline: {cause}")))?;
        Ok(Request {
            targets: Targets { baseline, ..self.targets.parse()? },
            selection: Selection {
                levels: self.levels.clone(),
                pieces: self.pieces.clone(),
                chess960: self.targets.chess960,
                no_chess960: self.no_chess960,
            },
            policy: Policy {
                jobs: self.targets.jobs,
                fail_fast: self.fail_fast,
                no_strict: self.no_strict,
            },
            ignored: self.ignore.clone(),
            out: Some(self.out.clone()),
            interrupt,
        })
    }
}
