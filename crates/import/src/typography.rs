//! Removes the special characters that editors, word processors and terminals add to a text.

use anstream::adapter::strip_str;

/// NUL, the end-of-file mark of DOS, the byte order mark and the zero-width space.
pub const INVISIBLE: [char; 4] = ['\0', '\u{1a}', '\u{feff}', '\u{200b}'];
const NO_BREAK_SPACE: char = '\u{a0}';
/// The characters that a word processor puts in place of a hyphen: en dash, em dash and minus sign.
const DASHES: [char; 3] = ['\u{2013}', '\u{2014}', '\u{2212}'];
/// The characters that a word processor puts in place of a double quote.
const CURLY_QUOTES: [char; 2] = ['\u{201c}', '\u{201d}'];

/// Returns the line without colour codes, and with plain spaces, hyphens and quotes.
pub fn as_typed(line: &str) -> String {
    let plain = strip_str(line).to_string().replace(INVISIBLE, "");
    with_plain_dashes(&plain).replace(NO_BREAK_SPACE, " ").replace(CURLY_QUOTES, "\"")
}

/// Replaces each typographic dash with a hyphen.
pub fn with_plain_dashes(text: &str) -> String {
    text.replace(DASHES, "-")
}
