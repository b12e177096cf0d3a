//! This system's way to start a child, and to end it with all that it has started.

#[cfg(unix)]
pub use super::unix_child::{Child, kill_all, was_asked_to_end};
#[cfg(windows)]
pub use super::windows_child::{Child, kill_all, was_asked_to_end};
