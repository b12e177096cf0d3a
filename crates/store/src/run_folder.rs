//! One locked folder for each run.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use raydiff_question::error::Error;
use raydiff_run::state::Run;

use crate::{atomic::write_atomically, format_1, layout::runs_folder};

/// The checkpoint's name. A folder that has this file is a run's.
pub const CHECKPOINT: &str = "run.json";
const LOCK: &str = "lock";
/// Past this size the log starts afresh, and its older half is dropped.
const MAX_LOG_BYTES: u64 = 256 << 10;
/// A report holds the lock for an instant, and a killed run's lock takes an instant to go.
const LOCK_ATTEMPTS: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(25);

/// A run's folder. Owning the value is owning its lock, which the system frees at any exit.
#[derive(Debug)]
pub struct RunFolder {
    /// Where it is.
    pub path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// A new folder under `out`, beside any that are there. The run is stamped with the time.
    pub fn create(out: &Path, run: &mut Run) -> Result<Self, Error> {
        let now = SystemTime::now();
        run.started = millis_since_1970(now);
        let runs = runs_folder(out);
        let path =
            create_named_folder(&runs, now).map_err(|cause| Error::unwritable(&runs, cause))?;
        Self::lock(path)
    }

    /// Takes over a folder, unless its run is still going.
    pub fn lock(path: PathBuf) -> Result<Self, Error> {
        let lock =
            File::create(path.join(LOCK)).map_err(|cause| Error::unwritable(&path, cause))?;
        for _ in 0..LOCK_ATTEMPTS {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // A file system without locks, as some clusters have, is no reason not to run.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { path, _lock: lock }),
            }
        }
        let cause = "this run is still going in another process; `raydiff report` shows it";
        Err(Error::in_file(&path, cause))
    }

    /// Whether a process is working on the run in this folder.
    pub fn is_locked(path: &Path) -> bool {
        let Ok(lock) = File::open(path.join(LOCK)) else { return false };
        matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock))
    }

    /// Writes a checkpoint.
    pub fn save(&self, run: &Run) -> Result<(), Error> {
        let path = self.path.join(CHECKPOINT);
        let bytes = format_1::to_bytes(run).map_err(|cause| Error::unwritable(&path, cause))?;
        write_atomically(&path, &bytes)
    }

    /// Adds to the log. If that fails, the next checkpoint will too, and reports it.
    pub fn log(&self, text: &str) {
        let path = self.path.join("log");
        if fs::metadata(&path).is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
            let _ = fs::rename(&path, self.path.join("log.old"));
        }
        if let Ok(mut log) = File::options().create(true).append(true).open(path) {
            let now = humantime::format_rfc3339_seconds(SystemTime::now());
            let _ = writeln!(log, "{now} {text}");
        }
    }
}

/// A time as runs and replays store it.
pub fn millis_since_1970(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

/// The name is the time and a random part, which keeps apart the shards of several machines.
fn create_named_folder(parent: &Path, now: SystemTime) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let stamp = humantime::format_rfc3339_seconds(now).to_string().replace([':', '-'], "");
    let prefix = format!("{stamp}-");
    let mut builder = tempfile::Builder::new();
    let made =
        builder.prefix(&prefix).rand_bytes(6).make_in(parent, |path| fs::create_dir(path))?;
    let ((), absolute) = made.keep()?;
    // The path is shown to the user, so it stays as short as they wrote it.
    Ok(parent.join(absolute.file_name().unwrap_or_default()))
}
