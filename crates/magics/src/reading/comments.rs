//! Takes the comments out of source code, in one pass.

/// Python's long strings, which mostly serve as comments.
const LONG_QUOTES: [&str; 2] = ["\"\"\"", "'''"];
/// What follows this is code: a constant, a macro, or even a table.
const DEFINE: &str = "#define ";

/// The text with a space for each comment. Line breaks stay, so lines keep their numbers.
///
/// Other lines of C's preprocessor than `#define` count as comments, as does all that `#if 0` turns
/// off. Of a string only the words are kept, because JSON and JavaScript quote large numbers.
pub fn without_comments(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut unread = source;
    let mut is_in_string = false;
    while let Some(c) = unread.chars().next() {
        let skipped = if is_in_string { escape_length(unread) } else { comment_length(unread) };
        if let Some(length) = skipped {
            kept.push(' ');
            kept.extend(unread[..length].matches('\n'));
            unread = &unread[length..];
            continue;
        }
        if c == '"' {
            is_in_string = !is_in_string;
        }
        // A quote that has been misread does no harm beyond its line.
        if c == '\n' {
            is_in_string = false;
        }
        let is_hidden = is_in_string && "()[]{}=;".contains(c);
        kept.push(if is_hidden { ' ' } else { c });
        unread = &unread[c.len_utf8()..];
    }
    kept
}

/// The length of the `\"` or `\\` with which a text starts, if it does.
fn escape_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'\\', b'"' | b'\\', ..] => Some(2),
        _ => None,
    }
}

/// The length of the comment with which a text starts, if it does.
fn comment_length(text: &str) -> Option<usize> {
    if let Some(quote) = LONG_QUOTES.into_iter().find(|quote| text.starts_with(quote)) {
        return Some(length_through(text, quote.len(), quote));
    }
    match text.as_bytes() {
        [b'/', b'*', ..] => Some(length_through(text, 2, "*/")),
        // One of Rust's attributes. A declaration may follow it on its line.
        [b'#', b'[', b'a'..=b'z', ..] => None,
        [b'#', ..] if text.starts_with(DEFINE) => Some(DEFINE.len()),
        [b'#', ..] if is_if_zero(text) => Some(turned_off_length(text)),
        [b'/', b'/', ..] | [b'#', ..] => Some(length_through(text, 1, "\n")),
        // A character such as '{' or '"' opens nothing.
        [b'\'', mark, b'\'', ..] if mark.is_ascii_punctuation() && *mark != b',' => Some(3),
        _ => None,
    }
}

/// The length up to the end of the first `closer` after the opening mark, or else of all the text.
fn length_through(text: &str, opener_length: usize, closer: &str) -> usize {
    match text[opener_length..].find(closer) {
        Some(distance) => opener_length + distance + closer.len(),
        None => text.len(),
    }
}

fn is_if_zero(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    line.split_whitespace().take(2).eq(["#if", "0"])
}

/// The length of a text's first `#if`, through the line of its `#else`, `#elif` or `#endif`.
fn turned_off_length(text: &str) -> usize {
    let mut length = 0;
    let mut open_ifs = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        let Some(directive) = line.trim_start().strip_prefix('#') else { continue };
        let directive = directive.trim_start();
        if directive.starts_with("if") {
            open_ifs += 1;
        }
        if directive.starts_with("endif") {
            open_ifs -= 1;
        }
        if open_ifs == 0 || (open_ifs == 1 && directive.starts_with("el")) {
            break;
        }
    }
    length
}

/// Lua source without its comments, which start with `--`.
pub fn without_lua_comments(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut unread = source;
    while let Some(start) = unread.find("--") {
        let (code, comment) = unread.split_at(start);
        let length =
            length_through(comment, 2, if comment.starts_with("--[[") { "]]" } else { "\n" });
        kept.push_str(code);
        kept.extend(comment[..length].matches('\n'));
        unread = &comment[length..];
    }
    kept + unread
}
