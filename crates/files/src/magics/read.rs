//! Reads a source file, and sorts its lists into tables of large numbers and tables of widths.

use std::array;

use raydiff_core::text::{counted, excerpt};

use super::{
    comments::without_comments,
    hints::{as_bits, as_shift, constant_widths, constants, shifted_products, square_names},
    lists::{Literal, lists},
    source::{BrokenList, Place, Source, TABLE_LENGTH, Table},
    tokens::tokens,
};

/// The most tables of large numbers, and the most of widths, that a file may have.
const MAX_TABLES: usize = 500;
/// A table of widths may have this many that make no sense, and is then wrong on those squares.
const MAX_ODD_WIDTHS: usize = 4;

/// What a file in C, C++, C#, Java, Go, Rust, JavaScript or Python has that bears on magics.
/// It is refused unless it has a table of large numbers.
pub fn read_source(text: &str) -> Result<Source, String> {
    let code = without_comments(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let tokens = tokens(&code);
    let lists = lists(&tokens);
    let constants = constants(&tokens);
    let products = shifted_products(&tokens);
    let mut source = Source {
        fixed_shifts: products.iter().flat_map(|it| it.as_fixed_shifts(&constants)).collect(),
        shifts_by_table: products.iter().any(|product| product.is_by_table()),
        constants: constant_widths(&constants),
        square_names: square_names(&tokens),
        ..Source::default()
    };
    let mut number = 0;
    for list in &lists.found {
        for columns in parts(&list.columns) {
            let place = Place { line: columns[0][0].line, number, name: list.name.map(excerpt) };
            number += 1;
            for column in columns {
                add_column(&mut source, place.clone(), column);
            }
        }
    }
    if source.large_tables.len().max(source.width_tables.len()) > MAX_TABLES {
        return Err(format!("more than the limit of {MAX_TABLES} tables; paste the magics alone"));
    }
    if source.large_tables.is_empty() {
        return Err(why_no_table(&source, &lists.other_literals));
    }
    Ok(source)
}

/// The columns of a list, or those of each half where it is for both pieces.
fn parts<'a>(columns: &'a [Vec<Literal<'a>>]) -> Vec<Vec<&'a [Literal<'a>]>> {
    if columns[0].len() != 2 * TABLE_LENGTH {
        return vec![columns.iter().map(Vec::as_slice).collect()];
    }
    let first_half = columns.iter().map(|column| &column[..TABLE_LENGTH]).collect();
    let second_half = columns.iter().map(|column| &column[TABLE_LENGTH..]).collect();
    vec![first_half, second_half]
}

fn add_column(source: &mut Source, place: Place, column: &[Literal]) {
    if let Some(cause) = mistake(column) {
        if is_mostly_large(column) {
            source.broken_lists.push(BrokenList { place, cause });
        }
        return;
    }
    let numbers = array::from_fn(|square| column[square].value.unwrap_or_default());
    let lines = array::from_fn(|square| column[square].line);
    if is_mostly_large(column) {
        source.large_tables.push(Table { place, numbers, lines });
    } else if let Some(numbers) = widths(numbers) {
        source.width_tables.push(Table { place, numbers, lines });
    }
}

/// Why a column is no table.
fn mistake(column: &[Literal]) -> Option<String> {
    if let Some(Literal { text, line, .. }) = column.iter().find(|number| number.value.is_none()) {
        return Some(format!("\"{}\" on line {line} is not a 64-bit number", excerpt(text)));
    }
    if column.len() != TABLE_LENGTH {
        return Some(wrong_count(column.len()));
    }
    None
}

fn wrong_count(count: usize) -> String {
    let numbers = counted(count as u64, "number");
    format!("it holds {numbers}, and magics come as 64, or 128 for both pieces")
}

fn is_mostly_large(literals: &[Literal]) -> bool {
    2 * literals.iter().filter(|literal| literal.is_large()).count() > literals.len()
}

/// The index bits of each square, if the numbers are such bits or are shifts.
fn widths(numbers: [u64; TABLE_LENGTH]) -> Option<[u64; TABLE_LENGTH]> {
    if numbers.iter().any(|number| !(1..64).contains(number)) {
        return None;
    }
    let nearly_all = |read: fn(u64) -> Option<u32>| {
        numbers.iter().filter(|&&number| read(number).is_none()).count() <= MAX_ODD_WIDTHS
    };
    if nearly_all(as_shift) {
        return Some(numbers.map(|shift| 64 - shift));
    }
    if nearly_all(as_bits) {
        return Some(numbers);
    }
    None
}

fn why_no_table(source: &Source, literals: &[Literal]) -> String {
    if let Some(broken) = source.broken_lists.first() {
        return format!("the list at line {}: {}", broken.place.line, broken.cause);
    }
    let large = literals.iter().filter(|literal| literal.is_large()).count();
    let large = counted(large as u64, "large number");
    format!("no list of 64 magics, or of 128 for both pieces, is among its {large}")
}
