//! What is kept on disk: case files and run folders. Each format carries a version.

mod case_file;
mod case_text;
mod folder;
mod ranges;
mod run;

use std::{fs, io::Write, path::Path};

pub use case_file::{CaseFile, Cases};
pub use case_text::CaseText;
pub use folder::{RunFolder, StoredRun, find_runs};
pub use ranges::Ranges;
pub use run::{Budget, Ending, Identity, Moment, Run, Shard, TargetProgress};

use crate::Error;

/// Replaces a file whole, so that a crash or a full disk leaves the old one.
pub fn write_atomically(path: &Path, content: &[u8]) -> Result<(), Error> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        if fs::metadata(path).is_ok_and(|there| !there.is_file() && !there.is_dir()) {
            return fs::write(path, content);
        }
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(content)?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|cause| Error::unwritable(path, cause))
}

/// Refuses a file of a format that this release does not know, by name.
fn check_format(found: Option<i64>, known: u32, what: &str) -> Result<(), String> {
    match found {
        Some(found) if found == i64::from(known) => Ok(()),
        Some(found) if found > i64::from(known) => Err(format!(
            "{what} format {found} is from a newer raydiff; this one reads format {known}"
        )),
        _ => Err(format!("not a raydiff {what} file: it has no `format = {known}`")),
    }
}

/// Stores a value as the text that it prints and parses.
pub mod as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    /// Writes it.
    pub fn serialize<S: Serializer>(
        value: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    /// Reads it.
    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
