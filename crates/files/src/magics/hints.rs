//! What the code around the tables says about index widths and the order of the squares.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use raydiff_board::Square;
use raydiff_core::text::excerpt;

use super::{
    names::Declaration,
    source::{FixedShift, SquareNames, TABLE_LENGTH},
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

/// A product that is shifted to the right.
pub struct ShiftedProduct<'a> {
    /// The tokens between the multiplication and the shift.
    factor: &'a [Token<'a>],
    /// The tokens from the amount on.
    amount: &'a [Token<'a>],
}

/// Each `a * b >> c` of a file.
pub fn shifted_products<'a>(tokens: &'a [Token<'a>]) -> Vec<ShiftedProduct<'a>> {
    let mut products = Vec::new();
    for (place, pair) in tokens.windows(2).enumerate() {
        if pair[0].text != ">" || pair[1].text != ">" {
            continue;
        }
        let before = &tokens[place.saturating_sub(PRODUCT_TOKENS)..place];
        let Some(factor) = last_factor(before) else { continue };
        // Java's unsigned shift has a third `>`.
        let skipped = tokens[place..].iter().take(MAX_BEFORE_AMOUNT);
        let amount_start =
            place + skipped.take_while(|token| matches!(token.text, ">" | "(")).count();
        products.push(ShiftedProduct { factor, amount: &tokens[amount_start..] });
    }
    products
}

/// What follows the last multiplication, if the statement has one.
fn last_factor<'a>(tokens: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
    let place =
        tokens.iter().rposition(|token| matches!(token.text, ";" | "*" | "wrapping_mul"))?;
    if tokens[place].text == ";" {
        return None;
    }
    Some(&tokens[place + 1..])
}

impl ShiftedProduct<'_> {
    /// Whether the amount is an element of a table, as in `>> shifts[s]` or `>> (64 - bits[s])`.
    pub fn is_by_table(&self) -> bool {
        matches!(
            self.amount,
            [_, Token { text: "[", .. }, ..]
                | [_, Token { text: "-", .. }, _, Token { text: "[", .. }, ..]
        )
    }

    /// What it may be, if its amount is the same for every square: 12 bits for `>> 52`, and for
    /// `>> (64 - BITS)` where `BITS` is 12.
    pub fn as_fixed_shifts(&self, constants: &Constants) -> Vec<FixedShift> {
        let values = |name: &Token| constants.get(name.text).into_iter().flatten().copied();
        let widths = match self.amount {
            _ if self.is_by_table() => Vec::new(),
            [_, Token { text: "-", .. }, bits, ..] => values(bits).filter_map(as_bits).collect(),
            [Token { kind: Kind::Number(Some(shift)), .. }, ..] => Vec::from_iter(as_shift(*shift)),
            [shift, ..] => values(shift).filter_map(as_shift).collect(),
            [] => Vec::new(),
        };
        let indexed = self.factor.windows(2).find(|pair| pair[1].text == "[");
        let factor = indexed.map(|pair| excerpt(pair[0].text));
        widths.into_iter().map(|bits| FixedShift { bits, factor: factor.clone() }).collect()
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
