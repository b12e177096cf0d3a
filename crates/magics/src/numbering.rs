//! Which corner a user calls square 0.

use std::str::FromStr;

use raydiff_board::Square;

/// A user's square numbering, known by the corner that is square 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Numbering {
    /// That corner's index where a1 is 0.
    corner: u8,
}

impl FromStr for Numbering {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<Square>() {
            Ok(corner) if matches!(corner.index(), 0 | 7 | 56 | 63) => {
                Ok(Self::from_corner(corner))
            }
            _ => Err("square 0 is a corner: a1, h1, a8 or h8"),
        }
    }
}

impl Numbering {
    /// The numbering in which this corner is square 0.
    pub(super) fn from_corner(corner: Square) -> Self {
        Self { corner: corner.index() as u8 }
    }

    /// The square that the user means by this one's index.
    ///
    /// Mirroring the board mirrors the rays, so another numbering changes only the names.
    pub(super) fn renamed(self, square: Square) -> Square {
        Square::new(square.index() as u8 ^ self.corner)
    }
}
