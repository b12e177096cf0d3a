//! A perftree script: one process for each case.

use std::time::Instant;

use super::{
    Asked, Halt, Haste, Target, Trouble, divide,
    patience::{Patience, leaves},
    process::{Allowance, Launch, Process, Silence},
    reply::Said,
};
use crate::{
    Error,
    answer::{Kind, Perft},
    case::LegalCase,
    text::{excerpt, join},
};

pub(super) struct Script {
    launch: Launch,
    patience: Patience,
    conversation: String,
}

impl Script {
    pub fn new(launch: Launch) -> Self {
        Self { patience: Patience::new(launch.timeout), launch, conversation: String::new() }
    }

    /// Tells a script that cannot run at all from one with a bug, by two plain positions.
    pub fn try_out(launch: &Launch) -> Result<(), Halt> {
        let mut script =
            Self::new(Launch { timeout: Patience::for_start(launch.timeout), ..launch.clone() });
        let mut ask =
            |fen: &str| script.perft(&LegalCase::new(fen.parse().expect("it is valid"), 1));
        let outcome = match ask("startpos") {
            Err(Trouble::Failed(failure)) if failure.kind != Kind::Timeout => {
                ask("4k3/7p/8/8/8/8/1P6/4K3 w")
            }
            outcome => outcome,
        };
        match outcome {
            Ok(_) => Ok(()),
            Err(Trouble::Halt(halt)) => Err(halt),
            Err(Trouble::Failed(failure)) => {
                Err(Halt::Error(Error::CouldNotTest(format!("it {}", failure.described()))))
            }
        }
    }

    fn perft(&mut self, case: &LegalCase) -> Result<Perft, Trouble> {
        let leaves = leaves(case);
        if let Some(shallower) = self.patience.warm_up(case, leaves) {
            self.perft(&shallower)?;
        }
        let mut arguments = vec![case.depth.to_string(), case.start.to_string()];
        arguments.extend((!case.moves.is_empty()).then(|| join(&case.moves, " ")));
        let started = Instant::now();
        let (mut process, ()) =
            self.launch.greeted(&arguments, |_| Ok(())).map_err(Trouble::Halt)?;
        process.close_input();
        let outcome = answer(&mut process, case, Allowance::new(self.patience.allowed(leaves)));
        self.conversation = process.conversation.text();
        outcome
            .inspect(|_| self.patience.answered(leaves, started.elapsed()))
            .inspect_err(|trouble| self.patience.failed(trouble))
    }
}

fn answer(
    process: &mut Process,
    case: &LegalCase,
    mut allowance: Allowance,
) -> Result<Perft, Trouble> {
    let (mut rows, mut total, mut unread, mut ended) = (Vec::new(), None, None, false);
    while !ended {
        let line = match process.line(&mut allowance) {
            Ok(line) => line,
            Err(Silence::Closed) => {
                ended = true;
                process.unfinished_line()
            }
            Err(silence) => return Err(process.trouble(silence)),
        };
        match divide::read(&line, case) {
            Said::Row(mv, leaves) => rows.push((mv, leaves)),
            // The format's own total is a bare number; a labelled one serves where that is missing.
            Said::Total { label, nodes, .. } if total.is_none() || label == "# " => {
                total = Some(nodes)
            }
            Said::Other => unread = Some(line),
            _ => {}
        }
    }
    // As in perftree, a whole answer counts whatever the exit status.
    if let Some(total) = total {
        return Ok(divide::with_total(divide::listed(rows, case), total, case, true));
    }
    if !process.exit_status().is_some_and(|status| status.success()) {
        return Err(process.trouble(Silence::Closed));
    }
    let what = unread.map_or("printed no total".into(), |line| {
        format!("printed \"{}\" and no total", excerpt(&line))
    });
    Err(process.failure(Kind::Garbled, what))
}

impl Target for Script {
    fn legal(&mut self, cases: &[LegalCase], out: &mut Vec<Perft>) -> Asked {
        cases.iter().try_for_each(|case| self.perft(case).map(|perft| out.push(perft)))
    }

    fn set_haste(&mut self, haste: Haste) {
        self.patience.haste = haste;
    }

    fn conversation(&self) -> String {
        self.conversation.clone()
    }
}
