//! Streams a JSON file, and finds its entries: the objects that have a FEN.
//!
//! They may stand in an array, inside an object that wraps them, or one after another. Each is
//! handed on as soon as it ends, so a file of any size is read in the same memory. Only an object
//! that may be a part of an entry, such as one of its counts, waits until that is known.

use std::{
    fmt,
    io::{BufReader, Read},
    mem,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json_lenient::{Value, error::Category};

use super::{
    entry::{
        entry_of, fields_under_fen, has_own_fen, has_position, is_board, is_move_and_result,
        states_nothing,
    },
    fields::Fields,
    line_counter::{LineCounter, Progress},
};
use crate::positions::entry::{MAX_ENTRY_BYTES, Take};

/// The most objects that one entry may have inside it, and the most fields that are kept of it.
const MAX_PARTS: usize = 1000;

/// Gives `take` each entry of a JSON file, until it breaks. A syntax error refuses the file.
pub fn read_json(input: impl Read, chess960: bool, take: &mut Take) -> Result<(), String> {
    // The parser refuses bytes that are not UTF-8, such as a name in Latin-1. This replaces them.
    let utf8 = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).build(input);
    let progress = Progress::at_start();
    let counted = LineCounter { input: BufReader::new(utf8), progress: &progress };
    let mut finder = EntryFinder {
        progress: &progress,
        chess960,
        take,
        waiting: Vec::new(),
        parts_kept: 0,
        is_field: false,
        told_to_stop: false,
    };
    match finder.read_all(counted) {
        Ok(()) => Ok(()),
        Err(_) if finder.told_to_stop => Ok(()),
        Err(cause) => Err(refusal(&cause, &progress)),
    }
}

fn refusal(cause: &serde_json_lenient::Error, progress: &Progress) -> String {
    if progress.entry_is_too_long() {
        let line = progress.entry_line();
        return format!(
            "line {line}: an entry is longer than the limit of {MAX_ENTRY_BYTES} bytes"
        );
    }
    let line = progress.line();
    match cause.classify() {
        Category::Io => format!("line {line}: {cause}"),
        Category::Eof => format!("line {line}: the JSON ends before it is complete"),
        // The parser's own message ends with the line and the column.
        Category::Syntax | Category::Data => format!("bad JSON: {cause}"),
    }
}

/// What is left of a JSON value once it has been read.
enum Visited {
    /// A value with no entry in it. It may turn out to be a field of an entry.
    Plain(Value),
    /// An entry, or a value with entries in it. They have been handed on.
    Entries,
}

/// An object that has ended.
struct Object {
    line: u64,
    fields: Fields,
}

/// Visits every value of the file, at every level of nesting.
struct EntryFinder<'a, 'take> {
    progress: &'a Progress,
    chess960: bool,
    take: &'a mut Take<'take>,
    /// The objects that are entries, or faulty ones, unless an entry around them claims them.
    waiting: Vec<Object>,
    /// How many objects have been kept since the last entry.
    parts_kept: usize,
    /// Whether the next value is a field of an object, and not an element of an array.
    is_field: bool,
    told_to_stop: bool,
}

impl EntryFinder<'_, '_> {
    fn read_all(&mut self, input: impl Read) -> serde_json_lenient::Result<()> {
        let mut parser = serde_json_lenient::Deserializer::from_reader(input);
        // A file that people edit by hand often has both.
        parser.set_ignore_trailing_commas(true);
        parser.set_allow_comments(true);
        loop {
            self.is_field = false;
            self.deserialize(&mut parser)?;
            self.hand_on_waiting::<serde_json_lenient::Error>()?;
            match parser.end() {
                // More text follows, as in a file with one object to a line.
                Err(cause) if cause.is_syntax() => {}
                ended => return ended,
            }
        }
    }

    /// Hands on what waits, and then this entry.
    fn hand_on<E: de::Error>(&mut self, entry: Object) -> Result<Visited, E> {
        self.waiting.push(entry);
        self.hand_on_waiting()
    }

    fn hand_on_waiting<E: de::Error>(&mut self) -> Result<Visited, E> {
        self.parts_kept = 0;
        for Object { line, fields } in mem::take(&mut self.waiting) {
            if (self.take)(entry_of(line, &fields, self.chess960)).is_break() {
                // Only an error makes the parser stop.
                self.told_to_stop = true;
                return Err(E::custom("told to stop"));
            }
        }
        Ok(Visited::Entries)
    }

    /// Reads the value under a name that is a FEN, as in `"FEN": [20, 400]`.
    fn read_under_fen<'de, A: MapAccess<'de>>(
        &mut self,
        fen: String,
        object: &mut A,
    ) -> Result<Visited, A::Error> {
        let line = self.progress.line();
        self.progress.restart_at_brace();
        let fields = fields_under_fen(fen, object.next_value()?);
        self.progress.restart_at_brace();
        self.hand_on(Object { line, fields })
    }

    /// Keeps an object as a field of the one around it.
    fn keep<E: de::Error>(&mut self, object: Object, is_innermost: bool) -> Result<Visited, E> {
        let value = Value::Object(object.fields.clone());
        if is_innermost {
            self.waiting.push(object);
        }
        self.parts_kept += 1;
        if self.parts_kept > MAX_PARTS {
            return self.hand_on_waiting();
        }
        Ok(Visited::Plain(value))
    }
}

impl<'de> DeserializeSeed<'de> for &mut EntryFinder<'_, '_> {
    type Value = Visited;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Visited, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut EntryFinder<'_, '_> {
    type Value = Visited;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Visited, A::Error> {
        let line = self.progress.line();
        self.progress.restart_at_brace();
        let is_field = self.is_field;
        let waiting_before = self.waiting.len();
        let mut fields = Fields::new();
        let mut has_entries = false;
        while let Some(name) = object.next_key::<String>()? {
            self.is_field = true;
            let visited = if is_board(&name) {
                self.read_under_fen(name.clone(), &mut object)?
            } else {
                object.next_value_seed(&mut *self)?
            };
            match visited {
                Visited::Entries => has_entries = true,
                Visited::Plain(value) if fields.len() < MAX_PARTS => {
                    fields.insert(name, value);
                }
                Visited::Plain(_) => {}
            }
        }
        self.progress.restart_at_brace();

        // A FEN alone may be where an entry starts, or where one of its moves leads.
        let may_be_part = is_move_and_result(&fields) || (is_field && states_nothing(&fields));
        if has_position(&fields) && (has_entries || !may_be_part) {
            self.waiting.truncate(if has_entries { 0 } else { waiting_before });
            return self.hand_on(Object { line, fields });
        }
        if has_entries {
            return self.hand_on_waiting();
        }
        let is_innermost = self.waiting.len() == waiting_before || has_own_fen(&fields);
        self.keep(Object { line, fields }, is_innermost)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Visited, A::Error> {
        let mut values = Vec::new();
        let mut is_plain = true;
        self.is_field = false;
        while let Some(element) = array.next_element_seed(&mut *self)? {
            self.is_field = false;
            match element {
                Visited::Entries => is_plain = false,
                Visited::Plain(value) if is_plain => values.push(value),
                Visited::Plain(_) => {}
            }
        }
        Ok(if is_plain { Visited::Plain(Value::Array(values)) } else { Visited::Entries })
    }

    fn visit_str<E>(self, text: &str) -> Result<Visited, E> {
        Ok(Visited::Plain(text.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Visited, E> {
        Ok(Visited::Plain(number.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Visited, E> {
        Ok(Visited::Plain(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Visited, E> {
        Ok(Visited::Plain(number.into()))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Visited, E> {
        Ok(Visited::Plain(truth.into()))
    }

    fn visit_unit<E>(self) -> Result<Visited, E> {
        Ok(Visited::Plain(Value::Null))
    }
}
