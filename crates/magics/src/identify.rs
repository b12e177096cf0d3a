//! Decides which tables of a file are magics, and whether their scheme is certain enough to call
//! a number bad.

use raydiff_magic::Lines;

use super::{
    fit::{AllOccupancies, Fit, Grounds, fits, stated_widths},
    piece::{named_piece, other_piece},
    scheme::{Origin, Scheme, Widths},
    sibling::scheme_like,
};
use crate::reading::source::{Place, Source, Table, WidthTable};

/// With more near misses than this, a table likely has widths of its own, in another file.
const MAX_NEAR_MISSES: usize = 2;

/// A table of large numbers, and what it is.
pub struct Identified<'a> {
    pub table: &'a Table,
    pub reading: Reading,
}

/// What a table is.
pub enum Reading {
    /// Magics. A square that does not fit this scheme has a bad one.
    Established(Scheme),
    /// Magics, but they may be used in another way.
    Doubtful(Scheme, Doubt),
    /// Nothing that was tried.
    Unknown,
}

/// Why the scheme of a table is not established.
pub enum Doubt {
    /// So many squares collide, and so many of those would not with a few more bits.
    NearMisses { bad: usize, near_misses: usize },
    /// The file has these widths for the same piece, and the magics do not fit them.
    OtherWidths(Place),
    /// Its name is that of this piece, and its numbers are the other's.
    NamedFor(Lines),
}

impl Reading {
    pub fn scheme(&self) -> Option<&Scheme> {
        match self {
            Self::Established(scheme) | Self::Doubtful(scheme, _) => Some(scheme),
            Self::Unknown => None,
        }
    }
}

/// What each large table of a file is. The user's widths are tried where no others fit.
pub fn identify<'a>(
    all: &AllOccupancies,
    source: &'a Source,
    users_widths: &[Widths],
) -> Vec<Identified<'a>> {
    let mut all_fits = Vec::new();
    for table in &source.large_tables {
        let mut found = fits(all, table, &stated_widths(source, table));
        if found.is_empty() && !users_widths.is_empty() {
            found = fits(all, table, users_widths);
        }
        all_fits.push(found);
    }

    let best_fits: Vec<&Fit> = all_fits.iter().filter_map(|fits| fits.first()).collect();
    let mut identified = Vec::new();
    for (table, fits) in source.large_tables.iter().zip(&all_fits) {
        let reading = match fits.iter().find(|fit| !has_widths_of_another(fit, &best_fits)) {
            None => Reading::Unknown,
            Some(fit) => match doubt(table, fit, source, &best_fits) {
                Some(doubt) => Reading::Doubtful(fit.scheme.clone(), doubt),
                None => Reading::Established(fit.scheme.clone()),
            },
        };
        identified.push(Identified { table, reading });
    }
    let flawless = |place: usize| all_fits[place].first().is_some_and(|fit| fit.bad == 0);
    for place in (0..identified.len()).filter(|&place| flawless(place)) {
        judge_by_sibling(all, source, &mut identified, place);
    }
    identified
}

/// Gives the other piece's table the scheme of the one at `sibling`, if it has none for certain.
fn judge_by_sibling(
    all: &AllOccupancies,
    source: &Source,
    tables: &mut [Identified],
    sibling: usize,
) {
    let Reading::Established(known) = &tables[sibling].reading else { return };
    let known = known.clone();
    let sibling_place = &tables[sibling].table.place;
    let lines = other_piece(known.layout.lines);
    let is_found = tables.iter().any(|table| {
        matches!(&table.reading, Reading::Established(scheme) if scheme.layout.lines == lines)
    });
    for Identified { table, reading } in tables {
        let place = &table.place;
        let is_the_other = match (&*reading, named_piece(place.name.as_deref())) {
            (Reading::Established(_) | Reading::Doubtful(_, Doubt::NamedFor(_)), _) => false,
            (Reading::Doubtful(scheme, _), _) => scheme.layout.lines == lines,
            (Reading::Unknown, Some(named)) => {
                named == lines && is_magics(source, place, sibling_place)
            }
            (Reading::Unknown, None) => !is_found && is_magics(source, place, sibling_place),
        };
        if is_the_other && let Some(scheme) = scheme_like(all, source, &known, table) {
            *reading = Reading::Established(scheme);
        }
    }
}

/// Whether the code, the name or a shared name says that a table holds magics.
fn is_magics(source: &Source, place: &Place, sibling: &Place) -> bool {
    let is_other_half = place.name == sibling.name && place.number != sibling.number;
    is_other_half || source.takes_for_magics(place)
}

/// Whether squares collide with a table of widths that another set for the piece fits in full.
fn has_widths_of_another(fit: &Fit, best_fits: &[&Fit]) -> bool {
    let fits_in_full = |other: &&Fit| other.bad == 0 && other.scheme.widths == fit.scheme.widths;
    fit.bad > 0 && fit.grounds == Grounds::Stated && best_fits.iter().any(fits_in_full)
}

fn doubt(table: &Table, fit: &Fit, source: &Source, best_fits: &[&Fit]) -> Option<Doubt> {
    let Scheme { layout, widths } = &fit.scheme;
    if named_piece(table.place.name.as_deref()) == Some(other_piece(layout.lines)) {
        return Some(Doubt::NamedFor(other_piece(layout.lines)));
    }
    let has_widths = |table: &WidthTable| Widths::of_table(table).piece() == Some(layout.lines);
    let lacks_widths =
        !source.table_shifts.is_empty() && !source.width_tables.iter().any(has_widths);
    let most_near_misses = match widths.origin {
        Origin::Flag | Origin::Table(_) | Origin::Shift | Origin::Constant => return None,
        // The table that it shifts by is not among those that were found.
        Origin::MaskSize | Origin::LargestMask if lacks_widths => 0,
        Origin::MaskSize => MAX_NEAR_MISSES,
        Origin::LargestMask if source.constants.contains(&widths.widest()) => MAX_NEAR_MISSES,
        // A search for widths square by square often ends with one or two above the rest.
        Origin::LargestMask => 0,
    };
    if fit.near_misses > most_near_misses {
        return Some(Doubt::NearMisses { bad: fit.bad, near_misses: fit.near_misses });
    }
    unused_widths(source, layout.lines, best_fits).map(Doubt::OtherWidths)
}

/// A table of widths for this piece that no magics fit. One that only counts the squares of each
/// mask has other uses.
fn unused_widths(source: &Source, lines: Lines, best_fits: &[&Fit]) -> Option<Place> {
    for table in &source.width_tables {
        let widths = Widths::of_table(table);
        let is_used = best_fits.iter().any(|fit| fit.scheme.widths.bits == widths.bits);
        let counts_masks = widths.bits == Widths::mask_sizes(lines).bits;
        if widths.piece() == Some(lines) && !is_used && !counts_masks {
            return Some(table.place.clone());
        }
    }
    None
}
