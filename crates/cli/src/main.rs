//! The `raydiff` command. It parses arguments and prints; the work is the library's.
//!
//! The command line is what users may rely on. This crate has no other interface.
#![forbid(unsafe_code)]

mod args;
mod flags;
mod output;
mod progress;
mod run;
mod signals;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = run::run(args::Cli::parse().command);
    // A worker that was not waited for may still hold a target.
    raydiff::internal::kill_all();
    exit.into()
}
