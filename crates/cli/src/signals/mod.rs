//! Handles Ctrl-C and other signals.

#[cfg(unix)]
mod ignored;
mod reaction;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use reaction::{OnSignal, status};
#[cfg(unix)]
pub use unix::watch;
#[cfg(windows)]
pub use windows::watch;
