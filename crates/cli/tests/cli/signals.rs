//! Signals, kills, and a thread that cannot be started.
#![cfg(unix)]

use std::{os::unix::process::ExitStatusExt, process::Child};

use crate::{
    campaigns::{WAITING_ENGINE, eventually, has_counted, release, signal, start},
    *,
};

const SLOW: &str = "--seed 1 -j 1 --log talk -t 'uci:unsteady_engine slow'";
/// These cases cost nothing to draw.
const SLIDER_CASES: &str = "--seed 1 --level attacks --cases 500";

/// The process ID of the engine that was started last.
fn engine_id(desk: &Desk) -> String {
    let talk = desk.read("talk");
    let line = talk.lines().rfind(|line| line.contains("] $ ")).unwrap();
    line[1..].split(']').next().unwrap().to_owned()
}

fn running(desk: &Desk, arguments: &str) -> Child {
    let child = start(desk, arguments);
    eventually(|| has_counted(desk));
    child
}

#[test]
fn a_killed_run_is_no_pass_until_it_is_resumed_to_its_end() {
    let desk = Desk::new();
    let fuzz = format!("fuzz {SLIDER_CASES} --resume {WAITING_ENGINE}");
    let mut child = running(&desk, &fuzz);
    assert_eq!(desk.json(0, "report")["complete"], false);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(desk.json(3, "report")["complete"], false);
    desk.run("report").exits(3).says("was killed");
    release(&desk);
    desk.run(&fuzz).exits(0);
    assert_eq!(desk.json(0, "report")["complete"], true);
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let desk = Desk::new();
    let script =
        format!("trap '' HUP INT; exec raydiff check --level legal --cases 150 {WAITING_ENGINE}");
    let mut bash = desk.program("bash");
    let child = bash.args(["-c", &script]).stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| has_counted(&desk));
    signal(&desk, &child, "HUP");
    signal(&desk, &child, "INT");
    release(&desk);
    Ran::from(child.wait_with_output().unwrap()).exits(0).says("on 150 cases");
}

#[test]
fn an_engine_that_dies_of_the_jobs_signal_first_has_not_crashed() {
    let desk = Desk::new();
    let child = running(&desk, &format!("fuzz --time 1h {SLOW}"));
    desk.shell(&format!("kill -TERM {}; sleep 1; kill -TERM {}", engine_id(&desk), child.id()));
    Ran::from(child.wait_with_output().unwrap()).exits(143).says("with 0 findings");
    assert!(desk.list("raydiff-out/cases").is_empty());
}

#[test]
fn a_signal_to_the_process_and_then_to_its_group_is_one_signal() {
    let desk = Desk::new();
    let child = running(&desk, &format!("fuzz --time 1h {SLOW}"));
    desk.shell(&format!("for _ in {{1..20}}; do kill -TERM {}; done", child.id()));
    Ran::from(child.wait_with_output().unwrap()).exits(143).says("with 0 findings");
}

#[test]
fn sigquit_ends_the_engines_too() {
    let desk = Desk::new();
    let mut child = start(&desk, &format!("check --log talk {WAITING_ENGINE}"));
    eventually(|| desk.path("waiting").exists());
    signal(&desk, &child, "QUIT");
    assert_eq!(child.wait().unwrap().signal(), Some(3));
    // A process that has ended may stay listed until its new parent reaps it.
    let is_alive = format!("ps -o stat= -p {} | grep -qv Z", engine_id(&desk));
    eventually(|| desk.shell(&is_alive).status == 1);
}

#[test]
fn a_thread_that_cannot_be_started_is_an_error() {
    let desk = Desk::new();
    let petabyte = (1_u64 << 50).to_string();
    let ran = Ran::of(desk.command("fuzz --cases 10").env("RUST_MIN_STACK", petabyte));
    assert!(!ran.exits(3).says("cannot start a thread").stderr.contains("panicked"));
}
