//! Tests whether a slider may move from one square to another, independently of the ray walk.

use raydiff_board::{Slider, Square};

use crate::Grid;

/// The test that a slider's move failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    /// No rook, bishop or queen stands on the from square.
    NoSlider,
    /// The from square and the to square are the same.
    StaysPut,
    /// The squares do not share a line of this piece.
    Shape,
    /// A piece stands on this square between them.
    Path(Square),
    /// A piece of the same colour stands on the to square.
    Destination,
}

/// Checks shape, path and destination, in that order. Checks to the king are ignored.
#[inline]
pub fn validate(grid: &Grid, from: Square, to: Square) -> Result<(), Invalid> {
    let piece = grid[from].ok_or(Invalid::NoSlider)?;
    let slider = piece.role.slider().ok_or(Invalid::NoSlider)?;
    if from == to {
        return Err(Invalid::StaysPut);
    }
    if !has_shape(slider, from, to) {
        return Err(Invalid::Shape);
    }
    if let Some(blocker) = first_between(grid, from, to) {
        return Err(Invalid::Path(blocker));
    }
    if grid[to].is_some_and(|other| other.color == piece.color) {
        return Err(Invalid::Destination);
    }
    Ok(())
}

fn has_shape(slider: Slider, from: Square, to: Square) -> bool {
    let (columns, rows) = from.delta(to);
    let straight = columns == 0 || rows == 0;
    let diagonal = columns.abs() == rows.abs();
    match slider {
        Slider::Rook => straight,
        Slider::Bishop => diagonal,
        Slider::Queen => straight || diagonal,
    }
}

fn first_between(grid: &Grid, from: Square, to: Square) -> Option<Square> {
    let (columns, rows) = from.delta(to);
    (1..from.distance(to) as i8)
        .filter_map(|steps| from.offset(columns.signum() * steps, rows.signum() * steps))
        .find(|&square| grid[square].is_some())
}
