//! A process's input and output, on which neither a write nor a read can block us.

use std::{
    io::{self, Read},
    process::{ChildStdin, ChildStdout},
    time::Duration,
};

#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

#[cfg(unix)]
pub(super) use polled::Polled as Native;
#[cfg(not(unix))]
pub(super) use threaded::Threaded as Native;

/// The most bytes of one read.
const CHUNK: usize = 16 << 10;

/// What came of waiting for output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Received {
    Bytes,
    Nothing,
    End,
}

pub(super) trait Pipes: Sized {
    fn open(input: ChildStdin, output: ChildStdout) -> io::Result<Self>;
    /// Queues bytes. A process that has gone shows when its output is read.
    fn send(&mut self, bytes: Vec<u8>);
    /// Ends its input. What it has not made room for by now may be lost.
    fn close_input(&mut self);
    /// Adds what output there is to `buffer`, after waiting no longer than `wait` for some.
    fn receive(&mut self, buffer: &mut Vec<u8>, wait: Duration) -> Received;
}

/// Hands on each piece of a stream until either end goes away.
pub(super) fn pump(mut stream: impl Read, mut deliver: impl FnMut(&[u8]) -> bool) {
    let mut chunk = vec![0; CHUNK];
    loop {
        match stream.read(&mut chunk) {
            Ok(count @ 1..) if deliver(&chunk[..count]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    fn echoes_more_than_a_pipe_holds<P: Pipes>() {
        let mut cat =
            Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipes = P::open(cat.stdin.take().unwrap(), cat.stdout.take().unwrap()).unwrap();
        let (sent, mut got) =
            ((0..1 << 20).map(|n| (n % 251) as u8).collect::<Vec<_>>(), Vec::new());
        assert_eq!(pipes.receive(&mut got, Duration::from_millis(1)), Received::Nothing);
        sent.chunks(300_000).for_each(|chunk| pipes.send(chunk.to_vec()));
        while got.len() < sent.len() {
            assert_ne!(pipes.receive(&mut got, Duration::from_secs(60)), Received::End);
        }
        pipes.close_input();
        assert_eq!(pipes.receive(&mut got, Duration::from_secs(60)), Received::End);
        assert!(got == sent && cat.wait().unwrap().success());
    }

    #[test]
    fn both_kinds_carry_every_byte_in_order() {
        echoes_more_than_a_pipe_holds::<polled::Polled>();
        echoes_more_than_a_pipe_holds::<threaded::Threaded>();
    }
}
