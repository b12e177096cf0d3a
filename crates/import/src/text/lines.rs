//! Splits bytes into lines of limited length, whether they end in LF, CRLF or CR.

use std::io::{BufRead, Bytes};

use crate::entry::MAX_ENTRY_BYTES;

/// One line, without its ending.
pub struct Line {
    /// The line number, from 1.
    pub number: u64,
    /// The text of the line, with invalid UTF-8 replaced.
    pub text: String,
}

/// Reads an input line by line.
pub struct Lines<R> {
    bytes: Bytes<R>,
    lines_read: u64,
    after_cr: bool,
    at_end: bool,
}

impl<R: BufRead> Lines<R> {
    /// Creates a reader that starts at line 1.
    pub fn new(input: R) -> Self {
        Self { bytes: input.bytes(), lines_read: 0, after_cr: false, at_end: false }
    }

    /// Returns the next line, or `None` after the last line.
    pub fn next_line(&mut self) -> Result<Option<Line>, String> {
        if self.at_end {
            return Ok(None);
        }
        self.lines_read += 1;
        let number = self.lines_read;
        let bytes = self.read_to_line_end().map_err(|cause| format!("line {number}: {cause}"))?;
        Ok(Some(Line { number, text: String::from_utf8_lossy(&bytes).into_owned() }))
    }

    fn read_to_line_end(&mut self) -> Result<Vec<u8>, String> {
        let mut line = Vec::new();
        for byte in &mut self.bytes {
            let byte = byte.map_err(|cause| cause.to_string())?;
            let completes_crlf = self.after_cr && byte == b'\n';
            self.after_cr = byte == b'\r';
            if completes_crlf {
                continue;
            }
            if byte == b'\n' || byte == b'\r' {
                return Ok(line);
            }
            if line.len() == MAX_ENTRY_BYTES {
                return Err(format!("longer than the limit of {MAX_ENTRY_BYTES} bytes"));
            }
            line.push(byte);
        }
        self.at_end = true;
        Ok(line)
    }
}
