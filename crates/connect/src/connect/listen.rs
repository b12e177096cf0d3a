//! Collects an engine's output for one case, without knowing how its answer ends.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use raydiff_cases::legal::LegalCase;
use raydiff_question::{
    error::Halt,
    failure::{Failure, NoAnswer},
};

use crate::{
    dialect::{
        asking::{Asking, Reset, Rights},
        interface::ReadyCheck,
    },
    output::transcript::{Glance, Transcript},
    process::{
        limits::{Allowance, Silence},
        running::Process,
    },
};

/// How long the engine gets to count before `quit` is sent, since `quit` may stop the count.
const TIME_BEFORE_QUIT: Duration = Duration::from_millis(100);
/// The length of one wait for a line of output.
const STEP: Duration = Duration::from_millis(4);
/// After this many lines, the engine is taken to go on for ever.
const MAX_LINES: usize = 1000;
/// The silence that ends an answer with a total, where the engine cannot say that it is ready.
const SILENCE_AFTER_TOTAL: Duration = Duration::from_millis(50);
/// The silence that ends an answer that has divide lines, and no total so far.
const SILENCE_AFTER_ROWS: Duration = Duration::from_millis(150);
/// After this much silence the engine is nudged: it is sent a harmless line, in case it flushes
/// only after input.
const NUDGE_AFTER: Duration = Duration::from_millis(100);
/// The longest wait for a silent engine, once another way of asking is known to work.
const HURRIED_WAIT: Duration = Duration::from_millis(100);

/// How long a silent engine is waited for.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    /// The wait if the engine has said that it is ready, or has no way to say so.
    pub when_idle: Duration,
    /// The wait if the engine has not said that it is ready.
    pub when_busy: Duration,
    /// The wait if the engine has not yet read its first line.
    pub to_start: Duration,
    /// Whether to cut waits short, because other commands work. Another thread may set this flag.
    pub is_hurried: &'a AtomicBool,
}

/// Why the output was taken to be over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The engine fell silent.
    Silent,
    /// The engine did not say that it is ready, or did not exit, in this time.
    Busy(Duration),
    /// The engine took the command for the start of a search.
    Searching,
    /// The engine exited or never stopped printing. The text completes a sentence that starts with
    /// "it".
    Ended(String),
}

/// The input for one case, and the engine's output.
#[derive(Clone, Debug)]
pub struct Heard {
    /// The lines that were sent.
    pub sent: String,
    /// The engine's standard output.
    pub transcript: Transcript,
    /// The end of the engine's standard error.
    pub stderr: String,
    /// How the output ended.
    pub ending: Ending,
    /// The crash, if the engine died of a signal.
    pub crash: Option<Failure>,
    /// Whether the count came only after the engine was nudged.
    pub came_after_nudge: bool,
    /// Whether some of the count came after the engine had said that it is ready.
    pub came_after_ready: bool,
}

/// Sends one case to one process, and collects the output.
pub struct Listener<'a> {
    process: &'a mut Process,
    patience: Patience<'a>,
    ready_check: Option<ReadyCheck>,
    nudge: &'static str,
    heard: Heard,
    glance: Glance,
    /// How often the engine was nudged.
    nudges: u32,
    /// How often the engine has said that it is ready.
    ready_replies: u32,
    /// The time that was spent waiting in all.
    waited: Duration,
    /// The value of `waited` when the last line came.
    last_line: Duration,
    /// The value of `waited` when the last nudge was sent.
    last_nudge: Duration,
}

impl<'a> Listener<'a> {
    /// Sends a case.
    pub fn ask(
        process: &'a mut Process,
        asking: &Asking,
        case: LegalCase,
        patience: Patience<'a>,
    ) -> Self {
        let sent = asking.request(&asking.values(&case, Rights::Shredder), "");
        asking.send_request(process, sent.clone(), patience.to_start, TIME_BEFORE_QUIT);
        let runs_to_exit = asking.reset == Reset::RunToExit;
        let heard = Heard {
            sent,
            transcript: Transcript { runs_to_exit, ..Transcript::new(case) },
            stderr: String::new(),
            ending: Ending::Silent,
            crash: None,
            came_after_nudge: false,
            came_after_ready: false,
        };
        Self {
            process,
            patience,
            ready_check: asking.interface.ready_check,
            nudge: asking.interface.nudge,
            heard,
            glance: Glance::default(),
            nudges: 0,
            ready_replies: 0,
            waited: Duration::ZERO,
            last_line: Duration::ZERO,
            last_nudge: Duration::ZERO,
        }
    }

    /// Sends a line that makes the engine flush, and say that it is ready if it can.
    pub fn nudge(&mut self) {
        if self.nudge.is_empty() || self.heard.transcript.runs_to_exit {
            return;
        }
        self.process.send(self.nudge.into());
        self.nudges += 1;
        self.last_nudge = self.waited;
        self.heard.transcript.may_have_reply_to_nudge = self.ready_check.is_none();
    }

    /// Reads until the output is over.
    pub fn listen(mut self) -> Result<Heard, Halt> {
        self.heard.ending = self.read_to_ending()?;
        self.heard.stderr = self.process.stderr();
        let transcript = &mut self.heard.transcript;
        transcript.unfinished_line = self.process.unfinished_line();
        if transcript.has_ended && !transcript.unfinished_line.is_empty() {
            transcript.lines.push(std::mem::take(&mut transcript.unfinished_line));
        }
        Ok(self.heard)
    }

    fn read_to_ending(&mut self) -> Result<Ending, Halt> {
        while self.heard.transcript.lines.len() < MAX_LINES {
            match self.process.read_line(&mut Allowance::new(STEP)) {
                Ok(line) => self.add(line),
                Err(Silence::TimedOut(_)) => self.waited += STEP,
                Err(silence) => return self.end_on(silence),
            }
            // Some engines end every `go` with a best move, even after counting.
            if self.glance.has_search() && !self.has_count() {
                return Ok(Ending::Searching);
            }
            if self.is_nudge_due() {
                self.nudge();
            }
            if let Some(ending) = self.ending_so_far() {
                return Ok(ending);
            }
        }
        self.end_on(Silence::Flooded)
    }

    fn end_on(&mut self, silence: Silence) -> Result<Ending, Halt> {
        self.heard.transcript.has_ended = silence == Silence::Closed;
        let has_crashed = silence == Silence::Closed && self.process.has_crashed();
        match self.process.fail_on_silence(silence) {
            NoAnswer::Failed(failure) => {
                self.heard.crash = has_crashed.then(|| failure.clone());
                Ok(Ending::Ended(failure.what))
            }
            NoAnswer::Halted(halt) => Err(halt),
        }
    }

    fn add(&mut self, mut line: String) {
        let before_reply = self.ready_check.and_then(|check| check.text_before_reply(&line));
        let is_reply = before_reply.is_some();
        line.truncate(before_reply.map_or(line.len(), str::len));
        if !is_reply || !line.trim().is_empty() {
            self.add_output(line);
        }
        self.ready_replies += u32::from(is_reply);
    }

    fn add_output(&mut self, line: String) {
        let had_total = self.has_total();
        let had_count = self.has_count();
        self.glance.add(&line);
        self.heard.transcript.lines.push(line);
        self.last_line = self.waited;
        if self.has_count() && !had_count {
            self.heard.came_after_nudge = self.nudges > 0;
        }
        if self.has_total() && !had_total {
            self.heard.came_after_nudge |= self.nudges > 0 && self.waited >= NUDGE_AFTER;
        }
        self.heard.came_after_ready |= self.ready_replies > 0 && self.has_count() && !had_total;
    }

    fn has_total(&self) -> bool {
        self.glance.has_number(self.heard.transcript.right.total) || self.glance.has_sum_of_rows()
    }

    fn has_count(&self) -> bool {
        self.has_total() || self.glance.has_rows()
    }

    fn is_nudge_due(&self) -> bool {
        if self.ready_check.is_some() && self.nudges > self.ready_replies {
            return false;
        }
        if self.has_total() {
            return self.ready_check.is_some() && self.nudges == 0;
        }
        let was_nudged_since_rows = self.has_count() && self.last_nudge > self.last_line;
        let silence = self.waited - self.last_line.max(self.last_nudge);
        silence >= NUDGE_AFTER && !was_nudged_since_rows
    }

    /// Returns why the output is over, or `None` to keep waiting. A ready reply is not enough,
    /// since it can arrive before the answer.
    fn ending_so_far(&self) -> Option<Ending> {
        let is_hurried = self.patience.is_hurried.load(Ordering::Relaxed) && !self.has_count();
        let is_waiting_for_check =
            self.ready_check.is_some() && (self.nudges == 0 || self.nudges > self.ready_replies);
        if is_waiting_for_check || self.heard.transcript.runs_to_exit {
            let limit = if is_hurried { HURRIED_WAIT } else { self.patience.when_busy };
            return (self.waited >= limit).then_some(Ending::Busy(limit));
        }
        let silence = self.waited - self.last_line;
        let is_over = if self.has_total() {
            silence >= if self.ready_check.is_some() { STEP } else { SILENCE_AFTER_TOTAL }
        } else if self.has_count() {
            silence >= SILENCE_AFTER_ROWS
        } else {
            self.waited >= if is_hurried { HURRIED_WAIT } else { self.patience.when_idle }
        };
        is_over.then_some(Ending::Silent)
    }
}
