//! The binary speaks UCI.

use std::{
    io::Write,
    process::{Command, Stdio},
};

fn talk(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mailbox"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn perft_prints_rows_and_a_total() {
    let output = talk(&[], "uci\nisready\nposition startpos\ngo perft 2\nquit\n");
    assert!(output.contains("uciok\nreadyok\n"));
    assert!(output.contains("e2e4: 20\n"));
    assert!(output.ends_with("Nodes searched: 400\n"));
}

#[test]
fn totals_prints_the_total_alone() {
    let input = "position fen k7/8/8/8/8/8/8/K7 w - - 0 1 moves a1b2 a8b8\ngo perft 1\n";
    assert_eq!(talk(&["--totals"], input), "Nodes searched: 8\n");
}
