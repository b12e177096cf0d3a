//! Cuts PGN into tags, words and parentheses. Comments are passed over, however long they are.

use std::io::{self, BufRead};

/// Of a longer word or tag only so many bytes are kept. No move and no FEN is as long.
const MAX_KEPT_BYTES: usize = 255;
/// A line that starts like this starts a game, even where a comment has not been closed.
const FIRST_TAG: &[u8] = b"[Event \"";
/// What ends a word, besides white space.
const AFTER_WORD: &[u8] = b"{}()[];$,";
/// The no-break space of Latin-1.
const LATIN_1_SPACE: u8 = 0xa0;
/// The end-of-file mark of DOS, the byte order mark and the zero-width space.
const INVISIBLE: [char; 3] = ['\u{1a}', '\u{feff}', '\u{200b}'];

/// What a token is.
#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    Tag {
        name: String,
        value: String,
    },
    /// One word, or several with no-break spaces between them.
    Words(String),
    OpenVariation,
    CloseVariation,
    /// A comment that ran on to the next game or to the end of the file.
    UnclosedComment,
}

/// One token.
pub struct Token {
    pub kind: Kind,
    /// The line on which it starts, from 1.
    pub line: u64,
}

/// The tokens of an input, whose lines may end in LF, CRLF or CR.
pub struct Tokens<R> {
    input: R,
    line: u64,
    /// The byte that was read last.
    last: u8,
    /// Whether [`FIRST_TAG`] has just been read, at the end of a comment.
    is_in_first_tag: bool,
}

impl<R: BufRead> Tokens<R> {
    /// Starts at line 1.
    pub fn new(input: R) -> Self {
        Self { input, line: 1, last: b'\n', is_in_first_tag: false }
    }

    /// The line that is being read.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next token, or `None` after the last.
    pub fn next_token(&mut self) -> io::Result<Option<Token>> {
        if self.is_in_first_tag {
            self.is_in_first_tag = false;
            return Ok(Some(Token { line: self.line, kind: self.read_tag(&FIRST_TAG[1..])? }));
        }
        loop {
            let line = self.line;
            let is_at_line_start = is_line_end(self.last);
            let Some(byte) = self.next_byte_if(|_| true)? else { return Ok(None) };
            let kind = match byte {
                b'[' => self.read_tag(&[])?,
                b'(' => Kind::OpenVariation,
                b')' => Kind::CloseVariation,
                b'{' if !self.skip_comment()? => Kind::UnclosedComment,
                b'{' | b'}' | b']' | b',' | ..=b' ' => continue,
                b';' | b'%' | b'#' if byte == b';' || is_at_line_start => {
                    while self.next_byte_if(|byte| !is_line_end(byte))?.is_some() {}
                    continue;
                }
                _ => self.read_word(byte)?,
            };
            return Ok(Some(Token { kind, line }));
        }
    }

    /// Reads a byte, if there is one and it is wanted.
    fn next_byte_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        let Some(&byte) = self.input.fill_buf()?.first() else { return Ok(None) };
        if !is_wanted(byte) {
            return Ok(None);
        }
        self.input.consume(1);
        let completes_crlf = self.last == b'\r' && byte == b'\n';
        if is_line_end(byte) && !completes_crlf {
            self.line += 1;
        }
        self.last = byte;
        Ok(Some(byte))
    }

    /// Reads on to the end of a comment. Returns whether it was closed.
    fn skip_comment(&mut self) -> io::Result<bool> {
        // How much of the first tag this line starts with, while it has nothing else.
        let mut matched = None;
        while let Some(byte) = self.next_byte_if(|_| true)? {
            matched = match matched {
                _ if byte == b'}' => return Ok(true),
                _ if is_line_end(byte) => Some(0),
                Some(length) if FIRST_TAG[length] == byte => Some(length + 1),
                _ => None,
            };
            if matched == Some(FIRST_TAG.len()) {
                self.is_in_first_tag = true;
                break;
            }
        }
        Ok(false)
    }

    fn read_word(&mut self, first: u8) -> io::Result<Kind> {
        let mut word = vec![first];
        while let Some(byte) =
            self.next_byte_if(|byte| byte > b' ' && !AFTER_WORD.contains(&byte))?
        {
            keep(&mut word, byte);
        }
        if str::from_utf8(&word).is_err() {
            word.iter_mut().filter(|byte| **byte == LATIN_1_SPACE).for_each(|byte| *byte = b' ');
        }
        Ok(Kind::Words(String::from_utf8_lossy(&word).replace(INVISIBLE, "")))
    }

    /// Reads the rest of a tag. Names with a stray quote or bracket are common, so it ends only at
    /// `"]`, or with its line.
    fn read_tag(&mut self, start: &[u8]) -> io::Result<Kind> {
        let mut tag = start.to_vec();
        let mut is_after_quote = false;
        let mut has_quote = !start.is_empty();
        while let Some(byte) = self.next_byte_if(|byte| !is_line_end(byte))? {
            if byte == b']' && (is_after_quote || !has_quote) {
                break;
            }
            if byte != b' ' {
                is_after_quote = byte == b'"' && has_quote && tag.last() != Some(&b'\\');
            }
            has_quote |= byte == b'"';
            keep(&mut tag, byte);
        }
        let tag = String::from_utf8_lossy(&tag);
        let (name, value) = tag.trim().split_once([' ', '\t', '"']).unwrap_or((&tag, ""));
        Ok(Kind::Tag { name: name.into(), value: value.trim_matches([' ', '\t', '"']).into() })
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn keep(bytes: &mut Vec<u8>, byte: u8) {
    if bytes.len() < MAX_KEPT_BYTES {
        bytes.push(byte);
    }
}
