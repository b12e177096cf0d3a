//! What a run wants of its targets, beyond the moves of standard chess.

/// How strongly a run wants a feature that only some targets offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// The feature is not looked for.
    NotWanted,
    /// The feature is used if the target offers it.
    WhereOffered,
    /// The user has asked for the feature, so it is looked for with more effort.
    Required,
}

/// What is looked for when a target is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// Whether any level that needs an engine's perft is wanted.
    pub perft: bool,
    /// The `play` level. Unless required, it is used only for an engine in which no perft is found.
    pub play: Wish,
    /// The `state` level. If it is required, an engine's display command gets more time to answer.
    pub state: Wish,
    /// Chess960. If it is required, it is also tried on an engine that does not advertise it.
    pub chess960: Wish,
}

impl Wanted {
    /// Only a perft of standard chess.
    pub const PERFT: Self = Self {
        perft: true,
        play: Wish::NotWanted,
        state: Wish::NotWanted,
        chess960: Wish::NotWanted,
    };
}
