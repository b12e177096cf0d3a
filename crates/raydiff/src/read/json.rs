//! JSON suites: objects with a `fen`, and a `depth` and its `nodes`, in an array or one to a line.

use std::io::BufRead;

use serde_json::{Map, Value};

use super::{
    counts::{Counts, DEPTH_NAMES, FEN_NAMES, NODES_NAMES},
    lines::MAX_LINE,
};
use crate::text::parse_count;

/// A FEN and its counts, or why an entry cannot be used.
type Parsed = Result<(String, Result<Counts, String>), String>;

/// Gives each innermost object with the line on which it starts. No more than one is ever held.
pub(super) fn each_object(
    input: impl BufRead,
    mut take: impl FnMut(u64, Parsed) -> Result<(), String>,
) -> Result<(), String> {
    let (mut object, mut line, mut open) = (None::<(u64, Vec<u8>)>, 1, 0_i64);
    let (mut in_string, mut escaped) = (false, false);
    for byte in input.bytes() {
        let byte = byte.map_err(|cause| format!("line {line}: {cause}"))?;
        let structural = !in_string;
        (in_string, escaped) =
            (in_string ^ (byte == b'"' && !escaped), in_string && byte == b'\\' && !escaped);
        line += u64::from(byte == b'\n');
        if structural {
            open += i64::from(matches!(byte, b'{' | b'[')) - i64::from(matches!(byte, b'}' | b']'));
        }
        if structural && byte == b'{' {
            object = Some((line, Vec::new()));
        }
        let Some((start, bytes)) = &mut object else { continue };
        bytes.push(byte);
        if bytes.len() > MAX_LINE {
            return Err(format!(
                "line {start}: an entry is longer than the limit of {MAX_LINE} bytes"
            ));
        }
        if structural && byte == b'}' {
            take(*start, parse(bytes))?;
            object = None;
        }
    }
    if open == 0 && !in_string {
        Ok(())
    } else {
        Err(format!("line {line}: the JSON ends before it is complete"))
    }
}

fn parse(bytes: &[u8]) -> Parsed {
    let object: Map<String, Value> = serde_json::from_str(&String::from_utf8_lossy(bytes))
        .map_err(|cause| format!("bad JSON in this entry: {cause}"))?;
    let field = |names: &[&str]| {
        object
            .iter()
            .find(|(key, value)| {
                names.contains(&key.trim().to_lowercase().as_str()) && !value.is_null()
            })
            .map(|field| field.1)
    };
    let number = |value: &Value| {
        let whole = value
            .as_f64()
            .filter(|n| n.fract() == 0.0 && (0.0..9e15).contains(n))
            .map(|n| n as u64);
        value
            .as_u64()
            .or(whole)
            .or_else(|| parse_count(value.as_str()?.trim()))
            .ok_or_else(|| format!("{value} is not a count"))
    };
    let counts = match (field(DEPTH_NAMES), field(NODES_NAMES)) {
        (None, None) => Ok(Vec::new()),
        (None, Some(Value::Array(series))) => {
            (1..).zip(series).map(|(depth, nodes)| Ok((depth, number(nodes)?))).collect()
        }
        (Some(depth), Some(nodes)) => {
            number(depth).and_then(|depth| Ok(vec![(depth, number(nodes)?)]))
        }
        _ => Err("an entry needs both `depth` and `nodes`".into()),
    };
    Ok((
        field(FEN_NAMES).and_then(Value::as_str).ok_or("this entry has no `fen`")?.to_owned(),
        counts,
    ))
}
