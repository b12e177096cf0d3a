//! A child in a process group or a job object of its own, so that all that it starts can be ended.

use std::{
    io,
    process::{ChildStderr, ChildStdin, Command, ExitStatus},
    sync::{Arc, Mutex},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::lock::locked;

type SharedChild = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// The children that have not been killed.
static ALIVE: Mutex<Vec<SharedChild>> = Mutex::new(Vec::new());

/// A child process. Dropping it kills it, and all that it has started.
pub struct Child(SharedChild);

impl Child {
    /// Starts it where Ctrl-C does not reach it.
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        put_in_own_group(&mut command);
        // Locked before the start, so that `kill_all` misses no process.
        let mut alive = locked(&ALIVE);
        let child = Arc::new(Mutex::new(command.spawn()?));
        alive.push(Arc::clone(&child));
        Ok(Self(child))
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        locked(&self.0).id()
    }

    /// Hands over its standard input, if that is a pipe.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        locked(&self.0).stdin().take()
    }

    /// Hands over its standard error, if that is a pipe of its own.
    pub fn take_stderr(&mut self) -> Option<ChildStderr> {
        locked(&self.0).stderr().take()
    }

    /// How it ended, if it has. What it started may still run.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        locked(&self.0).inner_mut().try_wait().ok().flatten()
    }

    /// Ends it and all that it has started.
    pub fn kill(&mut self) {
        let mut alive = locked(&ALIVE);
        // A group is killed only once, as its id may then be given to another process.
        let Some(index) = alive.iter().position(|child| Arc::ptr_eq(child, &self.0)) else {
            return;
        };
        alive.swap_remove(index);
        let mut child = locked(&self.0);
        // Each call fails only where the child has ended already.
        let _ = child.start_kill();
        drop(alive);
        // The child may have left its group.
        let _ = child.inner_mut().kill();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Ends every target, and lets no other start: for a program that is about to exit.
pub fn kill_all() {
    let alive = locked(&ALIVE);
    for child in alive.iter() {
        // It fails only where the child is gone already.
        let _ = locked(child).start_kill();
    }
    // The lock is never given back, so whoever wants to start a process waits for the exit.
    std::mem::forget(alive);
}

#[cfg(unix)]
fn put_in_own_group(command: &mut CommandWrap) {
    command.wrap(process_wrap::std::ProcessGroup::leader());
}

/// Windows ends the job when raydiff ends, in whatever way.
#[cfg(windows)]
fn put_in_own_group(command: &mut CommandWrap) {
    use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
    command.wrap(KillOnDrop);
    // The job comes last, so that `inner_mut` is the process alone.
    command.wrap(JobObject);
}
