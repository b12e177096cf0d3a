//! Starts a user's program, or says why it cannot be tested.

use std::{io, path::Path, time::Duration};

use raydiff_question::{
    error::{Error, Halt},
    failure::NoAnswer,
    stop::Stop,
};

use crate::process::{
    conversation::Log,
    running::{Process, Streams},
};

/// How to start a program.
#[derive(Clone)]
pub struct Launch {
    /// The file to run, and its arguments.
    pub words: Vec<String>,
    /// The user's time for one answer.
    pub timeout: Duration,
    /// Where every conversation is written.
    pub log: Option<Log>,
    /// Ends every wait for output.
    pub stop: Stop,
}

impl Launch {
    /// The program's own arguments.
    pub fn arguments(&self) -> &[String] {
        &self.words[1..]
    }

    /// A new process.
    pub fn start(&self) -> Result<Process, Halt> {
        self.start_with(self.arguments(), Streams::Separate)
    }

    /// A new process, with these arguments in place of the program's own.
    pub fn start_with(&self, arguments: &[String], streams: Streams) -> Result<Process, Halt> {
        let program = &self.words[0];
        Process::start(program, arguments, streams, self.log.clone(), self.stop.clone())
            .map_err(|cause| cannot_start(program, &cause).into())
    }
}

fn cannot_start(program: &str, cause: &io::Error) -> Error {
    let mut message = format!("cannot start {program}: {cause}");
    // A name with no folder is looked for on the PATH, and not here.
    let has_no_folder = !program.contains(['/', '\\']);
    if cause.kind() == io::ErrorKind::NotFound && has_no_folder && Path::new(program).is_file() {
        message += &format!("; write ./{program}");
    }
    Error::CouldNotTest(message)
}

/// A failure before the first case is no finding: it means that the program cannot be tested.
pub fn could_not_test(no_answer: NoAnswer) -> Halt {
    match no_answer {
        NoAnswer::Halted(halt) => halt,
        NoAnswer::Failed(failure) => {
            Error::CouldNotTest(format!("it {}", failure.described())).into()
        }
    }
}
