//! From a parsed subcommand to the library call that does it.

use std::io;

use clap::CommandFactory;
use raydiff::{
    Error,
    internal::{
        self as lib, Budget, Builtin, Check, Fuzz, Halt, Progress, Report, Settings, Suite, Verify,
        printable,
    },
};

use crate::{
    args::{Cli, Command, Corpus, Magics},
    flags::{Common, Targets},
    output::{Exit, complain, deliver, print},
    progress::Display,
    signals::{self, Manner},
};

/// Runs a command that compares, under a progress display.
fn compare(
    common: &Common,
    manner: Manner,
    command: impl FnOnce(&Settings, &mut dyn FnMut(&Progress)) -> Report,
) -> Exit {
    let (settings, mut display) = (common.settings(), Display::new(manner == Manner::Outlast));
    signals::watch(&settings.interrupt, manner);
    let report = command(&settings, &mut |progress| display.show(progress));
    drop(display);
    deliver(report, &common.outputs)
}

/// Prints what a command that compares nothing has to say.
fn tell(text: Result<String, Error>) -> Exit {
    text.and_then(|text| print(&text)).map_or_else(|error| complain(&error), |()| Exit::Agree)
}

pub fn run(command: Command) -> Exit {
    match command {
        Command::Fuzz { time, cases, seed, shard, positions, resume, common } => {
            let budget = Budget { cases, seconds: time.map(|time| time.as_secs_f64()) };
            let options =
                Fuzz { budget, seed, shard: shard.unwrap_or_default(), positions, resume };
            compare(&common, Manner::Outlast, |settings, watch| {
                lib::fuzz(settings, &options, watch)
            })
        }
        Command::Check { corpus, cases, seed, common } => {
            let default = Check::default();
            let options = Check {
                corpus,
                cases: cases.unwrap_or(default.cases),
                seed: seed.unwrap_or(default.seed),
            };
            compare(&common, Manner::Finish, |settings, watch| {
                lib::check(settings, &options, watch)
            })
        }
        Command::Replay { paths, artifact, common } => {
            compare(&common, Manner::Finish, |settings, watch| {
                lib::replay(settings, &paths, artifact, watch)
            })
        }
        Command::Debug { fen, depth, common } => {
            compare(&common, Manner::Finish, |settings, watch| {
                lib::debug(settings, &fen, depth, watch)
            })
        }
        Command::Suite { files, max_depth, columns, common } => {
            compare(&common, Manner::Finish, |settings, watch| {
                lib::suite(settings, &Suite { files, max_depth, columns }, watch)
            })
        }
        Command::Report { folders, outputs } => {
            deliver(lib::merge(&folders).unwrap_or_else(Report::failed), &outputs)
        }
        Command::Corpus(Corpus::Add { paths, corpus }) => {
            let line = |(path, new): (std::path::PathBuf, bool)| {
                format!(
                    "{} {}\n",
                    if new { "added" } else { "already there as" },
                    printable(&path.to_string_lossy())
                )
            };
            tell(
                lib::add_to_corpus(&paths, &corpus)
                    .map(|places| places.into_iter().map(line).collect()),
            )
        }
        Command::Perft { fen, depth, targets } => perft(&fen, depth, &targets),
        Command::Show { fen, square, trace, to, chess960 } => {
            tell(lib::show(&fen, chess960, square, trace, to))
        }
        Command::Magics(Magics::Find { format, pieces, seed }) => {
            tell(lib::find_magics(&pieces, seed, format))
        }
        Command::Magics(Magics::Verify { file, piece, bits, order }) => {
            match lib::verify_magics(&Verify { file, piece, bits, numbering: order }) {
                Ok((text, false)) => {
                    print(&text).map_or_else(|error| complain(&error), |()| Exit::Findings)
                }
                verified => tell(verified.map(|(text, _)| text)),
            }
        }
        Command::Targets => tell(Ok(lib::catalogue()
            .map(|builtin| format!("{:<40} {}\n", builtin.name(), builtin.summary()))
            .collect())),
        Command::Serve { target, chess960 } => tell(Builtin::named(&target).map(|builtin| {
            // Either end of the conversation closing is its normal end.
            let _ = lib::serve(builtin, chess960, io::stdin().lock(), io::stdout().lock());
            String::new()
        })),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "raydiff", &mut script);
            tell(Ok(String::from_utf8_lossy(&script).into_owned()))
        }
    }
}

fn perft(fen: &str, depth: u32, targets: &Targets) -> Exit {
    if targets.targets.len() > 1 {
        return complain(&Error::Input(
            "perft counts with one target; `raydiff debug` compares several".into(),
        ));
    }
    let settings = targets.settings();
    signals::watch(&settings.interrupt, Manner::Leave);
    match lib::perft(&settings, fen, depth) {
        Ok(perft) => tell(Ok(lib::divide_text(&perft))),
        Err(Halt::Error(error)) => complain(&error),
        Err(Halt::Stopped) => Exit::Interrupted,
    }
}
