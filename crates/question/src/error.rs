//! What can keep raydiff from giving a verdict.

use std::{fmt, path::Path};

/// Why nothing could be said about a generator.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An argument or a file is wrong. The message names it and the cause.
    #[error("{0}")]
    Input(String),
    /// A target did not start, nothing was compared, or the results could not be saved.
    #[error("{0}")]
    CouldNotTest(String),
}

impl Error {
    /// A file that cannot be read or understood.
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    /// A file that cannot be written.
    pub fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::CouldNotTest(format!("cannot write {}: {cause}", path.display()))
    }
}

/// Why work ends early. It is never the target's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The run was stopped, or its time is up.
    Stopped,
    /// The run cannot go on.
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}
