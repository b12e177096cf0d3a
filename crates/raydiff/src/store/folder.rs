//! One locked folder for each run.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use super::{Run, write_atomically};
use crate::Error;

const STATE: &str = "run.json";
/// Past this size the log starts afresh, and its older half is dropped.
const MAX_LOG: u64 = 256 << 10;
/// How deep below a folder runs are looked for.
const MAX_NESTING: usize = 6;

/// A run's folder. Owning the value is owning its lock, which the system frees at any exit.
#[derive(Debug)]
pub struct RunFolder {
    /// Where it is.
    pub path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// A new folder under `out`, beside any that are there.
    pub fn create(out: &Path) -> Result<Self, Error> {
        let runs = out.join("runs");
        fs::create_dir_all(&runs).map_err(|cause| Error::unwritable(&runs, cause))?;
        let stamp = humantime::format_rfc3339_seconds(SystemTime::now())
            .to_string()
            .replace([':', '-'], "");
        // The random part keeps apart the shards of several machines when their folders are merged.
        let path = tempfile::Builder::new()
            .prefix(&format!("{stamp}-"))
            .rand_bytes(6)
            .make_in(&runs, |path| fs::create_dir(path));
        let path = path.and_then(|made| made.keep().map_err(|failed| failed.error));
        let ((), absolute) = path.map_err(|cause| Error::unwritable(&runs, cause))?;
        Self::lock(runs.join(absolute.file_name().unwrap_or_default()))
    }

    /// Takes over a folder, unless its run is still going.
    pub fn lock(path: PathBuf) -> Result<Self, Error> {
        let lock =
            File::create(path.join("lock")).map_err(|cause| Error::unwritable(&path, cause))?;
        // A report holds the lock for an instant, and a killed run's lock takes an instant to go.
        for _ in 0..20 {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(25)),
                // A file system without locks, as some clusters have, is no reason not to run.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { path, _lock: lock }),
            }
        }
        Err(Error::in_file(
            &path,
            "this run is still going in another process; `raydiff report` shows it",
        ))
    }

    /// Writes a checkpoint.
    pub fn save(&self, run: &Run) -> Result<(), Error> {
        let path = self.path.join(STATE);
        write_atomically(
            &path,
            &serde_json::to_vec(run).map_err(|cause| Error::unwritable(&path, cause))?,
        )
    }

    /// Adds to the log. A failure to is left to the next checkpoint to report.
    pub fn log(&self, text: &str) {
        let path = self.path.join("log");
        if fs::metadata(&path).is_ok_and(|log| log.len() > MAX_LOG) {
            let _ = fs::rename(&path, self.path.join("log.old"));
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now());
        let _ = File::options()
            .create(true)
            .append(true)
            .open(path)
            .and_then(|mut log| writeln!(log, "{now} {text}"));
    }
}

/// A run as it was last checkpointed.
#[derive(Debug)]
pub struct StoredRun {
    /// Its folder.
    pub path: PathBuf,
    /// The checkpoint.
    pub run: Run,
}

impl StoredRun {
    /// Reads a run's folder.
    pub fn read(path: PathBuf) -> Result<Self, Error> {
        let file = path.join(STATE);
        let bytes = fs::read(&file).map_err(|cause| Error::in_file(&file, cause))?;
        Ok(Self { run: Run::parse(&bytes).map_err(|cause| Error::in_file(&file, cause))?, path })
    }

    /// Whether a process is working on it.
    pub fn is_running(&self) -> bool {
        File::open(self.path.join("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The folder of case files that it shares with its neighbours.
    pub fn cases(&self) -> super::Cases {
        let runs = self.path.parent().filter(|parent| parent.ends_with("runs"));
        super::Cases(runs.and_then(Path::parent).unwrap_or(&self.path).join("cases"))
    }
}

/// The run folders at or below a folder, in order of their paths.
pub fn find_runs(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    fn search(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
        if folder.join(STATE).is_file() {
            found.push(folder.to_owned());
        } else if depth > 0 {
            for entry in fs::read_dir(folder)? {
                let path = entry?.path();
                if path.is_dir() {
                    search(&path, depth - 1, found)?;
                }
            }
        }
        Ok(())
    }
    let mut found = Vec::new();
    search(folder, MAX_NESTING, &mut found).map_err(|cause| Error::in_file(folder, cause))?;
    found.sort();
    Ok(found)
}
