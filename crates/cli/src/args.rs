//! The subcommands.

use std::{num::NonZero, path::PathBuf, time::Duration};

use clap::{Parser, Subcommand, builder::RangedI64ValueParser, value_parser};
use raydiff_board::{Slider, Square};
use raydiff_cases::{legal::MAX_DEPTH, registry::Level};
use raydiff_import::Columns;
use raydiff_magics::{Language, Numbering};
use raydiff_run::shard::Shard;

use crate::{
    flags::{Common, Outputs, TargetFlags},
    init::Init,
    values::{count, duration, megabytes},
};

fn depth_from(least: i64) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(least..=i64::from(MAX_DEPTH))
}

/// Finds bugs in chess move generators, shrinks them to a few pieces, and names them
#[derive(Debug, Parser)]
#[command(
    name = "raydiff",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  raydiff fuzz -t ./my-engine                ten seconds against your engine
  raydiff fuzz -t mutant:en-passant-rank-pin see a planted bug found
  raydiff check -t ./my-engine               the gate for CI

Exit status: 0 all agree, 1 findings, 2 bad usage or input, 3 could not test, 130 or 143 interrupted"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a campaign of random cases
    #[command(after_help = "\
Examples:
  raydiff fuzz -t ./my-engine
  raydiff fuzz -t pipe:./my-adapter --piece rook
  raydiff fuzz -t ./my-engine --time 8h --resume
  raydiff fuzz -t ./my-engine --cases 1000000 --seed 7 --shard 2/4")]
    Fuzz {
        /// How long to run [default: 10s, and up to 1m while the pass is thin]
        #[arg(long, value_name = "DURATION", value_parser = duration)]
        time: Option<Duration>,
        /// How many cases to run at each level
        #[arg(long, value_name = "N", value_parser = count)]
        cases: Option<u64>,
        /// Fixes the cases [default: random, and printed]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Run only this share of the cases; `raydiff report` merges the shares
        #[arg(long, value_name = "K/N", requires = "seed")]
        shard: Option<Shard>,
        /// Send these positions or games first, then vary them; - is standard input
        #[arg(long, value_name = "FILE")]
        positions: Option<PathBuf>,
        /// Go on with the newest run that has the same targets and options
        #[arg(long)]
        resume: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Gate CI: the corpus, the exhaustive sweep, then a fixed campaign
    #[command(after_help = "Example:\n  raydiff check -t ./my-engine --junit raydiff.xml")]
    Check {
        /// A folder of case files [default: corpus, where it exists]
        #[arg(long, value_name = "DIR")]
        corpus: Option<PathBuf>,
        /// Random cases for each level, and positions of an engine's slider tables [default: 10000, and all]
        #[arg(long, value_name = "N", value_parser = count)]
        cases: Option<u64>,
        /// Their seed [default: 1]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        common: Common,
    },
    /// Ask stored cases again
    #[command(after_help = "Example:\n  raydiff replay raydiff-out/cases -t ./my-engine")]
    Replay {
        /// Case files, libFuzzer artifacts, or folders of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Read every file as a libFuzzer artifact, whatever its name
        #[arg(long)]
        artifact: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Follow a wrong perft count down to its cause
    #[command(after_help = "Example:\n  raydiff debug startpos --depth 5 -t ./my-engine")]
    Debug {
        /// A FEN or startpos, with any `moves ...`; a line from a log; a game; or a file with one
        fen: String,
        /// The depth at which the count is wrong
        #[arg(short, long, value_name = "N", value_parser = depth_from(1))]
        depth: u32,
        #[command(flatten)]
        common: Common,
    },
    /// Run perft suites or play through games, and debug what fails
    #[command(after_help = "Example:\n  raydiff suite perftsuite.epd --max-depth 5 -t ./my-engine")]
    Suite {
        /// EPD, CSV, JSON, PGN, block files or a GUI's logs; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Skip deeper counts; a position with no others is asked at this depth
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = depth_from(1))]
        max_depth: u32,
        /// What unlabelled numbers mean, where a file leaves it open: depth-nodes or counts
        #[arg(long, value_name = "FORM")]
        columns: Option<Columns>,
        #[command(flatten)]
        common: Common,
    },
    /// Merge campaigns or shards into one report
    #[command(after_help = "Example:\n  raydiff report raydiff-out --html report.html")]
    Report {
        /// Output folders, run folders, or folders that hold them
        #[arg(default_value = "raydiff-out", value_name = "DIR")]
        folders: Vec<PathBuf>,
        #[command(flatten)]
        outputs: Outputs,
    },
    /// Write an adapter for your generator, or print a perft for your engine
    Init(Init),
    /// Keep findings as regression cases
    #[command(subcommand)]
    Corpus(Corpus),
    /// Count move sequences, in Stockfish's divide format
    #[command(after_help = "Example:\n  raydiff perft startpos --depth 7 --hash 64 --jobs 2")]
    Perft {
        /// A FEN or startpos, with any `moves ...`; a line from a log; a game; or a file with one
        fen: String,
        /// The length of the sequences
        #[arg(short, long, value_name = "N", value_parser = depth_from(0))]
        depth: u32,
        /// Count each transposition once, with a hash table of this size [default: no table]
        #[arg(long, value_name = "MB", value_parser = megabytes)]
        hash: Option<NonZero<usize>>,
        #[command(flatten)]
        targets: TargetFlags,
    },
    /// Draw a piece's moves
    #[command(
        after_help = "Examples:\n  raydiff show 8/8/3P4/8/3R1p2/8/8/8 d4 --trace\n  raydiff show startpos e1 --to g1"
    )]
    Show {
        /// A position, as for `debug`, or for a slider the placement alone
        fen: String,
        /// Where the piece stands
        square: Square,
        /// Tell each ray square by square
        #[arg(long)]
        trace: bool,
        /// Say whether the move to this square is valid, and why not
        #[arg(long, value_name = "SQUARE")]
        to: Option<Square>,
        /// Write castling as king-takes-rook
        #[arg(long)]
        chess960: bool,
    },
    /// Search for magic numbers, or check your own
    #[command(subcommand)]
    Magics(Magics),
    /// List the built-in targets
    Targets,
    /// Be a UCI perft engine
    #[command(
        after_help = "Example:\n  raydiff fuzz -t 'uci:raydiff serve -t mutant:pinned-knight-moves'"
    )]
    Serve {
        /// The built-in target that answers
        #[arg(short, long, value_name = "NAME", default_value = "magic")]
        target: String,
        /// Start with UCI_Chess960 on
        #[arg(long)]
        chess960: bool,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(raydiff completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Subcommand)]
pub enum Corpus {
    /// Copy case files into the corpus, so that `check` guards them
    #[command(
        after_help = "Example:\n  raydiff corpus add raydiff-out/cases/pinned-piece-moves-3fa9c2d1.toml"
    )]
    Add {
        /// Case files, libFuzzer artifacts, or folders of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The level of an artifact that does not say its own (format 1)
        #[arg(long = "level", value_name = "NAME", value_delimiter = ',')]
        levels: Vec<Level>,
        /// The corpus
        #[arg(long, value_name = "DIR", default_value = "corpus")]
        corpus: PathBuf,
    },
}

#[derive(Debug, Subcommand)]
pub enum Magics {
    /// Search for magic numbers; the default seed gives raydiff's own
    #[command(after_help = "Example:\n  raydiff magics find --format c --seed 7")]
    Find {
        /// rust, c or json
        #[arg(long, default_value = "rust")]
        format: Language,
        /// rook or bishop (repeatable) [default: both]
        #[arg(long = "piece", value_name = "PIECE")]
        pieces: Vec<Slider>,
        /// The seed of the search
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Find the magics in a source file, and check each on every occupancy
    #[command(
        after_help = "Examples:\n  raydiff magics verify src/attacks.cpp\n  raydiff magics verify list.txt --piece rook --bits 13"
    )]
    Verify {
        /// C, C++, C#, Java, Go, Rust, JavaScript, Python, or the numbers alone; - is standard input
        file: PathBuf,
        /// The piece of the first 64 numbers [default: the one that they fit]
        #[arg(long)]
        piece: Option<Slider>,
        /// Index bits: one value, one for each piece, or one for each number [default: worked out]
        #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u32).range(1..=64))]
        bits: Vec<u32>,
        /// The corner that is square 0: a1, h1, a8 or h8 [default: as the file lists the squares, or a1]
        #[arg(long, value_name = "SQUARE")]
        order: Option<Numbering>,
    },
}
