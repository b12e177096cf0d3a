//! A child in a job object of its own, so that it and all that it starts can be ended.

use std::{
    io,
    process::{ChildStderr, ChildStdin, Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

/// Ctrl-C does not reach a process that was started with this flag.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// The exit code of a process that Ctrl-Break ended, or the closing of its console.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// A child process, for Windows. Dropping it kills it, and all that it has started.
pub struct Child(Box<dyn ChildWrapper>);

impl Child {
    /// Starts it where Ctrl-C does not reach it. Windows ends its job when raydiff ends, in
    /// whatever way.
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
        command.wrap(KillOnDrop);
        // The job comes last, so that `inner_mut` is the process alone.
        command.wrap(JobObject);
        command.spawn().map(Self)
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Hands over its standard input, if that is a pipe.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.0.stdin().take()
    }

    /// Hands over its standard error, if that is a pipe of its own.
    pub fn take_stderr(&mut self) -> Option<ChildStderr> {
        self.0.stderr().take()
    }

    /// How it ended, if it has. What it started may still run.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().try_wait().ok().flatten()
    }

    /// Ends it and all that it has started.
    pub fn kill(&mut self) {
        // Either fails only where it has ended already.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// For a program that is about to exit. Nothing is left to do: its jobs end with it.
pub fn kill_all() {}

/// Whether a child died of an event that the console sends to all of its processes.
pub fn was_asked_to_end(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}
