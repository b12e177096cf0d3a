//! What editors, word processors and terminals put into a text.

use anstream::adapter::strip_str;

/// NUL, the end-of-file mark of DOS, the byte order mark and the zero-width space.
pub const INVISIBLE: [char; 4] = ['\0', '\u{1a}', '\u{feff}', '\u{200b}'];
const NO_BREAK_SPACE: char = '\u{a0}';
/// What a word processor makes of a hyphen: the en dash, the em dash and the minus sign.
const DASHES: [char; 3] = ['\u{2013}', '\u{2014}', '\u{2212}'];
/// What it makes of a double quote.
const CURLY_QUOTES: [char; 2] = ['\u{201c}', '\u{201d}'];

/// One line as it was typed: with no colour codes, and with plain spaces, hyphens and quotes.
pub fn as_typed(line: &str) -> String {
    let plain = strip_str(line).to_string().replace(INVISIBLE, "");
    with_plain_dashes(&plain).replace(NO_BREAK_SPACE, " ").replace(CURLY_QUOTES, "\"")
}

/// The text with a hyphen for each typographic dash.
pub fn with_plain_dashes(text: &str) -> String {
    text.replace(DASHES, "-")
}
