//! A process's input and output, on which neither a write nor a read can block us.

use std::{
    io::{self, ErrorKind, PipeReader, Read},
    iter,
    process::ChildStdin,
    time::Duration,
};

/// The most bytes of one read.
pub const CHUNK_BYTES: usize = 16 << 10;

/// What came of waiting for output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// Some output.
    Bytes,
    /// None so far.
    Nothing,
    /// There will be no more.
    End,
}

/// The two pipes of one process.
pub trait Pipes: Sized {
    /// Takes them over.
    fn open(input: ChildStdin, output: PipeReader) -> io::Result<Self>;

    /// Queues bytes. A process that has gone shows when its output is read.
    fn send(&mut self, bytes: Vec<u8>);

    /// How many of the bytes that were sent the process has not read, where that can be told.
    fn unread_input(&self) -> Option<u64>;

    /// Ends its input. What it has not made room for by now may be lost.
    fn close_input(&mut self);

    /// Adds what output there is to `buffer`, after waiting no longer than `wait` for some.
    fn receive(&mut self, buffer: &mut Vec<u8>, wait: Duration) -> Received;
}

/// The pieces of a stream as they come, until it ends or breaks. It blocks, so it needs a thread.
pub fn chunks_of(mut stream: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut chunk = vec![0; CHUNK_BYTES];
    iter::from_fn(move || {
        loop {
            match stream.read(&mut chunk) {
                Ok(length @ 1..) => return Some(chunk[..length].to_vec()),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return None,
            }
        }
    })
}

/// The test that each kind of pipes must pass.
#[cfg(all(test, unix))]
pub fn assert_echoes_more_than_a_pipe_holds<P: Pipes>() {
    use std::process::{Command, Stdio};

    let long_wait = Duration::from_secs(60);
    let (output, written) = io::pipe().unwrap();
    let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(written).spawn().unwrap();
    let mut pipes = P::open(cat.stdin.take().unwrap(), output).unwrap();
    let sent: Vec<u8> = (0..1 << 20).map(|n| (n % 251) as u8).collect();
    let mut received = Vec::new();
    assert_eq!(pipes.receive(&mut received, Duration::from_millis(1)), Received::Nothing);

    for chunk in sent.chunks(300_000) {
        pipes.send(chunk.to_vec());
    }
    while received.len() < sent.len() {
        assert_ne!(pipes.receive(&mut received, long_wait), Received::End);
    }
    pipes.close_input();
    assert_eq!(pipes.receive(&mut received, long_wait), Received::End);
    assert!(received == sent);
    assert!(cat.wait().unwrap().success());
}
