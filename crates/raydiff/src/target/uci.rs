//! An engine with a perft command.

use std::{fmt::Write, sync::Arc, time::Instant};

use super::{
    Asked, Halt, Haste, Target, Trouble, divide,
    line::{Handshake, Line},
    patience::Patience,
    process::{Allowance, Launch, Process, Silence},
    reply::Said,
};
use crate::{answer::Perft, case::LegalCase};

/// How to start an engine and set it up.
#[derive(Clone)]
pub(super) struct Engine {
    pub launch: Launch,
    pub options: Vec<(String, String)>,
}

/// How an engine is asked for perft, and how its answer ends.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    /// With `{}` for the depth.
    pub command: String,
    /// The label of its total, if it prints one.
    pub total: Option<String>,
    /// How many more totals with that label follow the right one: a bare time looks like a bare count.
    pub total_from_end: usize,
    /// Whether `isready` must mark the end, because it prints no total or several.
    pub ends_at_ready: bool,
    /// Whether it prints a row for each move.
    pub divides: bool,
    /// The first words of the other lines that it prints with every answer.
    pub asides: Vec<String>,
}

/// A line's first word, without digits.
pub(super) fn opening(line: &str) -> String {
    line.split_whitespace().next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "")
}

impl Engine {
    /// A process that is ready for a position, and the names of the options that it offers.
    pub fn start(&self) -> Result<(Process, Vec<String>), Halt> {
        self.launch.greeted(&[], |process| {
            let advice = "Is it a UCI engine, and does it flush its output?";
            let (mut handshake, mut offered) = (Handshake::new(&self.launch, advice), Vec::new());
            let mut is_reply = |line: &str, wanted: &str| {
                let option = line.trim().strip_prefix("option name ");
                let option = option.and_then(|rest| rest.split_once(" type "));
                offered.extend(option.map(|(name, _)| name.trim().to_lowercase()));
                line.ends_with(wanted)
            };
            handshake.step(process, ("uci", "uciok"), &mut is_reply)?;
            for (name, value) in &self.options {
                process.send(format!("setoption name {name} value {value}\n"));
            }
            handshake.step(process, ("isready", "readyok"), is_reply)?;
            Ok(offered)
        })
    }
}

/// A FEN, and the moves after it if there are any.
pub(super) fn position_text(case: &LegalCase) -> String {
    let mut text = case.start.to_string();
    for (ply, mv) in case.moves.iter().enumerate() {
        let _ = write!(text, "{} {mv}", if ply == 0 { " moves" } else { "" });
    }
    text
}

/// The lines that ask about a case.
pub(super) fn question(command: &str, case: &LegalCase) -> String {
    format!(
        "position fen {}\n{}\n",
        position_text(case),
        command.replace("{}", &case.depth.to_string())
    )
}

pub(super) struct Uci {
    engine: Arc<Engine>,
    dialect: Dialect,
    line: Line,
    chess960: bool,
    patience: Patience,
}

impl Uci {
    pub fn new(engine: Arc<Engine>, dialect: Dialect) -> Self {
        let patience = Patience::new(engine.launch.timeout);
        Self { engine, dialect, line: Line::new("quit\n"), chess960: false, patience }
    }

    fn perft(&mut self, case: &LegalCase) -> Result<Perft, Trouble> {
        let leaves = super::patience::leaves(case);
        if let Some(shallower) = self.patience.warm_up(case, leaves) {
            self.perft(&shallower)?;
        }
        let mut text = question(&self.dialect.command, case);
        if self.dialect.ends_at_ready {
            text += "isready\n";
        }
        if case.start.chess960 != (self.chess960 && self.line.is_open()) {
            text.insert_str(
                0,
                &format!("setoption name UCI_Chess960 value {}\n", case.start.chess960),
            );
        }
        self.chess960 = case.start.chess960;
        let Self { engine, dialect, patience, .. } = self;
        self.line
            .exchange(
                || Ok(engine.start()?.0),
                |process| {
                    let started = Instant::now();
                    process.send(text);
                    let perft =
                        answer(process, dialect, case, Allowance::new(patience.allowed(leaves)))?;
                    patience.answered(leaves, started.elapsed());
                    Ok(perft)
                },
            )
            .inspect_err(|trouble| self.patience.failed(trouble))
    }
}

fn answer(
    process: &mut Process,
    dialect: &Dialect,
    case: &LegalCase,
    mut allowance: Allowance,
) -> Result<Perft, Trouble> {
    let (mut rows, mut totals, mut unread) = (Vec::new(), Vec::new(), None::<String>);
    while totals.is_empty() || dialect.ends_at_ready {
        let line = match (process.line(&mut allowance), &unread) {
            (Ok(line), _) => line,
            (Err(Silence::TimedOut(_)), Some(line)) => return Err(process.garbled(line)),
            (Err(silence), _) => return Err(process.trouble(silence)),
        };
        match divide::read(&line, case) {
            // A row after a total starts the next depth of an engine that counts them all.
            Said::Row(mv, leaves) if !totals.is_empty() => {
                (rows, totals) = (vec![(mv, leaves)], Vec::new())
            }
            Said::Row(mv, leaves) => rows.push((mv, leaves)),
            Said::Total { label, nodes, depth: at }
                if dialect.total.as_ref() == Some(&label)
                    && at.is_none_or(|at| at == u64::from(case.depth)) =>
            {
                totals.push(nodes);
            }
            Said::Ready if dialect.ends_at_ready => break,
            Said::Other if !dialect.asides.contains(&opening(&line)) => unread = Some(line),
            _ => {}
        }
    }
    let listed = divide::listed(rows, case);
    let total = totals.iter().nth_back(dialect.total_from_end).copied().unwrap_or(listed.total);
    match unread.filter(|_| dialect.divides && listed.total != total) {
        Some(line) => Err(process.garbled(&line)),
        None => Ok(divide::with_total(listed, total, case, dialect.divides)),
    }
}

impl Target for Uci {
    fn legal(&mut self, cases: &[LegalCase], out: &mut Vec<Perft>) -> Asked {
        // One at a time: an engine may read the next position while another thread still counts.
        cases.iter().try_for_each(|case| self.perft(case).map(|perft| out.push(perft)))
    }

    fn restart(&mut self) {
        self.line.hang_up();
    }

    fn set_haste(&mut self, haste: Haste) {
        self.patience.haste = haste;
    }

    fn conversation(&self) -> String {
        self.line.conversation()
    }
}
