//! The reasons not to pass a file in which no magic was seen to collide.

use raydiff_board::Square;
use raydiff_magic::Lines;

use super::{
    identify::{Identified, Reading},
    piece::piece_name,
    scheme::Order,
    wording::{doubt_text, place_text},
};
use crate::reading::source::{BrokenList, Place, Source, TABLE_LENGTH, Table};

/// A table that has a piece's mask on so many squares is a table of masks.
const MIN_EQUAL_MASKS: usize = 56;

/// A sentence for each table that was not judged, or that the program does not get as written.
pub fn doubts(source: &Source, tables: &[Identified]) -> Vec<String> {
    let mut doubts = Vec::new();
    let mut pieces = Vec::new();
    for Identified { table, reading } in tables {
        pieces.extend(reading.scheme().map(|scheme| scheme.layout.lines));
        match reading {
            Reading::Doubtful(_, doubt) => doubts.push(doubt_text(&table.place, doubt)),
            Reading::Unknown => doubts.extend(wrong_mask(table)),
            Reading::Established(_) => {}
        }
    }
    let matters =
        |list: &&BrokenList| has_magics(tables, &list.place) || list.place.is_named_with(&["mask"]);
    doubts.extend(source.rounded_lists.iter().filter(matters).map(broken_text));

    // Where some piece's magics were not found, they may be in another file, or here after all.
    let has_both = pieces.contains(&Lines::Rook) && pieces.contains(&Lines::Bishop);
    let is_suspect =
        |place: &Place| source.takes_for_magics(place) || (!has_both && may_be_magics(place));
    if let Some(table) = unknown_tables(tables).find(|table| is_suspect(&table.place)) {
        doubts.push(format!("{}: too few squares fit any one scheme", place_text(&table.place)));
    }
    doubts.extend(source.broken_lists.iter().find(|list| is_suspect(&list.place)).map(broken_text));
    doubts
}

fn broken_text(list: &BrokenList) -> String {
    format!("{}: {}", place_text(&list.place), list.cause)
}

fn has_magics(tables: &[Identified], place: &Place) -> bool {
    tables.iter().any(|other| other.table.place == *place && other.reading.scheme().is_some())
}

/// The tables that fit no scheme. The other fields of records that hold magics are left out.
pub fn unknown_tables<'a>(tables: &'a [Identified]) -> impl Iterator<Item = &'a Table> {
    tables
        .iter()
        .map(|identified| identified.table)
        .filter(|table| !has_magics(tables, &table.place))
}

/// Whether a list's name leaves it likely to hold magics. A name only ever withholds a pass.
fn may_be_magics(place: &Place) -> bool {
    if place.is_named_with(&["magic", "mult"]) {
        return !place.is_named_with(&["mask"]);
    }
    !place.is_named_with(&[
        "mask", "attack", "move", "ray", "line", "between", "key", "hash", "zobrist", "rand",
    ])
}

/// The first mistake in a table of masks. The magics are checked with the correct masks.
fn wrong_mask(table: &Table) -> Option<String> {
    for lines in [Lines::Rook, Lines::Bishop] {
        for order in Order::ALL {
            // Black magics keep the complement.
            for flip in [0, u64::MAX] {
                let mask = |square: Square| lines.mask(square).0 ^ flip;
                let is_wrong = |&place: &usize| table.numbers[place] != mask(order.square(place));
                let wrong: Vec<usize> = (0..TABLE_LENGTH).filter(is_wrong).collect();
                if TABLE_LENGTH - wrong.len() < MIN_EQUAL_MASKS {
                    continue;
                }
                let &place = wrong.first()?;
                return Some(format!(
                    "{}: the {} mask of square {place}, on line {}, is not {:#018x}",
                    place_text(&table.place),
                    piece_name(lines),
                    table.lines[place],
                    mask(order.square(place))
                ));
            }
        }
    }
    None
}
