//! What a command does about a signal, and the exit status that follows.

use std::{
    sync::atomic::{AtomicU8, Ordering},
    time::Duration,
};

/// How long after a signal the process exits, even if it is blocked in a read. Saving takes less.
pub(super) const LAST_RESORT: Duration = Duration::from_secs(10);

/// The number of the last signal received. It starts as SIGINT.
pub(super) static RECEIVED: AtomicU8 = AtomicU8::new(2);

/// What a command does about signals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnSignal {
    /// It has nothing to save.
    ExitAtOnce,
    /// It saves and reports first, unless a second signal comes.
    Save,
    /// Like `Save`, and it keeps running when its terminal is closed.
    SaveAndOutlastTerminal,
}

/// The exit status of an interrupted command, as a shell would give it.
pub fn status() -> u8 {
    128 + RECEIVED.load(Ordering::Relaxed)
}
