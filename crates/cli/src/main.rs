//! The `raydiff` command. It parses arguments and prints; the work is that of the crates below.
//!
//! The command line is what users may rely on. This crate has no other interface.

mod args;
mod flags;
mod init;
mod output;
mod progress;
mod remark;
mod run;
mod signals;
mod values;

use std::{env, process::ExitCode};

use clap::Parser;

fn main() -> ExitCode {
    if env::var_os("RAYDIFF_PORTABLE").is_some_and(|value| !value.is_empty()) {
        raydiff_question::oracle::use_portable_code();
    }
    let verdict = run::run(args::Cli::parse().command);
    // A worker that was not waited for may still hold a target.
    raydiff_connect::kill_all();
    output::exit_code(verdict)
}
