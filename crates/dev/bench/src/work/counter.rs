//! Stands between raydiff and a UCI engine, and writes down what each question costs the engine.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    process::{ChildStdin, Command, Stdio},
    thread,
};

use anyhow::{Context, Result};
use raydiff_cases::legal::{LegalCase, position_and_moves};

/// Runs the engine, and adds a line to the `ledger` for each count that it is asked for: the move
/// lists that it takes, and then the question. Returns the engine's exit status.
pub fn run(ledger: &Path, engine: &[String]) -> Result<i32> {
    let ledger = File::options().create(true).append(true).open(ledger)?;
    let (program, arguments) = engine.split_first().context("name the engine")?;
    let mut child = Command::new(program).args(arguments).stdin(Stdio::piped()).spawn()?;
    let input = child.stdin.take().context("the engine has no input")?;
    thread::spawn(move || pass_commands(input, ledger));
    // An engine that a signal has ended has no status of its own.
    Ok(child.wait()?.code().unwrap_or(1))
}

/// The move lists of all the questions in a ledger.
pub fn total(ledger: &Path) -> Result<u64> {
    let mut total = 0;
    for line in fs::read_to_string(ledger)?.lines() {
        let lists = line.split(' ').next().unwrap_or_default();
        total += lists.parse::<u64>()?;
    }
    Ok(total)
}

fn pass_commands(mut engine: ChildStdin, mut ledger: File) -> io::Result<()> {
    let mut listener = Listener::default();
    for command in io::stdin().lines() {
        let command = command?;
        // The ledger comes first, since raydiff may end this process as soon as it has its answer.
        if let Some(lists) = listener.hear(&command) {
            let entry = format!("{lists} {command} {}\n", listener.position);
            ledger.write_all(entry.as_bytes())?;
        }
        engine.write_all(format!("{command}\n").as_bytes())?;
    }
    Ok(())
}

/// What an engine has been told so far.
#[derive(Default)]
struct Listener {
    position: String,
    chess960: bool,
}

impl Listener {
    /// The move lists that this command costs, if it asks for a count.
    fn hear(&mut self, command: &str) -> Option<u64> {
        let words: Vec<&str> = command.split_whitespace().collect();
        match words[..] {
            ["setoption", "name", "UCI_Chess960", "value", value] => {
                self.chess960 = value == "true";
            }
            ["position", ..] => self.position = words[1..].join(" "),
            ["go", "perft", depth] | ["perft", depth] => return self.cost(depth.parse().ok()?),
            _ => {}
        }
        None
    }

    fn cost(&self, depth: u32) -> Option<u64> {
        let (start, mut moves) = position_and_moves(&self.position, self.chess960).ok()?;
        // An experiment may end with an illegal move, which takes one list to refuse.
        let mut refused = 0;
        loop {
            if let Ok(case) = LegalCase::checked(start, moves.clone(), depth) {
                return Some(case.move_lists() + refused);
            }
            moves.pop()?;
            refused = 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_costs_a_list_for_each_played_move_and_each_inner_node() {
        let mut listener = Listener::default();
        assert_eq!(listener.hear("position startpos moves e2e4"), None);
        assert_eq!(listener.hear("go perft 1"), Some(2));
        assert_eq!(listener.hear("go perft 3"), Some(1 + 1 + 20 + 600));
        assert_eq!(listener.hear("position startpos moves e2e5"), None);
        assert_eq!(listener.hear("perft 1"), Some(2));
    }
}
