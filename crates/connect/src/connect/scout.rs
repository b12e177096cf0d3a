//! Greets an engine in each protocol, to see which it answers.

use std::time::{Duration, Instant};

use raydiff_question::{
    error::Halt,
    failure::{Failure, NoAnswer},
};

use super::trial::Spare;
use crate::{
    dialect::{
        habits::{CONSOLE, UCI, XBOARD},
        interface::Interface,
    },
    launch::Launch,
    process::{
        limits::{Allowance, Silence},
        running::Process,
    },
    timeouts::time_to_start,
};

/// How long one line is waited for at a time.
const STEP: Duration = Duration::from_millis(10);
/// How long a reply is waited for, from an engine that has read the line and may not know it.
const BRIEF_WAIT: Duration = Duration::from_millis(300);
/// How long a UCI engine gets to say that it is ready, before it is asked again.
const WAIT_FOR_READY: Duration = Duration::from_secs(1);
/// How many timeouts it then gets, before it is tried out without that reply.
const TIMEOUTS_TO_GET_READY: u32 = 3;
/// After so long, the user is told that the engine is being waited for.
const TELL_AFTER: Duration = Duration::from_secs(2);
/// The most lines that are kept.
const MAX_LINES: usize = 2000;

const UCI_OK: &str = "uciok";
const READY_OK: &str = "readyok";
const XBOARD_FEATURE: &str = "feature ";

/// One process that is greeted, and listened to for as long as the engine is being tried out.
pub struct Scout<'a> {
    launch: &'a Launch,
    /// Tells the user that the engine is slow to start. It is taken when it has been used.
    tell_of_wait: Option<&'a dyn Fn()>,
    /// UCI, as far as the engine has been seen to keep to it.
    uci: Interface,
    /// `None` once it has ended, or has been handed over.
    process: Option<Process>,
    /// All that it has printed.
    pub lines: Vec<String>,
    /// How long it has been waited for.
    waited: Duration,
    /// The same by the clock. A step takes longer than it asks for on Windows, or under load.
    waited_by_clock: Duration,
    /// How long it took to read its first line.
    pub start_time: Duration,
    /// The crash of its last process, if that died of a signal.
    crash: Option<Failure>,
    /// The crash, if the line that starts a game makes it die of a signal.
    pub crash_on_new_game: Option<Failure>,
}

impl<'a> Scout<'a> {
    /// Starts the engine and greets it. `settings` are the lines that set the user's UCI options.
    pub fn greet(
        launch: &'a Launch,
        settings: String,
        tell_of_wait: &'a dyn Fn(),
    ) -> Result<Self, Halt> {
        let mut scout = Self {
            launch,
            tell_of_wait: Some(tell_of_wait),
            uci: Interface { settings, ..UCI },
            process: None,
            lines: Vec::new(),
            waited: Duration::ZERO,
            waited_by_clock: Duration::ZERO,
            start_time: Duration::ZERO,
            crash: None,
            crash_on_new_game: None,
        };
        scout.greet_as_uci()?;
        // An unfinished engine may end on any line that it does not know.
        if scout.process.is_none() && scout.has_said(UCI_OK) {
            let crash = scout.crash.take();
            scout.uci.new_game = "";
            scout.greet_as_uci()?;
            scout.crash_on_new_game = crash.filter(|_| scout.has_said(READY_OK));
        }
        if !scout.has_said(UCI_OK) && !scout.has_said(READY_OK) {
            scout.send(XBOARD.hello);
            scout.wait_for(XBOARD.hello_reply.unwrap_or_default(), BRIEF_WAIT)?;
        }
        Ok(scout)
    }

    fn greet_as_uci(&mut self) -> Result<(), Halt> {
        self.lines.clear();
        self.process = Some(self.launch.start()?);
        self.send(UCI.hello);
        self.wait_until_it_reads()?;
        let is_uci = self.wait_for(UCI_OK, BRIEF_WAIT)?;
        if !is_uci {
            // If `uciok` comes now, it may be that only the next line flushes it.
            self.uci.hello_reply = None;
        }
        let ready_request = UCI.ready_check.map_or("", |check| check.request);
        self.send(&format!("{}{}{ready_request}", self.uci.settings, self.uci.new_game));
        let is_ready = self.wait_for(READY_OK, if is_uci { WAIT_FOR_READY } else { BRIEF_WAIT })?;
        if is_uci && !is_ready {
            self.ask_again_whether_ready(ready_request)?;
        }
        Ok(())
    }

    /// It may be slow, or may have dropped the request for coming together with other lines.
    fn ask_again_whether_ready(&mut self, ready_request: &str) -> Result<(), Halt> {
        self.send(ready_request);
        if self.wait_for(READY_OK, self.launch.timeout.saturating_mul(TIMEOUTS_TO_GET_READY))? {
            let limit = self.waited + BRIEF_WAIT;
            while self.times_said(READY_OK) < 2 && !self.has_ended() && self.waited < limit {
                self.step()?;
            }
        }
        self.uci.gets_lines_singly = self.times_said(READY_OK) < 2;
        Ok(())
    }

    fn send(&mut self, lines: &str) {
        if let Some(process) = &mut self.process {
            process.send(lines.into());
        }
    }

    fn wait_until_it_reads(&mut self) -> Result<(), Halt> {
        let limit = self.waited.saturating_add(time_to_start(self.launch.timeout));
        while self.is_starting() && self.waited < limit {
            self.step()?;
        }
        self.start_time = self.waited;
        Ok(())
    }

    /// Whether it runs, and has not read a line.
    pub fn is_starting(&self) -> bool {
        self.process.as_ref().is_some_and(Process::has_read_nothing)
    }

    /// Whether its process is gone.
    pub fn has_ended(&self) -> bool {
        self.process.is_none()
    }

    /// Returns whether a line with this text has come by the end of the wait.
    fn wait_for(&mut self, text: &str, wait: Duration) -> Result<bool, Halt> {
        let limit = self.waited.saturating_add(wait);
        while !self.has_said(text) && self.process.is_some() && self.waited < limit {
            self.step()?;
        }
        Ok(self.has_said(text))
    }

    /// Gives an engine that has not said that it is ready so much longer to do so.
    pub fn wait_longer(&mut self, wait: Duration) -> Result<(), Halt> {
        if !self.has_said(XBOARD_FEATURE) {
            self.wait_for(READY_OK, wait.max(STEP))?;
        }
        Ok(())
    }

    /// Reads a line, or waits a little for one.
    fn step(&mut self) -> Result<(), Halt> {
        let Some(process) = &mut self.process else { return Ok(()) };
        let started = Instant::now();
        match process.read_line(&mut Allowance::new(STEP)) {
            Ok(line) if self.lines.len() < MAX_LINES => self.lines.push(line),
            Err(Silence::TimedOut(_)) => self.waited += STEP,
            Err(Silence::Stopped) => return Err(Halt::Stopped),
            Err(Silence::Closed) => {
                if process.has_crashed()
                    && let NoAnswer::Failed(crash) = process.fail_on_silence(Silence::Closed)
                {
                    self.crash = Some(crash);
                }
                self.process = None;
            }
            Ok(_) | Err(Silence::Flooded) => self.process = None,
        }
        self.waited_by_clock += started.elapsed();
        if self.waited_by_clock >= TELL_AFTER
            && let Some(tell_of_wait) = self.tell_of_wait.take()
        {
            tell_of_wait();
        }
        Ok(())
    }

    fn has_said(&self, text: &str) -> bool {
        self.times_said(text) > 0
    }

    fn times_said(&self, text: &str) -> usize {
        self.lines.iter().filter(|line| line.contains(text)).count()
    }

    /// The interface that the engine has answered so far, without the parts that it has not.
    pub fn interface(&self) -> Interface {
        if self.has_said(READY_OK) {
            return self.uci.clone();
        }
        if self.has_said(UCI_OK) {
            return Interface { ready_check: None, gets_lines_singly: true, ..self.uci.clone() };
        }
        if !self.has_said(XBOARD_FEATURE) {
            return CONSOLE;
        }
        let mut xboard = XBOARD;
        if !self.has_said(XBOARD.hello_reply.unwrap_or_default()) {
            xboard.hello_reply = None;
        }
        if !self.has_said("ping=1") {
            xboard.ready_check = None;
        }
        xboard
    }

    /// UCI with no reply waited for, for an engine whose output may come only as it exits.
    pub fn unanswered_uci(&self) -> Interface {
        Interface {
            hello_reply: None,
            ready_check: None,
            gets_lines_singly: true,
            ..self.uci.clone()
        }
    }

    /// Hands over its process, if that is ready for a case as any other would be.
    pub fn take_spare(&mut self) -> Option<Spare> {
        if !self.has_said(READY_OK) {
            return None;
        }
        let process = self.process.take()?;
        // One that was asked twice whether it is ready may say so once more.
        if self.uci.gets_lines_singly {
            return None;
        }
        Some(Spare { process, is_used: false })
    }
}
