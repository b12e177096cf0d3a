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

/// A table of shifts or of index bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WidthTable {
    /// Where it stands.
    pub place: Place,
    /// The index bits of each square, however the file gives them.
    pub bits: [u32; TABLE_LENGTH],
    /// The line of each.
    pub lines: [u64; TABLE_LENGTH],
    /// Whether the file gives shifts, such as 52 for 12 bits.
    pub is_shifts: bool,
}

/// A list that would be a table, but for a mistake.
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
    /// The table that a factor of the product is from, if one is: here `magics`.
    pub factor: Option<String>,
    /// The constant that gives the amount, if one does.
    pub constant: Option<String>,
}

/// A shift such as `occupancy * magics[square] >> (64 - bits[square])`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableShift {
    /// The table that gives the amount: here `bits`. It may be in another file.
    pub table: String,
    /// What its element is subtracted from, if anything: here 64.
    pub subtracted_from: Option<u64>,
    /// The table that a factor of the product is from, if one is: here `magics`.
    pub factor: Option<String>,
}

/// What a source file has that bears on magics.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// The tables of large numbers: magics, but also masks and hash keys.
    pub large_tables: Vec<Table>,
    /// The tables of shifts or of index bits.
    pub width_tables: Vec<WidthTable>,
    /// The lists that are nearly tables of large numbers.
    pub broken_lists: Vec<BrokenList>,
    /// The lists that are nearly tables of widths.
    pub broken_widths: Vec<BrokenList>,
    /// The tables of large numbers that the program does not get as they are written.
    pub rounded_lists: Vec<BrokenList>,
    /// Its shifts of a product by one amount for every square.
    pub fixed_shifts: BTreeSet<FixedShift>,
    /// Its shifts of a product by an element of a table.
    pub table_shifts: BTreeSet<TableShift>,
    /// The tables that the factors of its shifted products are from.
    pub factors: BTreeSet<String>,
    /// The index bits that a constant may stand for: 12 for `BITS = 12` or `SHIFT = 52`.
    pub constants: BTreeSet<u32>,
    /// Its first list of the squares.
    pub square_names: Option<SquareNames>,
}

impl Place {
    /// Whether its name has one of these parts, which are in lower case.
    pub fn is_named_with(&self, parts: &[&str]) -> bool {
        let name = self.name.as_deref().unwrap_or_default().to_lowercase();
        parts.iter().any(|part| name.contains(part))
    }
}

impl Source {
    /// Whether the code or the name says that this list holds magics.
    pub fn takes_for_magics(&self, list: &Place) -> bool {
        let is_other = list.is_named_with(&["mask", "attack", "offset", "index", "indices"]);
        // Some libraries start every name with `magicmoves`.
        let is_named_so = list.is_named_with(&["magics"])
            || (list.is_named_with(&["magic"]) && !list.is_named_with(&["move", "db", "base"]));
        !is_other && (is_named_so || self.multiplies_by(list))
    }

    /// Whether the code multiplies by an element of this list, and shifts the product.
    fn multiplies_by(&self, list: &Place) -> bool {
        list.name.as_ref().is_some_and(|name| self.factors.contains(name))
    }

    /// Whether the code shifts a product by an element of this list.
    pub(super) fn shifts_by(&self, list: &Place) -> bool {
        self.table_shifts.iter().any(|shift| Some(&shift.table) == list.name.as_ref())
    }

    /// Whether the code or the name says that the index is shifted by this list.
    pub fn takes_for_shifts(&self, list: &Place) -> bool {
        self.shifts_by(list) || list.is_named_with(&["shift"])
    }

    /// Whether the code or the name says that this list holds shifts or index bits.
    pub fn takes_for_widths(&self, list: &Place) -> bool {
        self.takes_for_shifts(list) || list.is_named_with(&["bits", "width", "relevant"])
    }
}
