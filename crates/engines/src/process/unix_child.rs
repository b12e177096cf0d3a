//! A child in a process group of its own, so that it and all that it starts can be ended.

use std::{
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{self, ChildStderr, ChildStdin, Command, ExitStatus},
    sync::Mutex,
};

use rustix::process::{Pid, Signal, kill_process_group};

use super::lock::locked;

/// The process groups that are alive. A group has the id of the child that leads it.
static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// A child process, for Unix. Dropping it kills it, and all that it has started.
pub struct Child(process::Child);

impl Child {
    /// Starts it in a group of its own, where Ctrl-C does not reach it.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.process_group(0);
        // Locked before the start, so that `kill_all` misses no process.
        let mut groups = locked(&GROUPS);
        let child = command.spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(Self(child))
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Hands over its standard input, if that is a pipe.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.0.stdin.take()
    }

    /// Hands over its standard error, if that is a pipe of its own.
    pub fn take_stderr(&mut self) -> Option<ChildStderr> {
        self.0.stderr.take()
    }

    /// How it ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    /// Ends it and all that it has started.
    pub fn kill(&mut self) {
        let own_group = Pid::from_child(&self.0);
        let mut groups = locked(&GROUPS);
        if let Some(index) = groups.iter().position(|&group| group == own_group) {
            kill_group(groups.swap_remove(index));
        }
        drop(groups);
        // Either fails only where it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Ends every target, and lets no other start: for a program that is about to exit.
pub fn kill_all() {
    let groups = locked(&GROUPS);
    for &group in groups.iter() {
        kill_group(group);
    }
    // The lock is never given back, so whoever wants to start a process waits for the exit.
    std::mem::forget(groups);
}

fn kill_group(group: Pid) {
    // It fails only where the group is gone already.
    let _ = kill_process_group(group, Signal::KILL);
}

/// Whether a child died of a signal that only another process sends. A shell or a virtual machine
/// passes that on as an exit status of 128 and the signal's number.
pub fn was_asked_to_end(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    let requests = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM];
    requests.iter().any(|request| signal == Some(request.as_raw()))
}
