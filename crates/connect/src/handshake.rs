//! The lines that get a new process ready for its first case.

use std::time::Duration;

use raydiff_question::{
    error::Halt,
    failure::{FindingKind, NoAnswer},
};

use crate::{
    launch::could_not_test,
    process::{
        limits::{Allowance, Silence},
        running::Process,
    },
    timeouts::time_to_start,
};

/// How a protocol's handshake differs from that of another.
pub struct HandshakeRules {
    /// Whether a line is the wanted reply.
    pub is_reply: fn(line: &str, wanted: &str) -> bool,
    /// What to tell the user if no reply comes.
    pub advice: &'static str,
}

/// A handshake with one process. All its steps share one time limit.
pub struct Handshake {
    rules: HandshakeRules,
    allowance: Allowance,
}

impl Handshake {
    /// Creates a handshake with a program whose timeout for one answer is `timeout`.
    pub fn new(rules: HandshakeRules, timeout: Duration) -> Self {
        Self { rules, allowance: Allowance::new(time_to_start(timeout)) }
    }

    /// Sends a line, and returns the line that holds the `wanted` reply. Others may come before it.
    pub fn step(
        &mut self,
        process: &mut Process,
        sent: &str,
        wanted: &str,
    ) -> Result<String, Halt> {
        process.send(format!("{sent}\n"));
        self.wait_for(process, sent, wanted)
    }

    /// Like `step`, for a line that has been sent already.
    pub fn wait_for(
        &mut self,
        process: &mut Process,
        sent: &str,
        wanted: &str,
    ) -> Result<String, Halt> {
        match self.read_up_to(process, wanted) {
            Ok(reply) => Ok(reply),
            Err(silence) => Err(could_not_test(self.fail(process, silence, sent, wanted))),
        }
    }

    fn read_up_to(&mut self, process: &mut Process, wanted: &str) -> Result<String, Silence> {
        loop {
            let line = process.read_line(&mut self.allowance)?;
            if (self.rules.is_reply)(&line, wanted) {
                return Ok(line);
            }
        }
    }

    fn fail(&self, process: &mut Process, silence: Silence, sent: &str, wanted: &str) -> NoAnswer {
        let Silence::TimedOut(time) = silence else { return process.fail_on_silence(silence) };
        let seconds = time.as_secs();
        let advice = self.rules.advice;
        let what = format!("did not answer `{sent}` with `{wanted}` in {seconds} s. {advice}");
        process.fail(FindingKind::Timeout, what)
    }
}
