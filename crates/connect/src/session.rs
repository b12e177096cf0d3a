//! What every protocol needs: running processes, a time limit for each answer, and a warm-up that
//! times a small perft before a large one.

use std::time::{Duration, Instant};

use raydiff_cases::{
    legal::{LegalCase, Perft},
    registry::Batch,
};
use raydiff_question::{error::Halt, failure::NoAnswer};

use crate::{
    launch::Launch,
    process::{limits::Allowance, running::Process},
    restart::RestartingProcess,
    timeouts::{CaseSize, Timeouts, time_for_moves, time_to_start},
};

/// How long a new process is left alone, to see whether it was still starting.
const A_MOMENT: Duration = Duration::from_secs(1);

/// Which of a session's two long-lived processes is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The only process that most protocols use.
    Main,
    /// A process for commands that must not mix with those of `Main`, such as an adapter's Chess960
    /// cases.
    Second,
}

/// A program's answer, and how long it took.
pub struct Timed<T> {
    /// The answer.
    pub value: T,
    /// How long the answer took.
    pub took: Duration,
}

impl<T> Timed<T> {
    /// Converts the answer, and keeps the time.
    pub fn map<U>(self, make: impl FnOnce(T) -> U) -> Timed<U> {
        Timed { value: make(self.value), took: self.took }
    }
}

/// Asks a program for the perft of one case, and waits no longer than the time that is given.
pub type CountPerft<'a> =
    dyn FnMut(&mut Session, &LegalCase, Duration) -> Result<Timed<Perft>, NoAnswer> + 'a;

/// One thread's processes of one program, and what is known of that program's speed.
pub struct Session {
    /// How long the program's answers may take.
    pub timeouts: Timeouts,
    launch: Launch,
    main: RestartingProcess,
    second: RestartingProcess,
    /// The process that was spoken to last.
    latest: Slot,
}

impl Session {
    /// Creates a session with no process yet. The `farewell` lines ask a process to exit.
    pub fn new(launch: Launch, farewell: &'static str) -> Self {
        Self {
            timeouts: Timeouts::new(launch.timeout),
            launch,
            main: RestartingProcess::new(farewell),
            second: RestartingProcess::new(farewell),
            latest: Slot::Main,
        }
    }

    /// Runs an exchange with a long-lived process, which `start` provides if none is running.
    /// The time for starting is not counted.
    pub fn talk<T>(
        &mut self,
        slot: Slot,
        start: impl Fn(&Launch) -> Result<Process, Halt>,
        exchange: impl FnOnce(&mut Process) -> Result<T, NoAnswer>,
    ) -> Result<Timed<T>, NoAnswer> {
        self.latest = slot;
        let restarting = match slot {
            Slot::Main => &mut self.main,
            Slot::Second => &mut self.second,
        };
        let process = restarting.running_or_started(|| start(&self.launch))?;
        let started = Instant::now();
        match exchange(process) {
            Ok(value) => Ok(Timed { value, took: started.elapsed() }),
            Err(no_answer) => {
                // End the process: its late output would be taken for the answer to the next case.
                restarting.end();
                Err(no_answer)
            }
        }
    }

    /// Runs an exchange with a process of its own, which `start` provides and which is then ended.
    /// The time for starting is counted.
    pub fn run_once<T>(
        &mut self,
        start: impl FnOnce(&Launch) -> Result<Process, Halt>,
        exchange: impl FnOnce(&mut Process) -> Result<T, NoAnswer>,
    ) -> Result<Timed<T>, NoAnswer> {
        self.latest = Slot::Main;
        let started = Instant::now();
        let mut process = start(&self.launch)?;
        let outcome = exchange(&mut process);
        self.main.keep_conversation_of(&mut process);
        Ok(Timed { value: outcome?, took: started.elapsed() })
    }

    /// Answers perft cases one at a time, each within a time that fits the size of its tree.
    pub fn count_each(
        &mut self,
        batch: Batch<'_, LegalCase>,
        count: &mut CountPerft<'_>,
    ) -> Result<(), NoAnswer> {
        for case in batch.cases {
            let perft = self.count_after_warm_up(case, count)?;
            batch.answers.push(perft);
        }
        Ok(())
    }

    /// Asks one case. If the program's speed on a tree this large is unknown, times a shallower
    /// perft first.
    fn count_after_warm_up(
        &mut self,
        case: &LegalCase,
        count: &mut CountPerft<'_>,
    ) -> Result<Perft, NoAnswer> {
        let size = CaseSize::of(case);
        if self.timeouts.needs_warm_up(size) {
            let shallower = LegalCase { depth: case.depth - 1, ..case.clone() };
            self.count_after_warm_up(&shallower, count)?;
        }
        let time_limit = time_for_moves(self.timeouts.limit_for(size), case.moves.len());
        let answer = count(self, case, time_limit)?;
        self.timeouts.note_answer(size, answer.took);
        Ok(answer.value)
    }

    /// Returns the time that a new process gets to start.
    pub fn time_to_start(&self) -> Duration {
        time_to_start(self.launch.timeout)
    }

    /// Returns whether the next exchange goes to a process that has been spoken to before.
    pub fn is_running(&self, slot: Slot) -> bool {
        self.process_in(slot).is_running()
    }

    /// Uses `process` for the next exchange. Any running main process is killed at once.
    pub fn replace_process(&mut self, process: Option<Process>) {
        self.main.replace(process);
    }

    /// Leaves the last used process idle for a moment. Returns false if that process is not
    /// running.
    pub fn wait_a_moment(&mut self) -> bool {
        let restarting = match self.latest {
            Slot::Main => &mut self.main,
            Slot::Second => &mut self.second,
        };
        let Some(process) = restarting.running() else { return false };
        let mut allowance = Allowance::new(A_MOMENT);
        while process.read_line(&mut allowance).is_ok() {}
        true
    }

    /// Makes the next exchange go to a new process.
    pub fn end_processes(&mut self) {
        self.main.end();
        self.second.end();
    }

    /// Returns the end of the conversation with the process that was spoken to last.
    pub fn conversation(&self) -> String {
        self.process_in(self.latest).conversation()
    }

    fn process_in(&self, slot: Slot) -> &RestartingProcess {
        match slot {
            Slot::Main => &self.main,
            Slot::Second => &self.second,
        }
    }
}

#[cfg(test)]
mod tests {
    use raydiff_question::{oracle::Oracle, stop::Stop, traits::Judge};

    use super::*;

    #[test]
    fn a_large_tree_is_timed_on_smaller_ones_first_and_only_once() {
        let timeout = Duration::from_secs(1);
        let launch = Launch { words: Vec::new(), timeout, log: None, stop: Stop::default() };
        let mut session = Session::new(launch, "");
        let case = LegalCase::parse("startpos", false, 4).unwrap();
        let mut answers = Vec::new();
        let mut depths_asked = Vec::new();

        let batch = Batch { cases: &[case.clone(), case], answers: &mut answers };
        let outcome = session.count_each(batch, &mut |_, case, _| {
            depths_asked.push(case.depth);
            Ok(Timed { value: case.right(Oracle::Fast), took: timeout })
        });

        assert!(outcome.is_ok());
        assert_eq!(depths_asked, [2, 3, 4, 4]);
        let totals: Vec<u64> = answers.iter().map(|perft| perft.total).collect();
        assert_eq!(totals, [197_281, 197_281]);
    }
}
