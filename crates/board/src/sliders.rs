use crate::{Bitboard, Slider, Square};

/// A method of computing the attacks of sliding pieces.
///
/// # Laws
///
/// The attacks contain each ray up to and including its first occupied square. They never contain
/// the slider's own square. They do not depend on the squares outside the rays, or on whether the
/// slider's own square is occupied.
pub trait SliderAttacks: Copy {
    /// The attacks along the rank and the file.
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The attacks along both diagonals.
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The attacks of a rook, bishop or queen.
    #[inline]
    fn attacks(self, slider: Slider, square: Square, occupied: Bitboard) -> Bitboard {
        match slider {
            Slider::Rook => self.rook(square, occupied),
            Slider::Bishop => self.bishop(square, occupied),
            Slider::Queen => self.rook(square, occupied) | self.bishop(square, occupied),
        }
    }
}
