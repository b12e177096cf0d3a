//! The perft counts that follow a FEN, in the forms that suites use.

use std::str::FromStr;

use raydiff_board::Position;

use crate::{
    case::MAX_DEPTH,
    oracle::nodes,
    text::{excerpt, parse_count},
};

/// Pairs of depth and nodes.
pub(super) type Counts = Vec<(u64, u64)>;

pub(super) const FEN_NAMES: &[&str] = &["fen", "epd", "position"];
pub(super) const DEPTH_NAMES: &[&str] = &["depth", "ply", "plies", "d"];
pub(super) const NODES_NAMES: &[&str] =
    &["nodes", "perft", "count", "expected", "leaves", "total", "node_count", "node count"];
pub(super) const DELIMITERS: [char; 4] = [';', ',', '\t', '|'];

/// What unlabelled numbers after a FEN mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    /// A depth, then its count.
    DepthNodes,
    /// The counts at depth 1, 2 and so on.
    Counts,
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "depth-nodes" => Ok(Self::DepthNodes),
            "counts" => Ok(Self::Counts),
            _ => Err("the columns are depth-nodes or counts"),
        }
    }
}

pub(super) fn count(text: &str) -> Result<u64, String> {
    let text = text.trim();
    // A spreadsheet may add decimals; three of them would be a group of thousands.
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
    parse_count(whole).ok_or_else(|| format!("\"{}\" is not a count", excerpt(text)))
}

/// The cells of a delimited line.
pub(super) fn cells(line: &str, delimiter: char) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter as u8).buffer_capacity(256);
    let record = reader
        .from_reader(line.as_bytes())
        .records()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches(['"', '\'']).trim().to_owned()).collect()
}

/// The depth that a label such as `D3`, `depth 3` or `perft(3)` names, and what follows it.
pub(super) fn label(text: &str) -> Option<(u64, &str)> {
    let prefix = ["perft", "depth", "d"]
        .into_iter()
        .find(|p| text.get(..p.len()).is_some_and(|start| start.eq_ignore_ascii_case(p)))?;
    let text = text[prefix.len()..].trim_start_matches([' ', '\t', '(', '_']);
    let (depth, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let ends = rest.is_empty() || rest.starts_with([' ', '\t', ')', ':', '=']);
    Some((
        depth.parse().ok().filter(|_| ends)?,
        rest.trim_start_matches([' ', '\t', ')', ':', '=']),
    ))
}

/// The counts of `;D1 20 ;D2 400`, if the text has such labels. Other opcodes are passed over.
fn labelled(rest: &str) -> Option<Result<Counts, String>> {
    // A comma before a digit separates thousands; any other separates fields.
    let separates = |at: usize| !rest[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let text: String = rest
        .char_indices()
        .map(|(at, c)| if c == ',' && separates(at) { ';' } else { c })
        .collect();
    let mut counts = Vec::new();
    for field in text.split([';', '|']) {
        let mut field = field.trim().trim_matches('"').trim();
        while let Some((depth, after)) = label(field) {
            let (number, next) =
                after.split_at(after.find([' ', '\t']).map_or(after.len(), |space| {
                    let word = after[space..].find(|c: char| c.is_alphabetic());
                    word.map_or(after.len(), |word| space + word)
                }));
            counts.push(
                count(number)
                    .map(|nodes| (depth, nodes))
                    .map_err(|cause| format!("depth {depth}: {cause}")),
            );
            field = next;
        }
    }
    (!counts.is_empty()).then(|| counts.into_iter().collect())
}

/// Reads one file's unlabelled numbers. What its first lines settle holds for the rest.
pub(super) struct Numbers {
    pub forced: Option<Columns>,
    pub settled: Option<Columns>,
}

impl Numbers {
    /// The counts in what follows a FEN on its line.
    pub fn counts(&mut self, position: &Position, rest: &str) -> Result<Counts, String> {
        if let Some(counts) = labelled(rest) {
            return counts;
        }
        let rest = rest.trim_start_matches([' ', '"', '\'']);
        let delimiter = rest.chars().next().filter(|c| DELIMITERS.contains(c));
        let cells = match delimiter {
            Some(delimiter) => cells(
                &rest[1..].replace(&format!("{delimiter} "), &delimiter.to_string()),
                delimiter,
            ),
            None => rest
                .split(|c: char| c == ' ' || DELIMITERS.contains(&c))
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect(),
        };
        let numeric = |cell: &&String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let numbers: Vec<&String> = cells.iter().take_while(numeric).collect();
        // A number after a cell that is none: that cell was meant to be a count.
        let gap = delimiter.and(cells[numbers.len()..].iter().skip(1).find(numeric));
        let unbroken = || gap.map_or(Ok(0), |_| count(&cells[numbers.len()]));
        let Some(first) = numbers.first().map(|first| count(first)).transpose()? else {
            return unbroken().map(|_| Vec::new());
        };
        let series = || {
            unbroken()?;
            (1..)
                .zip(&numbers)
                .map(|(depth, cell)| Ok((depth, count(cell)?)))
                .collect::<Result<Counts, String>>()
        };
        let pair = || Ok(vec![(first, pair_count(position, first, &numbers[1..])?)]);

        let as_series = first == nodes(position, 1)
            && numbers.get(1).is_none_or(|second| count(second) == Ok(nodes(position, 2)));
        let guess = match numbers.len() {
            _ if as_series && first != 2 || first > MAX_DEPTH.into() && numbers.len() > 1 => {
                Some(Columns::Counts)
            }
            1 => None,
            _ if first != nodes(position, 1) => Some(Columns::DepthNodes),
            _ if first <= 5
                && pair().is_ok_and(|pair: Counts| pair[0].1 == nodes(position, first as u32)) =>
            {
                Some(Columns::DepthNodes).filter(|_| !as_series)
            }
            _ => None,
        };
        self.settled = self.settled.or(guess);
        match self.forced.or(guess.filter(|_| as_series)).or(self.settled).or(as_series.then_some(Columns::Counts)) {
            Some(Columns::Counts) => series(),
            Some(Columns::DepthNodes) => pair(),
            None => Err("ambiguous numbers: pass --columns depth-nodes if they are a depth and its count, or --columns counts if they are the counts from depth 1".into()),
        }
    }
}

/// The count after a depth. Unquoted, its thousands may have been taken for further cells.
fn pair_count(position: &Position, depth: u64, cells: &[&String]) -> Result<u64, String> {
    let (first, more) = cells.split_first().ok_or(format!("depth {depth} has no count"))?;
    let groups = more
        .iter()
        .take_while(|cell| cell.len() == 3)
        .fold(first.to_string(), |all, group| all + "," + group);
    let alone = count(first)?;
    Ok(parse_count(&groups)
        .filter(|&whole| whole == alone || depth > 5 || alone != nodes(position, depth as u32))
        .unwrap_or(alone))
}

/// The columns that a header line names.
pub(super) struct Header {
    pub delimiter: char,
    pub fen: usize,
    pair: Option<(usize, usize)>,
    series: Vec<(usize, u64)>,
}

impl Header {
    /// The header that this line is, if it is one.
    pub fn of(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).find_map(|delimiter| {
            let names = cells(&line.to_lowercase(), delimiter);
            let column = |known: &[&str]| {
                known.iter().find_map(|known| names.iter().position(|name| name == known))
            };
            let series = names
                .iter()
                .enumerate()
                .filter_map(|(column, name)| Some((column, label(name)?.0)));
            Some(Self {
                delimiter,
                fen: column(FEN_NAMES)?,
                pair: column(DEPTH_NAMES).zip(column(NODES_NAMES)),
                series: series.collect(),
            })
        })
    }

    /// A row's counts, if the header says where they are.
    pub fn counts(&self, cells: &[String]) -> Option<Result<Counts, String>> {
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        match self.pair {
            Some((depth, nodes)) => {
                Some(count(cell(depth)).and_then(|depth| Ok(vec![(depth, count(cell(nodes))?)])))
            }
            None if self.series.is_empty() => None,
            None => Some(
                self.series
                    .iter()
                    .filter(|(column, _)| !cell(*column).is_empty())
                    .map(|&(column, depth)| Ok((depth, count(cell(column))?)))
                    .collect(),
            ),
        }
    }
}
