use crate::{Bitboard, Slider, Square};

/// A way to find what a slider attacks.
///
/// # Laws
///
/// The answer holds each ray up to and with its first occupied square, and never the slider's own.
/// It does not depend on the squares off the rays, nor on whether the slider's own is occupied.
pub trait SliderAttacks: Copy {
    /// Along the rank and the file.
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// Along both diagonals.
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// Along the slider's rays.
    #[inline]
    fn attacks(self, slider: Slider, square: Square, occupied: Bitboard) -> Bitboard {
        match slider {
            Slider::Rook => self.rook(square, occupied),
            Slider::Bishop => self.bishop(square, occupied),
            Slider::Queen => self.rook(square, occupied) | self.bishop(square, occupied),
        }
    }
}
