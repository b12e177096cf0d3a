//! A clock that the imitation engines of raydiff's own tests can drive.
//!
//! Connecting is mostly waiting: only silence shows that an engine does not know a command. An
//! imitation knows when it has nothing more to print, and says so. Any wait for it is then over at
//! once, as if its time had passed, however busy the machine is.

use std::{
    env,
    io::{self, Write},
    sync::LazyLock,
};

/// Turns the clock on, in raydiff and in the imitations.
pub const VARIABLE: &str = "RAYDIFF_TEST_CLOCK";
/// The bytes that an imitation prints among its output.
const LINE_DONE: u8 = 0x06;
const ALL_DONE: u8 = 0x04;

static IS_ON: LazyLock<bool> = LazyLock::new(|| env::var_os(VARIABLE).is_some());

/// For an imitation: says that it has printed all that one more line of input causes.
pub fn say_line_is_done() -> io::Result<()> {
    say(LINE_DONE)
}

/// For an imitation: says that it will never read or print again.
pub fn say_all_is_done() -> io::Result<()> {
    say(ALL_DONE)
}

fn say(mark: u8) -> io::Result<()> {
    if *IS_ON {
        io::stdout().write_all(&[mark])?;
    }
    io::stdout().flush()
}

/// What one process has said of its progress.
#[derive(Default)]
pub(super) struct DrivenClock {
    lines_sent: usize,
    lines_done: usize,
    is_all_done: bool,
    is_input_closed: bool,
}

impl DrivenClock {
    pub(super) fn note_line_sent(&mut self) {
        self.lines_sent += 1;
    }

    pub(super) fn note_input_closed(&mut self) {
        self.is_input_closed = true;
    }

    /// Takes the clock's bytes out of the output from `start` on.
    pub(super) fn take_marks(&mut self, output: &mut Vec<u8>, start: usize) {
        if !*IS_ON {
            return;
        }
        for byte in output.split_off(start) {
            match byte {
                LINE_DONE => self.lines_done += 1,
                ALL_DONE => self.is_all_done = true,
                _ => output.push(byte),
            }
        }
    }

    /// Whether the process will print nothing until it is sent another line.
    pub(super) fn is_idle(&self) -> bool {
        let has_done_each_line = self.lines_done > 0 && self.lines_done == self.lines_sent;
        self.is_all_done || has_done_each_line && !self.is_input_closed
    }
}
