//! How an engine is told to keep its search short. Few engines honour all of these.

use std::time::Duration;

/// A longer search takes so many times as long, and at least `LEAST_LONGER_TIME`.
const LONGER: u32 = 4;
const LEAST_LONGER_TIME: Duration = Duration::from_millis(200);
/// A clock holds the time for so many moves.
const MOVES_ON_CLOCK: u32 = 30;
const SHORT: Duration = Duration::from_millis(20);
const LONG: Duration = Duration::from_millis(200);

/// A limit for one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// So many plies.
    Depth(u32),
    /// So much time.
    MoveTime(Duration),
    /// A clock that leaves about so much time for a move.
    Clock(Duration),
    /// No limit. The engine is told to stop after so much time.
    Stopped(Duration),
    /// A depth and a clock at once, for an engine that is slow whatever it is told.
    All(u32),
}

impl Limit {
    /// The limits that are tried, the cheapest first. Depth 3 sees a mate in one for either side.
    pub const QUICK: [Self; 8] = [
        Self::Depth(3),
        Self::MoveTime(SHORT),
        Self::Clock(SHORT),
        Self::Depth(2),
        Self::Stopped(SHORT),
        Self::MoveTime(LONG),
        Self::Clock(LONG),
        // Some engines keep a few hundred milliseconds in reserve.
        Self::MoveTime(Duration::from_millis(500)),
    ];
    /// The limit for an engine that answers none of those in time.
    pub const SLOW: Self = Self::All(3);

    /// The limit for a second look at a wrong answer.
    pub fn longer(self) -> Self {
        let longer = |time: Duration| (time * LONGER).max(LEAST_LONGER_TIME);
        match self {
            Self::Depth(plies) => Self::Depth(plies + 1),
            Self::All(plies) => Self::All(plies + 1),
            Self::MoveTime(time) => Self::MoveTime(longer(time)),
            Self::Clock(time) => Self::Clock(longer(time)),
            Self::Stopped(time) => Self::Stopped(longer(time)),
        }
    }

    /// Its depth, if it has one.
    pub fn depth(self) -> Option<u32> {
        match self {
            Self::Depth(plies) | Self::All(plies) => Some(plies),
            _ => None,
        }
    }

    /// The time on each side's clock, if it has a clock.
    pub fn clock(self) -> Option<Duration> {
        match self {
            Self::Clock(time) => Some(time * MOVES_ON_CLOCK),
            Self::All(_) => Some(LONG * MOVES_ON_CLOCK),
            _ => None,
        }
    }
}
