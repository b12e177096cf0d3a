//! Both pipes served by the thread that asks, which spares two wake-ups for each line.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    process::{ChildStdin, ChildStdout},
    time::Duration,
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{CHUNK, Pipes, Received};

pub struct Polled {
    input: Option<ChildStdin>,
    /// What the pipe had no room for.
    unsent: VecDeque<u8>,
    output: ChildStdout,
    chunk: Vec<u8>,
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Polled {
    fn write_what_fits(&mut self) {
        while let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(self.unsent.as_slices().0) {
                Ok(count @ 1..) => drop(self.unsent.drain(..count)),
                Err(error) if is_passing(&error) => return,
                _ => self.close_input(),
            }
        }
    }

    /// Waits until there is output, or room for more input.
    fn wait(&self, wait: Duration) {
        let (readable, time) =
            (PollFd::new(&self.output, PollFlags::IN), Timespec::try_from(wait).ok());
        // A signal may cut it short, and the caller comes back for the rest of its time.
        let _ = match self.input.as_ref().filter(|_| !self.unsent.is_empty()) {
            Some(input) => poll(&mut [readable, PollFd::new(input, PollFlags::OUT)], time.as_ref()),
            None => poll(&mut [readable], time.as_ref()),
        };
    }
}

impl Pipes for Polled {
    fn open(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        rustix::io::ioctl_fionbio(&output, true)?;
        Ok(Self { input: Some(input), unsent: VecDeque::new(), output, chunk: vec![0; CHUNK] })
    }

    fn send(&mut self, bytes: Vec<u8>) {
        if self.input.is_some() {
            self.unsent.extend(bytes);
            self.write_what_fits();
        }
    }

    fn close_input(&mut self) {
        self.input = None;
        self.unsent.clear();
    }

    fn receive(&mut self, buffer: &mut Vec<u8>, wait: Duration) -> Received {
        self.wait(wait);
        self.write_what_fits();
        match self.output.read(&mut self.chunk) {
            Ok(count @ 1..) => {
                buffer.extend(&self.chunk[..count]);
                Received::Bytes
            }
            Err(error) if is_passing(&error) => Received::Nothing,
            _ => Received::End,
        }
    }
}
