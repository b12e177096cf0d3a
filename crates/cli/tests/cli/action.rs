//! The steps of the GitHub Action, which are in `ci/action`.

use std::os::unix::fs::PermissionsExt;

use crate::*;

const CORRECT: &str = "uci:raydiff serve";
const WRONG: &str = "uci:raydiff serve -t mutant:kings-touch";
/// A short command that shows the bug of `WRONG`.
const DEBUG: &str = "debug '8/8/8/8/8/k7/8/K7 w' --depth 1 --jobs 1";

impl Desk {
    /// Writes an executable bash script.
    pub(crate) fn write_script(&self, name: &str, script: &str) {
        self.write(name, format!("#!/bin/bash\n{script}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

/// Runs a step of the action that is in the folder `action`, as the runner would.
fn step(desk: &Desk, action: &Path, name: &str) -> Command {
    let mut command = desk.program("bash");
    command.arg(action.join("ci/action")).arg(name);
    command.envs([("GITHUB_ACTIONS", "true"), ("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")]);
    for variable in ["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY", "RUNNER_TEMP"] {
        command.env(variable, desk.path(variable));
    }
    command
}

fn run(desk: &Desk, command: &str, target: &str, baseline: &str) -> Ran {
    let inputs =
        [("INPUT_COMMAND", command), ("INPUT_TARGET", target), ("INPUT_BASELINE", baseline)];
    Ran::of(step(desk, &root(), "run").envs(inputs))
}

#[test]
fn a_correct_engine_passes() {
    let desk = Desk::new();
    run(&desk, "check --cases 20 --level legal --jobs 1", CORRECT, "").exits(0);
    assert!(desk.read("GITHUB_STEP_SUMMARY").contains(CORRECT));
}

#[test]
fn a_bug_fails_and_leaves_the_page_and_the_case_file() {
    let desk = Desk::new();
    run(&desk, DEBUG, WRONG, "").exits(1).says("::error title=");
    let cases = desk.list("raydiff-out/cases");
    let name = cases[0].file_name().unwrap().to_str().unwrap();
    assert!(desk.read("raydiff-out/report.html").contains(name));
}

#[test]
fn only_a_bug_that_the_baseline_has_too_passes() {
    run(&Desk::new(), DEBUG, WRONG, WRONG).exits(0).says("inherited");
    run(&Desk::new(), DEBUG, WRONG, CORRECT).exits(1);
}

#[test]
fn an_engine_that_does_not_start_could_not_be_tested() {
    let desk = Desk::new();
    run(&desk, "check", "uci:./not-built", "").exits(3).says("::error title=raydiff::");
    assert!(desk.read("raydiff-out/report.html").contains("not-built"));
}

#[test]
fn shards_are_merged_without_a_target() {
    let desk = Desk::new();
    let shard = |number| format!("fuzz --level legal --cases 20 --seed 1 --shard {number}/2");
    run(&desk, &shard(1), "magic", "").exits(0);
    run(&desk, "report raydiff-out", "", "").exits(3);
    run(&desk, &shard(2), "magic", "").exits(0);
    run(&desk, "report raydiff-out", "", "").exits(0);
}

#[test]
fn bad_inputs_are_errors_and_never_a_pass() {
    let desk = Desk::new();
    run(&desk, "check", "", "").exits(2).says("'target' is missing");
    run(&desk, " ", CORRECT, "").exits(2).says("'command' is empty");
    run(&desk, "check --corpus 'my cases", CORRECT, "").exits(2).says("quote that is not closed");
    desk.write("raydiff-out/report.html", "the page of an earlier step");
    run(&desk, "check --out elsewhere", CORRECT, "").exits(2).says("--out");
    assert!(desk.list("raydiff-out").is_empty());
}

#[test]
fn spaces_and_shell_characters_stay_text() {
    let desk = Desk::new();
    let engine = "-my engine $(touch ran) `touch ran`; * \"$HOME\"";
    desk.write_script(engine, "exec raydiff serve -t mutant:kings-touch");
    let command = format!("{DEBUG}\n--junit 'a b;$(touch ran)*' --log $HOME*");
    run(&desk, &command, engine, engine).exits(0).says("inherited");
    assert!(desk.path("a b;$(touch ran)*").exists() && desk.path("$HOME*").exists());
    assert!(!desk.path("ran").exists());
}

/// A copy of the action with a tiny source tree, in the folder `action`.
fn copy_of_action(desk: &Desk) -> PathBuf {
    desk.write("action/ci/action", fs::read(root().join("ci/action")).unwrap());
    for file in ["Cargo.toml", "Cargo.lock", "crates/cli/src/main.rs"] {
        desk.write(&format!("action/{file}"), file);
    }
    desk.path("action")
}

#[test]
#[ignore = "needs git"]
fn the_cache_key_changes_with_the_source_only() {
    let desk = Desk::new();
    let action = copy_of_action(&desk);
    let outputs_after_writing = |file: &str| {
        desk.write(file, "new text");
        desk.write("GITHUB_OUTPUT", "");
        Ran::of(&mut step(&desk, &action, "locate")).exits(0);
        desk.read("GITHUB_OUTPUT")
    };
    let first = outputs_after_writing("Cargo.toml");
    assert!(first.starts_with("key=raydiff-Linux-X64-") && first.contains("\nfolder="), "{first}");
    assert_eq!(outputs_after_writing("action/README.md"), first);
    let second = outputs_after_writing("action/crates/cli/src/main.rs");
    assert_ne!(second, first);
    assert_ne!(outputs_after_writing("action/Cargo.lock"), second);
}

#[test]
fn raydiff_is_built_without_the_flags_of_the_engine_and_only_if_it_is_not_cached() {
    let desk = Desk::new();
    let action = copy_of_action(&desk);
    desk.write_script("bin/cargo", r#"echo "cargo $1, with flags [$RUSTFLAGS], in ${PWD##*/}""#);
    let install = || {
        let mut command = step(&desk, &action, "install");
        command.arg(desk.path("my cache")).env("RUSTFLAGS", "-C target-cpu=native");
        command.env("PATH", format!("{}:/usr/bin:/bin", desk.path("bin").display()));
        Ran::of(&mut command).exits(0).stdout
    };
    assert_eq!(install(), "cargo install, with flags [], in action\n");
    desk.write_script("my cache/bin/raydiff", "");
    assert_eq!(install(), "");
    let path_line = format!("{}\n", desk.path("my cache/bin").display());
    assert_eq!(desk.read("GITHUB_PATH"), path_line.repeat(2));
}
