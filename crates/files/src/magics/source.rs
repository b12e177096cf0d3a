//! What a source file is read into.

use std::collections::BTreeSet;

use raydiff_board::Square;

/// A table has one number for each square.
pub const TABLE_LENGTH: usize = 64;

/// Where a list of numbers stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line of its first number, from 1.
    pub line: u64,
    /// Tells it from other lists on that line: how many come before it in the file.
    pub number: usize,
    /// What it is declared as.
    pub name: Option<String>,
}

/// A number for each square: an array, half of one, or one field of an array of records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Where it stands. The fields of one array of records share their place.
    pub place: Place,
    /// The numbers, in the file's order.
    pub numbers: [u64; TABLE_LENGTH],
    /// The line of each.
    pub lines: [u64; TABLE_LENGTH],
}

/// A list that would be a table of large numbers, but for a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenList {
    /// Where it stands.
    pub place: Place,
    /// What is wrong with it.
    pub cause: String,
}

/// A list of the names of all 64 squares, which tells how the file numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SquareNames {
    /// The corner that comes first.
    pub first: Square,
    /// The line of that name.
    pub line: u64,
}

/// A shift such as `occupancy * magics[square] >> 52`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FixedShift {
    /// The index bits that it leaves: here 12.
    pub bits: u32,
    /// The table that the product's last factor is from, if it is from one: here `magics`.
    pub factor: Option<String>,
}

/// What a source file has that bears on magics.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// The tables of large numbers: magics, but also masks and hash keys.
    pub large_tables: Vec<Table>,
    /// The tables of shifts or of index bits. Both are given as bits.
    pub width_tables: Vec<Table>,
    /// The lists that are nearly tables.
    pub broken_lists: Vec<BrokenList>,
    /// Its shifts of a product by one amount for every square.
    pub fixed_shifts: BTreeSet<FixedShift>,
    /// Whether it shifts a product by an element of a table, which may be in another file.
    pub shifts_by_table: bool,
    /// The index bits that a constant may stand for: 12 for `BITS = 12` or `SHIFT = 52`.
    pub constants: BTreeSet<u32>,
    /// Its first list of the squares.
    pub square_names: Option<SquareNames>,
}
