//! A thread for each pipe, where pipes cannot be polled.

use std::{
    io::{self, Write},
    process::{ChildStdin, ChildStdout},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use super::{Pipes, Received, pump};

pub struct Threaded {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes for Threaded {
    fn open(mut stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        let (deliver, output) = mpsc::sync_channel(64);
        thread::spawn(move || pump(stdout, |bytes| deliver.send(bytes.to_vec()).is_ok()));
        Ok(Self { input: Some(input), output })
    }

    fn send(&mut self, bytes: Vec<u8>) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes);
        }
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn receive(&mut self, buffer: &mut Vec<u8>, wait: Duration) -> Received {
        match self.output.recv_timeout(wait) {
            Ok(bytes) => {
                buffer.extend(bytes);
                Received::Bytes
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::End,
        }
    }
}
