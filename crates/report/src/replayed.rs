//! What `replay` says of each case.

use raydiff_cases::stream::GivenCase;

/// Whether one target got one of the user's cases right.
#[derive(Clone, Debug)]
pub struct GivenReply {
    /// The case.
    pub given: GivenCase,
    /// The target's place in the run's list.
    pub target: usize,
    /// Whether it was right.
    pub is_right: bool,
    /// Whether it was wrong only as the baseline is.
    pub is_inherited: bool,
}

/// What became of a case on the target where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayResult {
    /// It is right now.
    Fixed,
    /// It is wrong only as the baseline is.
    Inherited,
    /// It is wrong.
    StillWrong,
    /// It is right this time, but its finding stands: that may be luck, or only part of a fix.
    RightButNotFixed,
}

impl ReplayResult {
    /// In a word or two, as the text and the JSON have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Inherited => "inherited",
            Self::StillWrong => "still wrong",
            Self::RightButNotFixed => "right this time",
        }
    }
}

/// One case that was replayed on the target where it was found.
#[derive(Clone, Debug)]
pub struct ReplayedCase {
    /// Its case file.
    pub file: String,
    /// As on the command line.
    pub target: String,
    /// What became of it.
    pub result: ReplayResult,
}
