//! Measures raydiff: its speed beside its peers, and how soon it finds bugs.
//!
//! This crate is internal to raydiff and is not published.
#![forbid(unsafe_code)]

mod campaign;
mod campaigns;
mod causes;
mod finding;
mod folders;
mod hashed_perft;
mod libfuzzer;
mod lookups;
mod perft;
mod planted;
mod race;
mod rare;
mod real_bugs;
mod work;

use std::{num::NonZero, path::PathBuf};

use clap::{Parser, Subcommand, ValueEnum};

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speed beside the peers, interleaved, as medians and ratios (the default)
    Speed {
        /// Only these parts
        parts: Vec<Part>,
    },
    /// Perft with a hash table at depth 8, beside MPerft
    Hash {
        /// The program, built from github.com/abulmo/MPerft
        mperft: PathBuf,
        /// The size of each side's table
        #[arg(long, value_name = "MB", default_value = "256")]
        hash: NonZero<usize>,
    },
    /// Cases to find each planted bug of the legal level, with the choosing on and off
    Mutants {
        #[arg(long, default_value_t = 20)]
        seeds: u64,
    },
    /// Cases up to each planted bug in the default run: the mutants, the second engine's, and rare ones
    Reach {
        #[arg(long, default_value_t = 5)]
        seeds: u64,
    },
    /// Runs that libFuzzer needs to find each mutant, from an empty corpus (needs cargo-fuzz)
    Libfuzzer(libfuzzer::Options),
    /// How many causes are reported for each planted bug alone, and for random pairs of them
    Causes {
        /// Whose bugs
        set: planted::Set,
        #[arg(long, default_value_t = 60)]
        pairs: usize,
        /// The second engine gives only totals
        #[arg(long)]
        totals: bool,
    },
    /// Installs published chess libraries with known faults, and finds those (needs cargo and npm)
    RealBugs {
        #[arg(long, default_value_t = 10)]
        seeds: u64,
        /// Only the releases whose names hold one of these words
        only: Vec<String>,
    },
    /// Peak memory and folder size of campaigns of one and of ten minutes (Linux)
    Memory,
    /// The move lists that a faulty engine generates up to its first shrunk finding
    Work(work::compare::Options),
    /// Runs an engine for `work`, and writes down what it is asked
    #[command(hide = true)]
    Counted {
        ledger: PathBuf,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        engine: Vec<String>,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Perft,
    Lookups,
    Fuzz,
    Jobs,
    Stockfish,
}

fn main() -> anyhow::Result<()> {
    let command = Cli::parse().command.unwrap_or(Command::Speed { parts: Vec::new() });
    let only_counts = matches!(
        command,
        Command::Causes { .. }
            | Command::Libfuzzer(_)
            | Command::Mutants { .. }
            | Command::Reach { .. }
            | Command::RealBugs { .. }
            | Command::Work(_)
            | Command::Counted { .. }
    );
    anyhow::ensure!(only_counts || !cfg!(debug_assertions), "run the benchmarks with --release");
    match command {
        Command::Causes { set, pairs, totals } => causes::run(set, pairs, totals),
        Command::Speed { parts } => {
            let wanted = Part::value_variants()
                .iter()
                .filter(|part| parts.is_empty() || parts.contains(part));
            wanted.into_iter().try_for_each(|part| match part {
                Part::Perft => perft::beside_cozy_chess(),
                Part::Lookups => lookups::run(),
                Part::Fuzz => campaigns::attacks(),
                Part::Jobs => campaigns::jobs(),
                Part::Stockfish => campaigns::stockfish(),
            })
        }
        Command::Hash { mperft, hash } => hashed_perft::beside_mperft(&mperft, hash),
        Command::Libfuzzer(options) => libfuzzer::run(&options),
        Command::Mutants { seeds } => finding::mutants(seeds),
        Command::Reach { seeds } => rare::run(seeds),
        Command::RealBugs { seeds, only } => real_bugs::run(seeds, &only),
        Command::Memory => campaigns::memory(),
        Command::Work(options) => work::compare::run(&options),
        Command::Counted { ledger, engine } => {
            std::process::exit(work::counter::run(&ledger, &engine)?)
        }
    }
}
