//! The groups of flags that several subcommands share, and their values.

use std::{num::NonZero, path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};
use raydiff::internal::{Diagnosis, Level, Options, Settings, Slider, parse_count};

/// Who is asked.
#[derive(Args, Debug)]
#[command(next_help_heading = "Targets")]
pub struct Targets {
    /// uci:COMMAND, pipe:COMMAND, script:COMMAND, or a name from `raydiff targets` (repeatable)
    ///
    /// The default is raydiff's own three generators. COMMAND is split into words as a shell would,
    /// and no shell runs it.
    #[arg(short, long = "target", value_name = "SPEC")]
    pub targets: Vec<String>,
    /// Play Chess960: castling is written king-takes-rook
    #[arg(long)]
    chess960: bool,
    /// Set an option of a UCI engine (repeatable)
    #[arg(long = "uci-option", value_name = "NAME=VALUE", value_parser = uci_option)]
    uci_options: Vec<(String, String)>,
    /// An engine's perft command, such as 'divide N', in place of detecting it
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
    jobs: Option<NonZero<usize>>,
}

/// What every command that compares takes.
#[derive(Args, Debug)]
pub struct Common {
    #[command(flatten)]
    targets: Targets,
    /// attacks, slides or legal (repeatable) [default: all that the targets answer]
    #[arg(long = "level", value_name = "NAME", value_delimiter = ',', help_heading = "Cases")]
    levels: Vec<Level>,
    /// rook, bishop or queen, for a generator that has only some (repeatable)
    #[arg(long = "piece", value_name = "PIECE", value_delimiter = ',', help_heading = "Cases")]
    pieces: Vec<Slider>,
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

impl Targets {
    pub fn settings(&self) -> Settings {
        let options = Options {
            uci: self.uci_options.clone(),
            perft_command: self.perft_command.clone(),
            timeout: self.timeout,
            log: self.log.clone(),
            chess960: self.chess960,
        };
        Settings { targets: self.targets.clone(), options, jobs: self.jobs, ..Settings::default() }
    }
}

impl Common {
    pub fn settings(&self) -> Settings {
        Settings {
            levels: self.levels.clone(),
            pieces: self.pieces.clone(),
            ignore: self.ignore.clone(),
            out: Some(self.out.clone()),
            fail_fast: self.fail_fast,
            lax: self.no_strict,
            ..self.targets.settings()
        }
    }
}

fn uci_option(text: &str) -> Result<(String, String), &'static str> {
    let parts = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty() && !text.contains(['\n', '\r']));
    parts
        .map(|(name, value)| (name.trim().into(), value.trim().into()))
        .ok_or("write NAME=VALUE, such as Hash=16")
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or(humantime::parse_duration(text).ok());
    let sensible = |time: &Duration| !time.is_zero() && time.as_secs() < 10 * 366 * 86_400;
    time.filter(sensible)
        .ok_or("write a time above zero and under ten years, such as 500ms, 30s, 10m or 8h")
}

pub fn count(text: &str) -> Result<u64, &'static str> {
    parse_count(text).filter(|&count| count < 1 << 53).ok_or("write a whole number, such as 5000")
}

fn jobs(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse()
        .ok()
        .filter(|jobs: &NonZero<usize>| jobs.get() <= 1024)
        .ok_or("write a number from 1 to 1024")
}
