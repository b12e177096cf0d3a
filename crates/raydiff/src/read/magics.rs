//! The numbers in a piece of C, Java or Rust source.

use crate::text::excerpt;

/// The text with its comments blanked, line breaks kept.
fn without_comments(source: &str) -> String {
    let (mut kept, mut rest) = (String::new(), source);
    while let Some(at) = ["//", "/*", "#"].into_iter().filter_map(|mark| rest.find(mark)).min() {
        let closer = if rest[at..].starts_with("/*") { "*/" } else { "\n" };
        let end =
            rest[at + 1..].find(closer).map_or(rest.len(), |length| at + 1 + length + closer.len());
        kept += &rest[..at];
        kept.extend([' '].into_iter().chain(rest[at..end].chars().filter(|&c| c == '\n')));
        rest = &rest[end..];
    }
    kept + rest
}

fn literal(word: &str) -> Option<u64> {
    let word = word.to_ascii_lowercase().replace(['_', '\''], "");
    let word = word
        .strip_suffix("u64")
        .or(word.strip_suffix("i64"))
        .unwrap_or(&word)
        .trim_end_matches(['u', 'l', 'n']);
    word.strip_prefix("0x").map_or_else(|| word.parse(), |hex| u64::from_str_radix(hex, 16)).ok()
}

/// The 64 or 128 magic numbers of a source text. Array lengths and tables of shifts are passed over.
pub fn numbers(source: &str) -> Result<Vec<u64>, String> {
    let text = without_comments(&source.replace("\r\n", "\n").replace('\r', "\n"));
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '\'';
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(in_word).map(|skipped| at + skipped) {
        at = text[start..].find(|c| !in_word(c)).map_or(text.len(), |length| start + length);
        let (before, word, after) =
            (text[..start].trim_end(), &text[start..at], text[at..].trim_start());
        let is_length = before.ends_with(['[', ';']) && after.starts_with(']')
            || before.ends_with(',') && after.starts_with('>');
        if word.starts_with(|c: char| c.is_ascii_digit()) && !is_length {
            let line = || text[..start].matches('\n').count() + 1;
            let number = literal(word).ok_or_else(|| {
                format!("line {}: \"{}\" is not a 64-bit number", line(), excerpt(word))
            })?;
            // Java has no unsigned type, so its magics may be negative.
            all.push(if before.ends_with('-') { number.wrapping_neg() } else { number });
        }
    }
    let large: Vec<u64> =
        all.iter().copied().filter(|&number| number > u64::from(u16::MAX)).collect();
    let found = if large.is_empty() { all.len() } else { large.len() };
    let fitting = [large, all].into_iter().find(|numbers| matches!(numbers.len(), 64 | 128));
    fitting
        .ok_or(format!("it holds {found} numbers, and magics come as 64, or 128 for both pieces"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::join;

    #[test]
    fn each_language_gives_the_same_numbers() {
        let wanted: Vec<u64> =
            (1..=64).map(|n| 0x0400_0000_0001_0000_u64.wrapping_mul(n)).collect();
        let list = |write: fn(&u64) -> String| join(wanted.iter().map(write), ", // a1 7\n");
        for source in [
            format!(
                "#define N 64\nconst U64 magics[64] = {{ /* 0x1 */ {} }};",
                list(|n| format!("{n:#x}ULL"))
            ),
            format!(
                "static final long[] M = new long[] {{ {} }};",
                list(|&n| format!("{}L", n as i64))
            ),
            format!(
                "const M: [u64; 64] = [{}];\nconst BITS: [u8; 3] = [12, 11, 11];",
                list(|n| format!("{n}_u64"))
            ),
            format!("std::array<uint64_t, 64> m {{ {} }};", list(|n| format!("C64({n:#018X})"))),
        ] {
            assert_eq!(numbers(&source).as_ref(), Ok(&wanted), "{source}");
        }
    }

    #[test]
    fn errors_name_the_cause() {
        assert!(numbers("0x123456, 0x234567").unwrap_err().contains("holds 2 numbers"));
        assert!(numbers("\n0x1ffffffffffffffff").unwrap_err().starts_with("line 2"));
    }
}
