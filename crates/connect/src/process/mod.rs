//! Child processes that cannot block raydiff, flood it with output or outlive it. Nothing here
//! knows a protocol.

pub mod child;
pub mod clock;
pub mod conversation;
mod exit_status;
pub mod limits;
mod lock;
mod pipes;
#[cfg(unix)]
mod polled_pipes;
pub mod running;
mod shutdown;
mod stderr;
pub mod tail;
#[cfg(any(windows, test))]
mod threaded_pipes;
