//! The parts of the `state` level that a target may offer, any subset of them.

use std::{fmt, ops::BitOr, str::FromStr};

use crate::text::join;

/// One thing that a board can be asked, or can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Offer {
    /// Its legal moves. That is a level of its own, and here it is asked after undo or a long game.
    Legal,
    /// Its FEN.
    Fen,
    /// Its hash.
    Key,
    /// It takes moves back.
    Undo,
    /// The moves of its captures-only generator.
    Captures,
    /// Its test of a single move.
    Accepts,
    /// Whether the side to move is in check.
    Check,
    /// Whether it is mated.
    Mate,
    /// Whether it is stalemated.
    Stalemate,
    /// Whether the position occurs for the third time, or more.
    Repetition,
    /// Whether the halfmove clock has reached 100.
    Fifty,
    /// At `play`: it can be given a position, and not only a game from the start.
    Setboard,
    /// At `play`: that position can have castling rights and an en passant square.
    Rights,
    /// At `play`: it plays the moves that follow a FEN.
    Moves,
    /// At `play`: it does not play an illegal move that it is sent.
    Refuses,
    /// At `play`: it does not make up a move when it is mated or stalemated.
    GameOver,
}

impl Offer {
    /// In the order of the manual.
    pub const ALL: [Self; 11] = [
        Self::Legal,
        Self::Fen,
        Self::Key,
        Self::Undo,
        Self::Captures,
        Self::Accepts,
        Self::Check,
        Self::Mate,
        Self::Stalemate,
        Self::Repetition,
        Self::Fifty,
    ];

    /// What an engine can do at the `play` level. It is found out, and no adapter offers it.
    pub const PLAY: [Self; 5] =
        [Self::Setboard, Self::Rights, Self::Moves, Self::Refuses, Self::GameOver];

    /// Its word in the line protocol and in stored files.
    pub fn word(self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::Fen => "fen",
            Self::Key => "key",
            Self::Undo => "undo",
            Self::Captures => "captures",
            Self::Accepts => "accepts",
            Self::Check => "check",
            Self::Mate => "mate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::Fifty => "fifty",
            Self::Setboard => "setboard",
            Self::Rights => "rights",
            Self::Moves => "moves",
            Self::Refuses => "refuses",
            Self::GameOver => "game-over",
        }
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl FromStr for Offer {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().chain(Self::PLAY).find(|offer| offer.word() == word);
        named.ok_or("that is no word of the state level")
    }
}

/// A set of offers. It prints as their words.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offers(u16);

impl Offers {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every offer.
    pub const ALL: Self = Self::of(&Offer::ALL);
    /// All that an engine can do at the `play` level.
    pub const PLAY: Self = Self::of(&Offer::PLAY);
    /// The words of an answer to `status`.
    pub const STATUS: Self =
        Self::of(&[Offer::Check, Offer::Mate, Offer::Stalemate, Offer::Repetition, Offer::Fifty]);

    /// The set of these.
    pub const fn of(offers: &[Offer]) -> Self {
        let mut bits = 0;
        let mut place = 0;
        while place < offers.len() {
            bits |= 1 << offers[place] as u16;
            place += 1;
        }
        Self(bits)
    }

    /// Whether it holds this one.
    pub fn has(self, offer: Offer) -> bool {
        self.includes(offer.into())
    }

    /// Whether it holds all of these.
    pub fn includes(self, others: Self) -> bool {
        others.without(self).is_empty()
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Those of its offers that are among these.
    pub fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    /// Those of its offers that are not among these.
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Each of its offers.
    pub fn iter(self) -> impl Iterator<Item = Offer> {
        Offer::ALL.into_iter().chain(Offer::PLAY).filter(move |&offer| self.has(offer))
    }

    /// Whether a target with these offers has a part in the `state` level. Neither `legal` nor
    /// `undo` gives it one alone.
    pub fn reach_state(self) -> bool {
        let legal_and_undo = Self::of(&[Offer::Legal, Offer::Undo]);
        let of_state = self.among(Self::ALL);
        of_state == legal_and_undo || !of_state.without(legal_and_undo).is_empty()
    }
}

impl From<Offer> for Offers {
    fn from(offer: Offer) -> Self {
        Self::of(&[offer])
    }
}

impl FromIterator<Offer> for Offers {
    fn from_iter<I: IntoIterator<Item = Offer>>(offers: I) -> Self {
        offers.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl BitOr<Offer> for Offers {
    type Output = Self;

    fn bitor(self, offer: Offer) -> Self {
        Self(self.0 | Self::from(offer).0)
    }
}

impl fmt::Display for Offers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.iter(), " "))
    }
}

impl fmt::Debug for Offers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_state_level_takes_a_question_of_its_own_or_legal_with_undo() {
        let reach = |words: &str| {
            let offers: Offers = words.split_whitespace().map(|it| it.parse().unwrap()).collect();
            assert_eq!(offers.to_string(), words);
            offers.reach_state()
        };
        assert_eq!(["", "legal", "undo"].map(reach), [false; 3]);
        assert_eq!(["legal undo", "fen", "legal fifty"].map(reach), [true; 3]);
    }
}
