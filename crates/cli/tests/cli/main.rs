//! Drives the real binary, as a user would.

#[cfg(unix)]
mod action;
mod artifacts;
mod baseline;
mod bugs_beside_the_generator;
mod campaigns;
mod causes;
mod default_run;
mod docs;
mod drawn;
mod engines;
mod fixing;
mod games;
mod habits;
mod init;
mod init_perft;
mod mutants;
mod needs;
mod notation;
mod old_passes;
mod outside;
mod perft;
mod platforms;
mod play;
mod reach;
#[cfg(unix)]
mod recipes;
mod released;
mod reports;
mod signals;
mod state;
mod suites;
mod sweep;
mod tools;
mod verdicts;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_raydiff");
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// An empty folder to work in, with raydiff and the fake engine on the path.
struct Desk(tempfile::TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn list(&self, folder: &str) -> Vec<PathBuf> {
        fs::read_dir(self.path(folder))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    fn program(&self, program: &str) -> Command {
        let built = Path::new(BINARY).parent().unwrap();
        let usual = std::env::var_os("PATH").unwrap();
        let path = [built.to_owned(), built.join("examples")]
            .into_iter()
            .chain(std::env::split_paths(&usual));
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("PATH", std::env::join_paths(path).unwrap())
            .env(raydiff_connect::test_clock::VARIABLE, "on")
            .stdin(Stdio::null());
        for variable in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "CLICOLOR_FORCE",
            "NO_COLOR",
            "RAYDIFF_TARGET",
        ] {
            command.env_remove(variable);
        }
        command
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    fn shell(&self, script: &str) -> Ran {
        Ran::of(self.program("bash").args(["-c", script]))
    }

    /// Runs with `--format json`, and expects this exit status.
    #[track_caller]
    fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --format json")).exits(status).stdout)
            .unwrap()
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// The moves of a game of this length from the start position.
fn long_game(plies: usize) -> String {
    let game = raydiff_cases::legal::draw::game_of_length(plies, false);
    raydiff_question::text::join(game.moves, " ")
}

fn findings(report: &Value) -> &[Value] {
    report["findings"].as_array().unwrap()
}

/// The arguments that put each of these planted bugs under test. One run with many targets is
/// much faster than a run for each, because most of the time goes into choosing the cases.
fn mutant_targets<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let arguments: Vec<String> =
        names.into_iter().map(|name| format!("-t mutant:{name}")).collect();
    arguments.join(" ")
}

/// The findings and causes of one planted bug, out of a report on several.
fn part_of_mutant(report: &Value, name: &str) -> Value {
    let target = format!("mutant:{name}");
    let part = |list: &str| {
        let items = report[list].as_array().unwrap().iter();
        Value::from_iter(items.filter(|item| item["target"] == target).cloned())
    };
    serde_json::json!({ "findings": part("findings"), "causes": part("causes") })
}

fn diagnoses(report: &Value) -> Vec<&str> {
    findings(report).iter().map(|finding| finding["diagnosis"].as_str().unwrap()).collect()
}

/// The parts of a report that must be equal in all runs of one campaign.
fn essence(report: &Value) -> Value {
    let mut findings = findings(report).to_vec();
    for finding in &mut findings {
        (finding["file"], finding["replay"]) = (Value::Null, Value::Null);
    }
    serde_json::json!([report["verdict"], report["cases"], report["situations"], findings])
}
