//! What a target does in place of answering: a crash, a hang or garbage.

use crate::{
    diagnosis::Diagnosis,
    error::{Error, Halt},
    text::{join, printable_lines},
};

/// How many lines of standard error a finding shows.
const STDERR_LINES: usize = 12;

/// How a target went wrong. The numbers are part of stored signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FindingKind {
    /// It gave a wrong answer.
    Mismatch = 0,
    /// It panicked or exited.
    Crash = 1,
    /// It did not answer in time.
    Timeout = 2,
    /// It printed something that is not an answer.
    Garbled = 3,
    /// It was wrong once, and right when asked again in a new process.
    Flaky = 4,
}

impl FindingKind {
    /// Its name in the JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mismatch => "mismatch",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Garbled => "garbled",
            Self::Flaky => "flaky",
        }
    }
}

/// A crash, a hang, unreadable output, or an answer that the connection itself found wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Which of them.
    pub kind: FindingKind,
    /// What happened, as the end of a sentence that starts "The target".
    pub what: String,
    /// The end of its standard error.
    pub stderr: String,
    /// Its name, where the connection has found the cause by an experiment of its own.
    pub diagnosis: Option<Diagnosis>,
    /// Whether the connection has said all that is known, so that no experiment is run on it.
    pub is_explained: bool,
    /// Whether only this very case shows it, so that it is not shrunk.
    pub is_tied_to_case: bool,
    /// Whether the target died of a signal, and did not exit by itself.
    pub is_death_by_signal: bool,
    /// Whether it is the X-FEN spelling of the case that goes wrong.
    pub is_x_fen: bool,
}

impl Failure {
    /// A failure with nothing on standard error.
    pub fn new(kind: FindingKind, what: impl Into<String>) -> Self {
        Self {
            kind,
            what: what.into(),
            stderr: String::new(),
            diagnosis: None,
            is_explained: false,
            is_tied_to_case: false,
            is_death_by_signal: false,
            is_x_fen: false,
        }
    }

    /// A wrong answer that only the connection can see, such as a total that contradicts its divide.
    pub fn wrong_answer(diagnosis: Diagnosis, what: impl Into<String>) -> Self {
        Self::new(FindingKind::Mismatch, what).explained_as(diagnosis)
    }

    /// The same failure, with the name that the connection has found for it.
    pub fn explained_as(self, diagnosis: Diagnosis) -> Self {
        Self { diagnosis: Some(diagnosis), is_explained: true, ..self }
    }

    /// What happened, and the last lines of standard error under it.
    pub fn described(&self) -> String {
        let stderr = self.quoted_stderr();
        if stderr.is_empty() {
            return self.what.clone();
        }
        format!("{}, after printing:\n{stderr}", self.what)
    }

    /// The last lines of standard error, safe to print.
    pub fn quoted_stderr(&self) -> String {
        let lines: Vec<&str> = self.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
        let last_lines = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        // The bar keeps a line of theirs from passing for one of ours, or for a command to CI.
        let quoted = last_lines.iter().map(|line| format!("| {line}"));
        printable_lines(&join(quoted, "\n"))
    }
}

/// What came of one case: the target's answer, or its failure.
pub type Reply<Answer> = Result<Answer, Failure>;

/// Why a target gave fewer answers than it was asked for.
#[derive(Clone, Debug)]
pub enum NoAnswer {
    /// It failed on the first case that has no answer. It can be asked again.
    Failed(Failure),
    /// The run is ending, which is not the target's doing.
    Halted(Halt),
}

impl From<Failure> for NoAnswer {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Halt> for NoAnswer {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<Error> for NoAnswer {
    fn from(error: Error) -> Self {
        Self::Halted(error.into())
    }
}
