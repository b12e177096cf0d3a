//! Reads the lines of a perft answer, however an engine words them.

use raydiff_board::{Move, Wing};

use crate::text::{join, parse_count};

/// One line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    /// A move and its leaves.
    Row(Move, u64),
    /// `O-O` or `O-O-O`, and its leaves.
    Castles(Wing, u64),
    /// A number of nodes, with the words that label it.
    Total { label: String, nodes: u64, depth: Option<u64> },
    /// The sign of a search for a best move.
    Searching,
    /// `readyok`.
    Ready,
    /// A blank or `info` line.
    Chatter,
    /// Anything else.
    Other,
}

fn words(line: &str) -> Vec<&str> {
    let parts = line.split(|c: char| c.is_ascii_whitespace() || ":=|()[]".contains(c));
    parts
        .map(|word| word.trim_end_matches([',', '.', ';']))
        .filter(|word| !matches!(*word, "" | "-" | "->" | ">"))
        .collect()
}

/// The count that starts these words. Spaces separate its thousands only if it ends the line.
fn count(words: &[&str]) -> Option<u64> {
    let first = parse_count(words.first()?)?;
    Some(parse_count(&words.join(" ")).unwrap_or(first))
}

/// A move in UCI's notation or the long algebraic one, in lower case: `ke4xd3+`, `g5f6ep`.
fn written_move(word: &str) -> Option<Move> {
    let word = word.trim_end_matches(['+', '#']);
    let word = word.strip_suffix("ep").or(word.strip_suffix("e.p")).unwrap_or(word);
    let bare = word.replace(['-', 'x'], "");
    bare.parse().ok().or_else(|| bare.strip_prefix(['p', 'n', 'b', 'r', 'q', 'k'])?.parse().ok())
}

fn row(words: &[&str]) -> Option<Said> {
    // A row may start with its number in the list, or with the word "move".
    let is_heading = |word: &&&str| **word == "move" || word.parse::<u8>().is_ok();
    let (first, rest) =
        words[words.iter().take(2).take_while(is_heading).count()..].split_first()?;
    let remarks = rest.iter().take_while(|word| matches!(**word, "nodes" | "ep" | "e.p")).count();
    let leaves = count(&rest[remarks..])?;
    Some(match first.trim_end_matches(['+', '#']) {
        "o-o" | "0-0" => Said::Castles(Wing::Short, leaves),
        "o-o-o" | "0-0-0" => Said::Castles(Wing::Long, leaves),
        _ => Said::Row(written_move(first)?, leaves),
    })
}

/// What a line says.
pub fn read(line: &str) -> Said {
    // Nearly every line is a row in the commonest spelling.
    if let Some((mv, leaves)) = line.split_once(": ")
        && let (Ok(mv), Ok(leaves)) = (mv.parse(), leaves.parse())
    {
        return Said::Row(mv, leaves);
    }
    let unequal = |line: String, promotion: &str| line.replace(promotion, &promotion[1..]);
    let lower = ["=q", "=r", "=b", "=n"].into_iter().fold(line.to_ascii_lowercase(), unequal);
    let words = words(&lower);
    if let Some(row) = row(&words) {
        return row;
    }
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    match words.first() {
        None => Said::Chatter,
        Some(&"readyok") => Said::Ready,
        Some(&"bestmove") => Said::Searching,
        Some(&"info") if has(&["score", "pv", "currmove"]) && !has(&["string"]) => Said::Searching,
        Some(&first) => {
            total(&words).unwrap_or(if first == "info" { Said::Chatter } else { Said::Other })
        }
    }
}

fn without_numbers(words: &[&str]) -> String {
    join(words.iter().filter(|word| !word.contains(|c: char| c.is_ascii_digit())), " ")
}

/// Words that may stand before a count whose label follows it.
const VERBS: [&str; 6] = ["searched", "counted", "found", "visited", "total", "result"];

fn total(words: &[&str]) -> Option<Said> {
    let is_label =
        |word: &&str| ["nodes", "total", "leaves", "perft", "count", "result"].contains(word);
    let number_at = |at: usize| count(words.get(at..)?);
    let depth =
        words.windows(2).find(|pair| pair[0] == "depth").and_then(|pair| parse_count(pair[1]));
    if let Some(nodes) = number_at(0) {
        // "20", or "20 nodes in 0.1 s".
        let unit = words.iter().find(|word| parse_count(word).is_none());
        return unit.is_none_or(is_label).then(|| Said::Total {
            label: format!("# {}", unit.unwrap_or(&"")),
            nodes,
            depth,
        });
    }
    let label_at =
        words.iter().position(|word| *word == "nodes").or(words.iter().position(is_label))?;
    let mut numbers =
        (label_at..words.len()).filter(|&at| words[at - usize::from(at > 0)] != "depth");
    let after = numbers.find(|&at| number_at(at).is_some());
    if let [start @ .., lead, nodes] = &words[..label_at]
        && let Some(nodes) = parse_count(nodes)
        && (parse_count(lead).is_some()
            || VERBS.contains(lead)
            || after.is_none() && *lead != "depth")
    {
        // "Depth 1: 20 nodes in 3 ms" has its count before the label.
        let named = parse_count(lead).filter(|_| start.last() == Some(&"perft"));
        let label = format!("{} # {}", without_numbers(&words[..label_at]), words[label_at]);
        return Some(Said::Total { label, nodes, depth: depth.or(named) });
    }
    let mut at = after?;
    // "perft(3) = 8902" names the depth first.
    let named_depth = (words[at - 1] == "perft" && number_at(at + 1).is_some()).then(|| {
        at += 1;
        parse_count(words[at - 1])
    });
    Some(Said::Total {
        label: without_numbers(&words[..at]),
        nodes: number_at(at)?,
        depth: named_depth.flatten().or(depth),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_read_in_every_spelling() {
        for line in [
            "a7a8q: 1234",
            " a7a8Q: 1,234 nodes 9 nps",
            "a7a8q\t\t1234",
            "A7A8=Q - 1 234",
            "3. a7a8q 1234",
            "move: a7a8q nodes: 1234",
            "Pa7xa8=Q+: 1234",
            "a7-a8q 1234",
        ] {
            assert_eq!(read(line), Said::Row("a7a8q".parse().unwrap(), 1234), "{line}");
        }
        for line in ["Bb5c6: 3", "b5c6ep: 3", "b5xc6 e.p.: 3"] {
            assert_eq!(read(line), Said::Row("b5c6".parse().unwrap(), 3), "{line}");
        }
        assert_eq!(read("O-O-O+: 3"), Said::Castles(Wing::Long, 3));
    }

    #[test]
    fn totals_are_known_by_their_labels() {
        for (line, label, depth) in [
            ("Nodes searched: 8902", "nodes searched", None),
            ("Nodes:\t8,902", "nodes", None),
            ("info depth 3 nodes 8902 time 1 nps 5", "info depth nodes", Some(3)),
            ("total 8902", "total", None),
            ("8,902 nodes in 2 ms", "# nodes", None),
            ("8902", "# ", None),
            ("perft(3) = 8902", "perft", Some(3)),
            ("Depth 3: 8902 nodes", "depth # nodes", Some(3)),
            ("perft 3: 8902 nodes in 5 ms", "perft # nodes", Some(3)),
            ("Searched 8902 nodes, 5 ms", "searched # nodes", None),
            ("Captures: 34 Nodes: 8902", "captures nodes", None),
            ("Total nodes at depth 3: 8902", "total nodes at depth", Some(3)),
        ] {
            assert_eq!(
                read(line),
                Said::Total { label: label.into(), nodes: 8902, depth },
                "{line}"
            );
        }
    }

    #[test]
    fn a_number_after_a_count_is_no_part_of_it() {
        assert_eq!(read("a5a4: 14  300 nodes"), Said::Row("a5a4".parse().unwrap(), 14));
        assert!(matches!(
            read("Nodes at depth 2: 400"),
            Said::Total { nodes: 400, depth: Some(2), .. }
        ));
    }

    #[test]
    fn a_search_is_no_perft() {
        assert_eq!(read("info depth 1 score cp 20 nodes 21 pv e2e4"), Said::Searching);
        assert_eq!(read("info string NNUE on"), Said::Chatter);
        assert_eq!(read("Time: 12 ms"), Said::Other);
        assert_eq!(read("12 ms"), Said::Other);
    }
}
