//! What can keep raydiff from giving a verdict.

use std::{fmt, path::Path};

/// Why nothing could be said about a generator.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    /// A file that cannot be written.
    pub(crate) fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::CouldNotTest(format!("cannot write {}: {cause}", path.display()))
    }
}
