//! Coarse marks of a case, for failures that come with no wrong move to look at.

/// A mark that has a name. The rules that fail most often come first.
///
/// The numbers are places of bits in [`Features`], and part of stored signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A pawn stands ready to take en passant, or did before a move.
    EnPassant = 0,
    /// A pawn stands on its seventh rank, or a move promoted.
    Promotion = 1,
    /// A castling right is held.
    Castling = 2,
    /// The side to move is in check.
    Check = 3,
    /// Any of the marks that need no name.
    Other = 4,
}

const NAMED: [Feature; 4] =
    [Feature::EnPassant, Feature::Promotion, Feature::Castling, Feature::Check];

/// The marks that one case has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u64);

impl Features {
    /// The named features that a case has, and up to 60 more marks of its question's own choice.
    pub fn new(named: &[Feature], others: impl IntoIterator<Item = bool>) -> Self {
        let mut bits = 0;
        for &feature in named {
            bits |= 1 << feature as u32;
        }
        for (place, is_set) in others.into_iter().enumerate() {
            bits |= u64::from(is_set) << (Feature::Other as usize + place);
        }
        Self(bits)
    }

    fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    /// The first named feature that it has, or else [`Feature::Other`].
    pub fn foremost(self) -> Feature {
        NAMED.into_iter().find(|&feature| self.has(feature)).unwrap_or(Feature::Other)
    }

    /// How many of the named features it has.
    pub fn named_count(self) -> usize {
        NAMED.into_iter().filter(|&feature| self.has(feature)).count()
    }

    /// The marks that both have.
    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether it has every mark that `other` has.
    pub fn includes(self, other: Self) -> bool {
        self.shared_with(other) == other
    }
}
