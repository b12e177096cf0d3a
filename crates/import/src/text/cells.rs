//! Splits a delimited line into cells, and parses the number in a cell.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use raydiff_question::text::{excerpt, parse_count};

/// The characters that may separate two cells.
pub const DELIMITERS: [char; 4] = [';', ',', '\t', '|'];

/// Splits the lines of one file into cells. Each line may use a different delimiter.
pub struct CellReader {
    /// One CSV reader for each of [`DELIMITERS`].
    readers: [Reader; DELIMITERS.len()],
}

impl CellReader {
    pub fn new() -> Self {
        let reader = |delimiter| ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { readers: DELIMITERS.map(reader) }
    }

    /// Returns the cells of a line, without their quotes and surrounding spaces.
    pub fn split(&mut self, line: &str, delimiter: char) -> Vec<String> {
        let place = DELIMITERS.iter().position(|&known| known == delimiter);
        let reader = &mut self.readers[place.expect("it is one of the delimiters")];
        reader.reset();
        let mut unread = line.as_bytes();
        let mut cells = Vec::new();
        let mut cell = vec![0; line.len() + 1];
        let mut length = 0;
        loop {
            let (result, read, written) = reader.read_field(unread, &mut cell[length..]);
            unread = &unread[read..];
            length += written;
            match result {
                // The next call passes empty input, which tells the reader that the line has ended.
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    let text = String::from_utf8_lossy(&cell[..length]);
                    cells.push(text.trim().trim_matches(['"', '\'']).trim().to_owned());
                    length = 0;
                }
                ReadFieldResult::End | ReadFieldResult::OutputFull => return cells,
            }
        }
    }
}

/// Splits a text into words at spaces, delimiters and quotes.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let ends_word = |c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c);
    text.split(ends_word).filter(|word| !word.is_empty())
}

/// Parses a depth or a count, such as `1197`, `1,197` or `1197.00`.
pub fn whole_number(text: &str) -> Result<u64, String> {
    let text = text.trim();
    // A spreadsheet may add `.0` or `.00`. But `.000` is read as a group of thousands.
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
    parse_count(whole).ok_or_else(|| format!("\"{}\" is not a count", excerpt(text)))
}
