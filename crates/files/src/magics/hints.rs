//! What the code around the tables says about index widths and the order of the squares.

use std::ops::RangeInclusive;

use raydiff_board::Square;

use super::{
    source::{SquareNames, TABLE_LENGTH},
    tokens::{Kind, Token},
};

/// The index widths that a slider's table can sensibly have.
const INDEX_BITS: RangeInclusive<u64> = 4..=20;
/// How many tokens before a shift are searched for a multiplication.
const PRODUCT_TOKENS: usize = 24;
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

/// The widths that products are shifted down to, each once: 12 for `a * b >> 52`.
pub fn widths_shifted_to(tokens: &[Token]) -> Vec<u32> {
    let mut widths = Vec::new();
    for (place, token) in tokens.iter().enumerate() {
        if let Kind::Number(Some(number)) = token.kind
            && let Some(bits) = as_shift(number)
            && ends_in_shifted_product(&tokens[place.saturating_sub(PRODUCT_TOKENS)..place])
            && !widths.contains(&bits)
        {
            widths.push(bits);
        }
    }
    widths
}

fn ends_in_shifted_product(tokens: &[Token]) -> bool {
    let mut backwards = tokens.iter().rev().map(|token| token.text).skip_while(|&text| text == "(");
    if backwards.next() != Some(">") || backwards.next() != Some(">") {
        return false;
    }
    backwards.take_while(|&text| text != ";").any(|text| text == "*" || text == "wrapping_mul")
}

/// The widths that constants may stand for, each once: 12 for `= 12` and for `= 52`.
pub fn constant_widths(tokens: &[Token]) -> Vec<u32> {
    let mut widths = Vec::new();
    for pair in tokens.windows(2) {
        if pair[0].kind == Kind::Mark('=')
            && let Kind::Number(Some(number)) = pair[1].kind
            && let Some(bits) = as_bits(number).or(as_shift(number))
            && !widths.contains(&bits)
        {
            widths.push(bits);
        }
    }
    widths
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
