//! Bytes to text, and text to lines of bounded length.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;

/// The longest line, and the longest JSON entry, in bytes.
pub const MAX_LINE: usize = 8192;

/// A file, or standard input for `-`, as UTF-8. UTF-16 is known by its mark or by its zeros.
pub fn open_text(path: &Path) -> Result<impl BufRead + use<>, Error> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|cause| Error::in_file(path, cause))?),
    };
    decoded(source).map_err(|cause| Error::in_file(path, cause))
}

/// All of a file that must be small. One of more than `limit` bytes is refused in these words.
pub fn read_small(
    path: &Path,
    file: impl Read,
    limit: u64,
    refusal: &str,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| Error::in_file(path, cause))?;
    if bytes.len() as u64 > limit { Err(Error::in_file(path, refusal)) } else { Ok(bytes) }
}

pub(super) fn decoded(mut source: impl Read) -> io::Result<impl BufRead> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let mark: &[u8] = match start[..] {
        [1..=255, 0, 1..=255, 0] => &[0xff, 0xfe],
        [0, 1..=255, 0, 1..=255] => &[0xfe, 0xff],
        _ => &[],
    };
    let marked = mark.chain(io::Cursor::new(start)).chain(source);
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked),
    ))
}

/// Gives each line with its number, whether it ends in LF, CRLF or CR.
pub(super) fn each_line(
    input: impl BufRead,
    mut take: impl FnMut(u64, &str) -> Result<(), String>,
) -> Result<(), String> {
    let (mut line, mut number, mut after_cr) = (Vec::new(), 1, false);
    for byte in input.bytes() {
        let byte = byte.map_err(|cause| format!("line {number}: {cause}"))?;
        match byte {
            b'\n' if after_cr => {}
            b'\n' | b'\r' => {
                take(number, &String::from_utf8_lossy(&line))?;
                line.clear();
                number += 1;
            }
            _ if line.len() == MAX_LINE => {
                return Err(format!("line {number}: longer than the limit of {MAX_LINE} bytes"));
            }
            _ => line.push(byte),
        }
        after_cr = byte == b'\r';
    }
    take(number, &String::from_utf8_lossy(&line))
}
