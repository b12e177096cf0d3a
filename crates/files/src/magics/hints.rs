//! What the code around the tables says about index widths and the order of the squares.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use raydiff_board::Square;

use super::{
    names::Declaration,
    source::{SquareNames, TABLE_LENGTH},
    tokens::{Kind, Token},
};

/// The index widths that a slider's table can sensibly have.
const INDEX_BITS: RangeInclusive<u64> = 4..=20;
/// How many tokens before a shift are searched for a multiplication.
const PRODUCT_TOKENS: usize = 24;
/// The most `>` and `(` that may stand before the amount of a shift.
const MAX_BEFORE_AMOUNT: usize = 6;
/// The corners, as square numbers where a1 is 0.
const CORNERS: [usize; 4] = [0, 7, 56, 63];

/// The index width that a number stands for, if it is one.
pub fn as_bits(number: u64) -> Option<u32> {
    if INDEX_BITS.contains(&number) { Some(number as u32) } else { None }
}

/// The index width that a number leaves as the shift of 64 bits, if that is a sensible one.
pub fn as_shift(number: u64) -> Option<u32> {
    as_bits(64_u64.checked_sub(number)?)
}

/// The file's named numbers, as in `const BITS: u32 = 12` or `#define BITS 12`.
/// Where a name has several values, as in two classes, all are kept.
pub type Constants<'a> = BTreeMap<&'a str, BTreeSet<u64>>;

/// The constants that could be a width or a shift.
pub fn constants<'a>(tokens: &[Token<'a>]) -> Constants<'a> {
    let mut constants = Constants::new();
    let mut declaration = Declaration::default();
    for (place, pair) in tokens.windows(2).enumerate() {
        declaration.pass(tokens, place);
        let Kind::Number(Some(number @ 1..64)) = pair[1].kind else { continue };
        let name = match pair[0].kind {
            Kind::Mark('=') => declaration.name(),
            Kind::Name => Some(pair[0].text),
            Kind::Mark(_) | Kind::Number(_) => None,
        };
        if let Some(name) = name {
            constants.entry(name).or_default().insert(number);
        }
    }
    constants
}

/// The widths that constants may stand for: 12 for `= 12` and for `= 52`.
pub fn constant_widths(constants: &Constants) -> BTreeSet<u32> {
    let numbers = constants.values().flatten();
    numbers.filter_map(|&number| as_bits(number).or(as_shift(number))).collect()
}

/// The widths that products are shifted down to: 12 for `a * b >> 52`, and for
/// `a * b >> (64 - BITS)` where `BITS` is 12.
pub fn widths_shifted_to(tokens: &[Token], constants: &Constants) -> BTreeSet<u32> {
    let mut widths = BTreeSet::new();
    for (place, pair) in tokens.windows(2).enumerate() {
        let before = &tokens[place.saturating_sub(PRODUCT_TOKENS)..place];
        if pair[0].text != ">" || pair[1].text != ">" || !ends_in_product(before) {
            continue;
        }
        // Java's unsigned shift has a third `>`.
        let skipped = tokens[place..].iter().take(MAX_BEFORE_AMOUNT);
        let amount_start =
            place + skipped.take_while(|token| matches!(token.text, ">" | "(")).count();
        widths.extend(widths_of_shift(&tokens[amount_start..], constants));
    }
    widths
}

fn ends_in_product(tokens: &[Token]) -> bool {
    let mut statement = tokens.iter().rev().take_while(|token| token.text != ";");
    statement.any(|token| token.text == "*" || token.text == "wrapping_mul")
}

/// The widths that a shift by the amount at the start of these tokens may leave.
fn widths_of_shift(amount: &[Token], constants: &Constants) -> Vec<u32> {
    let values = |name: &Token| constants.get(name.text).into_iter().flatten().copied();
    match amount {
        // An element of a table has a value for each square.
        [_, Token { text: "[", .. }, ..] => Vec::new(),
        [_, Token { text: "-", .. }, _, Token { text: "[", .. }, ..] => Vec::new(),
        [_, Token { text: "-", .. }, bits, ..] => values(bits).filter_map(as_bits).collect(),
        [Token { kind: Kind::Number(Some(shift)), .. }, ..] => Vec::from_iter(as_shift(*shift)),
        [shift, ..] => values(shift).filter_map(as_shift).collect(),
        [] => Vec::new(),
    }
}

/// The first run of names that are the 64 squares, rank by rank from a corner.
pub fn square_names(tokens: &[Token]) -> Option<SquareNames> {
    let names: Vec<&Token> = tokens.iter().filter(|token| token.kind == Kind::Name).collect();
    for run in names.windows(TABLE_LENGTH) {
        let Some(first) = square_named(run[0].text) else { continue };
        if !CORNERS.contains(&first.index()) {
            continue;
        }
        let is_in_order = |square: Square| {
            let expected = Square::new((square.index() ^ first.index()) as u8);
            square_named(run[square.index()].text) == Some(expected)
        };
        if Square::all().all(is_in_order) {
            return Some(SquareNames { first, line: run[0].line });
        }
    }
    None
}

/// The square of a name such as `a8`, `A8` or `SQ_A8`.
fn square_named(name: &str) -> Option<Square> {
    let last_two = name.get(name.len().checked_sub(2)?..)?;
    last_two.to_ascii_lowercase().parse().ok()
}
