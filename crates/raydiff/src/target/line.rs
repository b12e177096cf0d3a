//! Starting a target, and starting it again after each failure.

use std::io;

use super::{
    Halt, Trouble,
    patience::Patience,
    process::{Allowance, Launch, Process, Silence, Tail},
};
use crate::answer::Kind;

/// A long-lived process that is started when needed and again after each failure.
pub(super) struct Line {
    process: Option<Process>,
    /// What asks it to exit, before its input is closed.
    farewell: &'static str,
    last_conversation: Tail,
}

impl Drop for Line {
    fn drop(&mut self) {
        self.hang_up();
    }
}

impl Line {
    pub fn new(farewell: &'static str) -> Self {
        Self { process: None, farewell, last_conversation: Tail::default() }
    }

    /// Runs one exchange, on a process from `start` if there is none.
    pub fn exchange<T>(
        &mut self,
        start: impl Fn() -> Result<Process, Halt>,
        talk: impl FnOnce(&mut Process) -> Result<T, Trouble>,
    ) -> Result<T, Trouble> {
        let process = match &mut self.process {
            Some(process) => process,
            // One bad start, on a busy machine say, must not end a night's campaign.
            empty => empty.insert(start().or_else(|_| start()).map_err(Trouble::Halt)?),
        };
        talk(process).inspect_err(|_| self.hang_up())
    }

    pub fn is_open(&self) -> bool {
        self.process.is_some()
    }

    pub fn hang_up(&mut self) {
        if let Some(mut process) = self.process.take() {
            self.last_conversation = std::mem::take(&mut process.conversation);
            // It gets a moment to write its logs or coverage data before it is killed.
            process.send(self.farewell.into());
            process.close_input();
            process.exit_status();
        }
    }

    pub fn conversation(&self) -> String {
        self.process
            .as_ref()
            .map_or(&self.last_conversation, |process| &process.conversation)
            .text()
    }
}

impl Launch {
    /// Starts the program and greets it. Any trouble in that means that it cannot be tested.
    pub fn greeted<T>(
        &self,
        arguments: &[String],
        greet: impl FnOnce(&mut Process) -> Result<T, Trouble>,
    ) -> Result<(Process, T), Halt> {
        let unable = |cause: String| Halt::Error(crate::Error::CouldNotTest(cause));
        let program = &self.words[0];
        let mut process = Process::start(self, arguments).map_err(|cause| {
            let local =
                cause.kind() == io::ErrorKind::NotFound && std::path::Path::new(program).is_file();
            let hint = if local && !program.contains(['/', '\\']) {
                format!("; write ./{program}")
            } else {
                String::new()
            };
            unable(format!("cannot start {program}: {cause}{hint}"))
        })?;
        match greet(&mut process) {
            Ok(greeting) => Ok((process, greeting)),
            Err(Trouble::Halt(halt)) => Err(halt),
            Err(Trouble::Failed(failure)) => Err(unable(format!("it {}", failure.described()))),
        }
    }
}

/// The wait for a new process to get ready.
pub(super) struct Handshake {
    allowance: Allowance,
    /// What to tell the user if it stays silent.
    advice: &'static str,
}

impl Handshake {
    pub fn new(launch: &Launch, advice: &'static str) -> Self {
        Self { allowance: Allowance::new(Patience::for_start(launch.timeout)), advice }
    }

    /// Sends a line, and reads up to the one that `is_reply` knows for the `wanted` reply.
    pub fn step(
        &mut self,
        process: &mut Process,
        (sent, wanted): (&str, &str),
        mut is_reply: impl FnMut(&str, &str) -> bool,
    ) -> Result<String, Trouble> {
        process.send(format!("{sent}\n"));
        loop {
            match process.line(&mut self.allowance) {
                Ok(line) if is_reply(&line, wanted) => return Ok(line),
                Ok(_) => {}
                Err(Silence::TimedOut(time)) => {
                    let (seconds, advice) = (time.as_secs(), self.advice);
                    let what =
                        format!("did not answer `{sent}` with `{wanted}` in {seconds} s. {advice}");
                    return Err(process.failure(Kind::Timeout, what));
                }
                Err(silence) => return Err(process.trouble(silence)),
            }
        }
    }
}
