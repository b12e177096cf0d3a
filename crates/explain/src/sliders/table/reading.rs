//! What one answer shows about a table entry, in the same form at every level.

use raydiff_board::Bitboard;
use raydiff_cases::sliders::table::entry::Entry;
use raydiff_question::error::Halt;

/// A question about one entry.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The entry.
    pub entry: Entry,
    /// Occupied squares outside its mask.
    pub outside: Bitboard,
    /// Squares that hold a piece of the slider's side. Every other piece is an enemy.
    pub friends: Bitboard,
    /// Tells apart boards that differ in what should not matter, such as the kings' squares.
    pub trial: u64,
}

impl Setup {
    /// A setup in which every blocker is an enemy piece.
    pub fn of(entry: Entry) -> Self {
        Self { entry, outside: Bitboard::EMPTY, friends: Bitboard::EMPTY, trial: 0 }
    }
}

/// Asks the target. It gives `None` if the target fails, or if no board has that setup.
pub type Read<'a> = dyn FnMut(Setup) -> Result<Option<Reading>, Halt> + 'a;

/// What a target gave for a slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Got {
    /// The squares that it listed.
    Squares(Bitboard),
    /// Its total, minus the legal moves of the other pieces.
    Count(i128),
}

/// One answer about one slider.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// What the target gave.
    pub got: Got,
    /// The squares of the slider's own side, of which the answer tells nothing.
    pub hidden: Bitboard,
}

impl Reading {
    /// Whether an entry that holds these attacks would give this answer.
    pub fn fits(self, attacks: Bitboard) -> bool {
        matches!(self.mistake(attacks), Got::Squares(Bitboard::EMPTY) | Got::Count(0))
    }

    /// How it differs from the answer of an entry that holds these attacks.
    pub fn mistake(self, attacks: Bitboard) -> Got {
        let moves = attacks & !self.hidden;
        match self.got {
            Got::Squares(squares) => Got::Squares(squares ^ moves),
            Got::Count(count) => Got::Count(count - i128::from(moves.len())),
        }
    }

    /// The squares that were listed, unless there was only a total.
    pub fn squares(self) -> Option<Bitboard> {
        match self.got {
            Got::Squares(squares) => Some(squares),
            Got::Count(_) => None,
        }
    }
}
