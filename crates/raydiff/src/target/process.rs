//! A child process that cannot block us, flood us or outlive us.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{
    Halt, Trouble,
    pipes::{Native, Pipes, Received, pump},
};
use crate::{
    answer::{Failure, Kind},
    stop::Stop,
    text::{excerpt, join, printable_lines},
};

/// The longest line that is read.
const MAX_LINE: usize = 64 << 10;
/// The most output for one answer.
const MAX_ANSWER: usize = 1 << 20;
/// How much of the conversation is kept.
const CONVERSATION: usize = 256 << 10;
/// How much of standard error is kept.
const STDERR: usize = 2 << 10;
/// Waits are counted in steps of this, so that a suspended machine is no hang.
const TICK: Duration = Duration::from_millis(25);

/// The process groups that are alive.
static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(id as i32) {
        // It fails only where the group is gone already.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

/// Ends every target, and lets no other start: for a program that is about to exit.
pub fn kill_all() {
    let groups = locked(&GROUPS);
    groups.iter().copied().for_each(kill_group);
    std::mem::forget(groups);
}

/// The last bytes of a stream.
#[derive(Default)]
pub(super) struct Tail(VecDeque<u8>);

impl Tail {
    fn add(&mut self, bytes: &[u8], most: usize) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(most));
    }

    pub fn text(&self) -> String {
        let (front, back) = self.0.as_slices();
        String::from_utf8_lossy(&[front, back].concat()).into_owned()
    }
}

/// How to start a target.
#[derive(Clone)]
pub(super) struct Launch {
    pub words: Vec<String>,
    pub timeout: Duration,
    pub log: Option<Arc<Mutex<File>>>,
    pub stop: Stop,
}

/// What is left of one answer's time and bytes.
pub(super) struct Allowance {
    pub time: Duration,
    whole: Duration,
    bytes: usize,
}

impl Allowance {
    pub fn new(time: Duration) -> Self {
        Self { time, whole: time, bytes: MAX_ANSWER }
    }
}

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Closed,
    TimedOut(Duration),
    Flooded,
    Stopped,
}

pub(super) struct Process {
    child: Child,
    pipes: Native,
    /// Output that has come and is not yet read, from `read` on.
    buffer: Vec<u8>,
    read: usize,
    stderr: Arc<Mutex<Tail>>,
    stderr_reader: thread::JoinHandle<()>,
    pub conversation: Tail,
    log: Option<Arc<Mutex<File>>>,
    stop: Stop,
}

impl Process {
    pub fn start(launch: &Launch, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&launch.words[0]);
        command.args(&launch.words[1..]).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, Ctrl-C does not reach it, and one signal ends all that it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut groups = locked(&GROUPS);
        let mut child = command.spawn()?;
        groups.push(child.id());
        drop(groups);

        let piped = "it was started with pipes";
        let errors = child.stderr.take().expect(piped);
        let pipes =
            Native::open(child.stdin.take().expect(piped), child.stdout.take().expect(piped))
                .inspect_err(|_| kill(&mut child))?;
        let stderr = Arc::<Mutex<Tail>>::default();
        let tail = Arc::clone(&stderr);
        let stderr_reader = thread::spawn(move || {
            pump(errors, |bytes| {
                locked(&tail).add(bytes, STDERR);
                true
            });
        });
        let (buffer, conversation, log, stop) =
            (Vec::new(), Tail::default(), launch.log.clone(), launch.stop.clone());
        let mut process =
            Self { child, pipes, buffer, read: 0, stderr, stderr_reader, conversation, log, stop };
        process.record("$ ", &join(launch.words.iter().chain(arguments), " "));
        Ok(process)
    }

    fn record(&mut self, mark: &str, line: &str) {
        for part in [mark, line, "\n"] {
            self.conversation.add(part.as_bytes(), CONVERSATION);
        }
        if let Some(log) = &self.log {
            let entry = format!("[{}] {mark}{}\n", self.child.id(), printable_lines(line));
            // A log that cannot be written must not end the campaign.
            let _ = locked(log).write_all(entry.as_bytes());
        }
    }

    /// Queues whole lines. A target that has gone shows when its answer is read.
    pub fn send(&mut self, lines: String) {
        lines.lines().for_each(|line| self.record("> ", line));
        self.pipes.send(lines.into_bytes());
    }

    pub fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// The next whole line, without its ending.
    pub fn line(&mut self, allowance: &mut Allowance) -> Result<String, Silence> {
        loop {
            let unread = &self.buffer[self.read..];
            if let Some(length) = unread.iter().position(|&byte| byte == b'\n') {
                allowance.bytes =
                    allowance.bytes.checked_sub(length + 1).ok_or(Silence::Flooded)?;
                let line = String::from_utf8_lossy(&unread[..length])
                    .trim_end()
                    .trim_start_matches('\u{feff}')
                    .to_owned();
                self.read += length + 1;
                self.record("< ", &line);
                return Ok(line);
            }
            if unread.len() > MAX_LINE {
                return Err(Silence::Flooded);
            }
            if self.stop.is_raised() {
                return Err(Silence::Stopped);
            }
            let started = Instant::now();
            self.buffer.drain(..std::mem::take(&mut self.read));
            let received = self.pipes.receive(&mut self.buffer, TICK.min(allowance.time));
            allowance.time = allowance.time.saturating_sub(started.elapsed().min(2 * TICK));
            match received {
                Received::End => return Err(Silence::Closed),
                Received::Nothing if allowance.time.is_zero() => {
                    // What it started may hold its output open after it has died.
                    let died = matches!(self.child.try_wait(), Ok(Some(_)));
                    return Err(if died {
                        Silence::Closed
                    } else {
                        Silence::TimedOut(allowance.whole)
                    });
                }
                Received::Bytes | Received::Nothing => {}
            }
        }
    }

    /// The output after the last line break.
    pub fn unfinished_line(&self) -> String {
        String::from_utf8_lossy(&self.buffer[self.read..]).into_owned()
    }

    /// Its exit status, if it exits within a moment.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        wait_for(|| self.child.try_wait().ok().flatten())
    }

    /// What a silence means. The process must be dropped after it.
    pub fn trouble(&mut self, silence: Silence) -> Trouble {
        match silence {
            Silence::Stopped => Trouble::Halt(Halt::Stopped),
            Silence::Flooded => self.failure(Kind::Garbled, "flooded its output".into()),
            Silence::TimedOut(time) => self
                .failure(Kind::Timeout, format!("gave no answer in {:.1} s", time.as_secs_f64())),
            Silence::Closed => {
                let ended = self
                    .exit_status()
                    .map_or("closed its output".into(), |status| format!("ended with {status}"));
                self.failure(Kind::Crash, ended)
            }
        }
    }

    /// The failure of printing this line where an answer was due.
    pub fn garbled(&mut self, line: &str) -> Trouble {
        self.failure(Kind::Garbled, format!("printed \"{}\" in place of an answer", excerpt(line)))
    }

    /// Ends the process, and makes a failure with its last words.
    pub fn failure(&mut self, kind: Kind, what: String) -> Trouble {
        kill(&mut self.child);
        wait_for(|| self.stderr_reader.is_finished().then_some(()));
        let stderr = locked(&self.stderr).text();
        stderr.lines().for_each(|line| self.record("! ", line));
        self.record("! ", &what);
        Trouble::Failed(Failure { kind, what, stderr })
    }
}

/// Ends a process and all that it has started.
fn kill(child: &mut Child) {
    let mut groups = locked(&GROUPS);
    if let Some(place) = groups.iter().position(|&id| id == child.id()) {
        kill_group(groups.swap_remove(place));
    }
    drop(groups);
    // Either fails only where it has ended already.
    let _ = child.kill();
    let _ = child.wait();
}

/// Polls for about half a second, often at first.
fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    (1..=100).find_map(|round| {
        poll().or_else(|| {
            thread::sleep(Duration::from_micros(100 * round));
            None
        })
    })
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&mut self.child);
    }
}
