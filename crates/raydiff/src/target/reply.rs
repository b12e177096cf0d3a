//! Reads the lines of a perft answer, however an engine words them.

use raydiff_board::Move;

use crate::{answer::Perft, text::parse_count};

/// One line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    /// A move and its leaves.
    Row(Move, u64),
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
    // A row may start with its number in the list, or with the word "move".
    let skip = words
        .iter()
        .take(2)
        .take_while(|word| **word == "move" || word.parse::<u8>().is_ok())
        .count();
    if let Some((first, rest)) = words[skip..].split_first()
        && let Ok(mv) = first.parse()
        && let Some(leaves) = count(rest.strip_prefix(&["nodes"]).unwrap_or(rest))
    {
        return Said::Row(mv, leaves);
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
    let mut at = numbers.find(|&at| number_at(at).is_some())?;
    // "perft(3) = 8902" names the depth first.
    let named_depth = (words[at - 1] == "perft" && number_at(at + 1).is_some()).then(|| {
        at += 1;
        parse_count(words[at - 1])
    });
    let label: Vec<_> = words[..at]
        .iter()
        .copied()
        .filter(|word| !word.contains(|c: char| c.is_ascii_digit()))
        .collect();
    Some(Said::Total {
        label: label.join(" "),
        nodes: number_at(at)?,
        depth: named_depth.flatten().or(depth),
    })
}

/// The answer that these rows make.
pub(super) fn listed(mut rows: Vec<(Move, u64)>, depth: u32) -> Perft {
    if depth == 1 {
        // Some engines print 0 for a leaf.
        rows.iter_mut().for_each(|row| row.1 = 1);
    }
    Perft::divided(rows)
}

/// That answer with the total as printed. No rows mean no moves only if the total agrees.
pub(super) fn with_total(listed: Perft, total: u64, divides: bool) -> Perft {
    Perft { total, rows: listed.rows.filter(|rows| !rows.is_empty() || divides && total == 0) }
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
        ] {
            assert_eq!(read(line), Said::Row("a7a8q".parse().unwrap(), 1234), "{line}");
        }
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
