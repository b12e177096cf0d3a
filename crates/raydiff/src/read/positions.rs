//! Files of positions, with or without perft counts. No line is dropped in silence.

use std::io::{BufRead, Read};

use raydiff_board::{Board, FenError, Position};

use super::{
    Columns,
    counts::{Counts, DELIMITERS, Header, Numbers, cells, count, label},
    json::each_object,
    lines::{MAX_LINE, decoded, each_line},
};
use crate::text::excerpt;

/// How the complaint starts about a line that has no board at all.
pub const NO_FEN: &str = "no FEN in";

/// One position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its pieces, which is all that the slider levels need.
    pub board: Board,
    /// The position, or why the `legal` level cannot use it.
    pub position: Result<Position, String>,
    /// Pairs of depth and nodes, or why they cannot be read.
    pub counts: Result<Counts, String>,
}

/// Takes each entry, or each line's number with why it cannot be used. An error ends the reading.
type Take<'a> = &'a mut dyn FnMut(Result<Entry, (u64, String)>) -> Result<(), String>;

/// Streams a file in any of the known forms.
pub fn read_positions(
    input: impl Read,
    columns: Option<Columns>,
    take: Take,
) -> Result<(), String> {
    let mut input = decoded(input).map_err(|cause| cause.to_string())?;
    let mut start = Vec::new();
    input
        .by_ref()
        .take(MAX_LINE as u64)
        .read_to_end(&mut start)
        .map_err(|cause| cause.to_string())?;
    let mut marks = start.iter().filter(|byte| !byte.is_ascii_whitespace());
    let is_json = matches!(
        (marks.next(), marks.next()),
        (Some(b'['), Some(b'{' | b']')) | (Some(b'{'), Some(b'"'))
    );
    let input = std::io::Cursor::new(start).chain(input);
    if is_json {
        return each_object(input, |line, parsed| {
            let entry = parsed.and_then(|(fen, counts)| Ok(Entry { counts, ..entry(line, &fen)? }));
            take(entry.map_err(|cause| (line, cause)))
        });
    }
    read_lines(input, columns, take)
}

fn read_lines(input: impl BufRead, columns: Option<Columns>, take: Take) -> Result<(), String> {
    let mut numbers = Numbers { forced: columns, settled: None };
    // An entry waits for the `perft` lines that may follow it.
    let (mut header, mut waiting) = (None::<Header>, None::<Entry>);
    each_line(input, |number, raw| {
        let text = raw
            .replace(['\0', '\u{1a}', '\u{feff}', '\u{200b}'], "")
            .replace('\u{a0}', " ")
            .replace(['\u{2013}', '\u{2014}', '\u{2212}'], "-");
        let bare =
            text.trim_matches(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c));
        let keyword = bare.split_whitespace().next().unwrap_or_default().to_lowercase();
        if bare.is_empty() || bare.starts_with(['#', '%']) || bare.starts_with("//") {
            return Ok(());
        }
        let Some(start) = board_start(&text) else {
            if let (Some((depth, nodes)), Some(Entry { counts: Ok(counts), .. })) =
                (label(bare), &mut waiting)
            {
                return match count(uncommented(nodes)) {
                    Ok(nodes) if counts.len() < 100 => {
                        counts.push((depth, nodes));
                        Ok(())
                    }
                    Ok(_) => take(Err((number, "more than 100 counts for one position".into()))),
                    Err(cause) => take(Err((number, cause))),
                };
            }
            waiting.take().map_or(Ok(()), |entry| take(Ok(entry)))?;
            return match Header::of(&text) {
                Some(found) => {
                    header = Some(found);
                    Ok(())
                }
                None if keyword == "id" => Ok(()),
                None => take(Err((number, format!("{NO_FEN} \"{}\"", excerpt(bare))))),
            };
        };
        waiting.take().map_or(Ok(()), |entry| take(Ok(entry)))?;
        let row = header.as_ref().map(|header| (header, cells(&text, header.delimiter)));
        let start = row
            .as_ref()
            .and_then(|(header, cells)| {
                text.find(
                    cells.get(header.fen).filter(|cell| board_start(cell) == Some(0))?.as_str(),
                )
            })
            .unwrap_or(start);
        let (fen, rest) = split_fen(uncommented(&text[start..]));
        match entry(number, fen) {
            Ok(_) if rest.trim_start().starts_with("moves ") => take(Err((
                number,
                "moves after a FEN are not read; give the FEN that they lead to".into(),
            ))),
            Ok(mut entry) => {
                let by_header = row.and_then(|(header, cells)| header.counts(&cells));
                entry.counts =
                    by_header.unwrap_or_else(|| numbers.counts(&entry.position.clone()?, rest));
                waiting = Some(entry);
                Ok(())
            }
            Err(cause) => take(Err((number, cause))),
        }
    })?;
    waiting.map_or(Ok(()), |entry| take(Ok(entry)))
}

fn uncommented(text: &str) -> &str {
    [" #", " //", "\t#"]
        .into_iter()
        .fold(text, |text, mark| text.split(mark).next().unwrap_or(text))
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == '"' || c == '\'' || DELIMITERS.contains(&c)
}

/// Where the first word that looks like a board starts.
fn board_start(text: &str) -> Option<usize> {
    let looks_like = |word: &&str| {
        word.matches('/').count() >= 5 && !word.contains(':')
            || word.eq_ignore_ascii_case("startpos")
    };
    text.split(ends_word).find(looks_like).and_then(|word| text.find(word))
}

/// The FEN that starts a text, and the rest. Its fields after the second may be missing.
fn split_fen(text: &str) -> (&str, &str) {
    let limit = text.find(|c: char| c != ' ' && ends_word(c)).unwrap_or(text.len());
    let mut end = 0;
    for (field, word) in text[..limit].split(' ').filter(|word| !word.is_empty()).enumerate() {
        let is_counter = word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if field >= 6
            || field >= 4 && !is_counter
            || field == 1 && text[..end].eq_ignore_ascii_case("startpos")
        {
            break;
        }
        end += text[end..].find(word).unwrap_or(0) + word.len();
    }
    text.split_at(end)
}

fn entry(line: u64, fen: &str) -> Result<Entry, String> {
    let bad = |cause: FenError| format!("bad FEN: {cause}");
    let (board, position) = match fen.parse::<Position>() {
        Ok(position) => {
            let playable = raydiff_naive::playable(&position)
                .map_err(|flaw| format!("unplayable position: {flaw}"));
            (position.board, playable.map(|()| position))
        }
        Err(cause) => (
            fen.split_whitespace().next().unwrap_or_default().parse().map_err(bad)?,
            Err(bad(cause)),
        ),
    };
    Ok(Entry { line, board, position, counts: Ok(Vec::new()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

    fn read(
        text: impl AsRef<[u8]>,
        columns: Option<Columns>,
    ) -> Result<Vec<Result<Counts, String>>, String> {
        let mut all = Vec::new();
        read_positions(text.as_ref(), columns, &mut |entry| {
            all.push(
                entry
                    .map_err(|(line, cause)| format!("{line}: {cause}"))
                    .and_then(|entry| entry.position.and(entry.counts)),
            );
            Ok(())
        })?;
        Ok(all)
    }

    fn counts(text: &str) -> Counts {
        let all = read(text.replace("FEN!", FEN), None).unwrap();
        all.into_iter()
            .flat_map(|counts| counts.unwrap_or_else(|cause| panic!("{text}: {cause}")))
            .collect()
    }

    #[test]
    fn every_form_gives_the_same_counts() {
        for text in [
            "FEN! 0 1 ;D1 15 ;D2 66 ;D3 1197\r\n",
            "FEN!  0 1; D1 15; D2 66; D3 1197\0\n",
            "\u{feff}# title\n\nFEN! ;d1 15 ;d2 66 ;d3 1,197 ;c0 \"a note\"",
            "FEN! D1 15; D2 66; D3 1 197; id \"x\";",
            "FEN! 0 1 D1 15 D2 66 D3 1.197 # a note",
            "FEN!,D1 15,D2 66,D3 1197",
            "FEN! 0 1; 1; 15\rFEN! 0 1; 2; 66\rFEN! 0 1; 3; 1,197",
            "FEN!,1,15,Endgame,Castling,\nFEN!,2,66,a,\nFEN!,3,1,197,b,",
            "FEN!,15,66,\"1,197\"",
            "\"FEN!\"\t15\t66\t1197",
            "Nodes,FEN,Depth,Captures\n15,FEN!,1,0\n66,FEN!,2,0\n\"1,197\",FEN!,3,7\n,,,",
            "fen;D1;D2;D3\nFEN!;15;66;1197",
            "id one\nepd FEN!\nperft 1 15\nperft 2 66\n\nperft 3 1197\n",
            r#"[{"depth":1,"nodes":15,"fen":"FEN!"}, {"Depth":"2","Nodes":66,"FEN":"FEN!"},
               {"depth":3,"nodes":"1,197","fen":"FEN!","note":"}{"}]"#,
        ] {
            assert_eq!(counts(text), [(1, 15), (2, 66), (3, 1197)], "{text}");
        }
    }

    #[test]
    fn utf16_reads_like_utf8_with_or_without_its_mark() {
        for mark in ["\u{feff}", ""] {
            let text = format!("{mark}{FEN} ;D1 15\r\n");
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(read(bytes, None), Ok(vec![Ok(vec![(1, 15)])]));
            }
        }
    }

    #[test]
    fn other_opcodes_are_no_counts() {
        assert_eq!(counts("FEN! ; bm d5; id BK.02\nFEN! am d4 d5; dm 3;"), []);
    }

    #[test]
    fn an_ambiguous_line_names_the_option_that_settles_it() {
        let text = format!("{FEN},15,99");
        assert!(read(&text, None).unwrap()[0].as_ref().unwrap_err().contains("--columns"));
        assert_eq!(read(&text, Some(Columns::DepthNodes)), Ok(vec![Ok(vec![(15, 99)])]));
        assert_eq!(read(&text, Some(Columns::Counts)), Ok(vec![Ok(vec![(1, 15), (2, 99)])]));
    }

    #[test]
    fn what_cannot_be_used_is_reported_with_its_line() {
        let text = format!("My suite\n{FEN} ;D1 1x\n8/8/8/8/8/8/8 w\n8/8/8/8/8/8/8/8 w\nperft 1 3");
        let problems: Vec<_> =
            read(text, None).unwrap().into_iter().map(Result::unwrap_err).collect();
        let wanted =
            ["1: no FEN", "\"1x\" is not a count", "3: bad FEN", "exactly one king", "5: no FEN"];
        assert_eq!(problems.len(), wanted.len());
        problems
            .iter()
            .zip(wanted)
            .for_each(|(problem, wanted)| assert!(problem.contains(wanted), "{problem}"));
        for gap in ["n/a,66", "15,,1197"] {
            let counts = read(format!("{FEN},{gap}"), None).unwrap().remove(0);
            assert!(counts.unwrap_err().contains("is not a count"));
        }
        assert!(read("x".repeat(MAX_LINE + 1), None).unwrap_err().contains("line 1: longer than"));
        assert!(
            read(r#"[{"fen": "startpos"},"#, None).unwrap_err().contains("before it is complete")
        );
    }
}
