//! How much time and output one answer may take, and why a line may fail to come.

use std::time::Duration;

/// The most output for one answer.
const MAX_ANSWER_BYTES: usize = 1 << 20;

/// More output for each move that is played first. An engine may print its board after each.
const MAX_BYTES_PER_MOVE: usize = 16 << 10;

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// The process has ended, or has closed its output.
    Closed,
    /// The time limit, which is given, has passed.
    TimedOut(Duration),
    /// A line or an answer is too long.
    Flooded,
    /// The run is ending.
    Stopped,
}

/// What is left of one answer's time and bytes.
pub struct Allowance {
    time_limit: Duration,
    time_left: Duration,
    bytes_left: usize,
}

impl Allowance {
    /// The allowance for an answer that may take so long.
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, time_left: time_limit, bytes_left: MAX_ANSWER_BYTES }
    }

    /// The allowance for an answer that comes after so many moves are played.
    pub fn after_moves(time_limit: Duration, moves: usize) -> Self {
        Self { bytes_left: MAX_ANSWER_BYTES + moves * MAX_BYTES_PER_MOVE, ..Self::new(time_limit) }
    }

    /// The allowance for an answer that may come after so much other output.
    pub fn with_bytes(time_limit: Duration, bytes: usize) -> Self {
        Self { bytes_left: bytes, ..Self::new(time_limit) }
    }

    /// The time that it had at first.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }

    /// The time that is not yet spent.
    pub fn time_left(&self) -> Duration {
        self.time_left
    }

    /// Takes off time that was spent waiting.
    pub fn spend_time(&mut self, time: Duration) {
        self.time_left = self.time_left.saturating_sub(time);
    }

    /// Takes off the bytes of a line, if it has so many.
    pub fn spend_bytes(&mut self, bytes: usize) -> Result<(), Silence> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Silence::Flooded)?;
        Ok(())
    }
}
