//! Cuts source code that has no comments into numbers, names and marks.

/// The types that may follow a literal's digits, in lower case. A longer one comes before its end.
const TYPE_SUFFIXES: [&str; 12] =
    ["ui64", "u64", "i64", "u128", "usize", "isize", "u32", "i32", "u16", "i16", "u8", "i8"];

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A literal, with the sign before it applied. It has no value unless it fits 64 bits.
    Number(Option<u64>),
    /// An identifier or a keyword.
    Name,
    /// Any other character that is not white space.
    Mark(char),
}

/// One token.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// From 1.
    pub line: u64,
    /// Whether it stands in a string.
    pub is_quoted: bool,
    /// Whether it is a number with a minus sign.
    pub is_negative: bool,
}

/// The tokens of a text.
pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut quote = None;
    for (line, mut unread) in (1..).zip(code.lines()) {
        // Only JavaScript's backtick opens a string of several lines.
        quote = quote.filter(|&open| open == '`');
        while let Some(first) = unread.chars().next() {
            let (text, rest) = unread.split_at(token_length(first, unread));
            unread = rest;
            let is_quoted = quote.is_some();
            // A number's token takes in the apostrophe after it.
            for mark in text.matches(QUOTES).flat_map(str::chars) {
                quote = if quote == Some(mark) { None } else { quote.or(Some(mark)) };
            }
            if first.is_whitespace() || QUOTES.contains(&first) {
                continue;
            }
            let is_negative = first.is_ascii_digit()
                && tokens.last().is_some_and(|last: &Token| last.text == "-");
            let kind = if first.is_ascii_digit() {
                Kind::Number(parse_literal(text).map(|value| with_sign(value, &mut tokens)))
            } else if is_in_name(first) {
                Kind::Name
            } else {
                Kind::Mark(first)
            };
            tokens.push(Token { kind, text, line, is_quoted, is_negative });
        }
    }
    tokens
}

fn token_length(first: char, text: &str) -> usize {
    if first.is_ascii_digit() {
        // C++ separates groups of digits with an apostrophe.
        return text.find(|c| !is_in_name(c) && c != '\'').unwrap_or(text.len());
    }
    if is_in_name(first) {
        return text.find(|c| !is_in_name(c)).unwrap_or(text.len());
    }
    first.len_utf8()
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Applies the sign among the tokens `before` a literal, and takes it off them.
fn with_sign(value: u64, before: &mut Vec<Token>) -> u64 {
    match before[..] {
        // A shift is often written as `64 - 12`.
        [.., Token { kind: Kind::Number(Some(64)), .. }, Token { kind: Kind::Mark('-'), .. }]
            if value < 64 =>
        {
            before.truncate(before.len() - 2);
            64 - value
        }
        // Java has no unsigned type, so its magics may be negative.
        [.., Token { kind: Kind::Mark('-'), .. }] => {
            before.pop();
            value.wrapping_neg()
        }
        [.., Token { kind: Kind::Mark('~' | '!'), .. }] => {
            before.pop();
            !value
        }
        _ => value,
    }
}

/// A literal with any language's base, separators and suffix.
fn parse_literal(word: &str) -> Option<u64> {
    let word = word.to_ascii_lowercase().replace(['_', '\''], "");
    let untyped = TYPE_SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix));
    let digits = untyped.unwrap_or(&word).trim_end_matches(['u', 'l', 'n']);
    match digits.split_at_checked(2) {
        Some(("0x", hexadecimal)) => u64::from_str_radix(hexadecimal, 16).ok(),
        Some(("0o", octal)) => u64::from_str_radix(octal, 8).ok(),
        Some(("0b", binary)) => u64::from_str_radix(binary, 2).ok(),
        _ => digits.parse().ok(),
    }
}
