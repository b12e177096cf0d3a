//! The two pieces that have magic numbers.

use raydiff_board::Slider;
use raydiff_magic::Lines;
use raydiff_question::error::Error;

/// The lines that a slider's table of magics covers. A queen has no table.
pub fn lines_of(slider: Slider) -> Result<Lines, Error> {
    match slider {
        Slider::Rook => Ok(Lines::Rook),
        Slider::Bishop => Ok(Lines::Bishop),
        Slider::Queen => Err(Error::Input(
            "a queen has no magics of its own: it uses the rook's and the bishop's".into(),
        )),
    }
}

/// The piece that moves on these lines.
pub fn piece_name(lines: Lines) -> &'static str {
    match lines {
        Lines::Rook => "rook",
        Lines::Bishop => "bishop",
    }
}

/// The lines of the other piece.
pub fn other_piece(lines: Lines) -> Lines {
    match lines {
        Lines::Rook => Lines::Bishop,
        Lines::Bishop => Lines::Rook,
    }
}

/// The piece that a name such as `RookShifts` is for, if it names just one.
pub fn named_piece(name: Option<&str>) -> Option<Lines> {
    let name = name?.to_lowercase();
    match (name.contains("rook"), name.contains("bishop")) {
        (true, false) => Some(Lines::Rook),
        (false, true) => Some(Lines::Bishop),
        _ => None,
    }
}
