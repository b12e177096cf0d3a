//! A case with its right answer, as readable TOML.

use std::{
    fs,
    path::{Path, PathBuf},
};

use raydiff_board::Move;
use serde::{Deserialize, Serialize};

use super::{
    CaseText,
    case_text::{FieldError, wrong},
    check_format, write_atomically,
};
use crate::{
    Error,
    answer::Answer,
    case::Case,
    compare::Difference,
    examine::Specimen,
    oracle::Oracle,
    read::{open_text, read_small},
    report::Diagram,
    text::{Digest, join, strings},
};

const FORMAT: u32 = 1;
/// No case file comes near this many bytes.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u32,
    #[serde(flatten)]
    case: CaseText,
    answer: Right,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<Found>,
}

/// The right answer: one of these, by level and depth.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Right {
    #[serde(skip_serializing_if = "Option::is_none")]
    squares: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

/// How the case came to be kept. Only `target` is read again, and only to be compared and shown.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Found {
    target: String,
    diagnosis: String,
    why: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    extra: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    duplicated: Vec<String>,
}

impl Right {
    fn of(case: &Case) -> Self {
        let deep = case.legal().is_some_and(|case| case.depth > 3);
        let right = match (if deep { Oracle::Fast } else { Oracle::Naive }.answer(case), case) {
            (Answer::Squares(set), Case::Slides(case)) => Self {
                moves: Some(strings(set.squares.iter().map(|to| Move::new(case.square(), to)))),
                ..Self::default()
            },
            (Answer::Squares(set), _) => {
                Self { squares: Some(strings(set.squares)), ..Self::default() }
            }
            (Answer::Perft(perft), Case::Legal(case)) if case.depth == 1 => {
                Self { moves: Some(strings(perft.moves())), ..Self::default() }
            }
            (answer, _) => {
                Self { nodes: answer.perft().map(|perft| perft.total), ..Self::default() }
            }
        };
        right.sorted()
    }

    fn sorted(mut self) -> Self {
        self.squares.iter_mut().chain(&mut self.moves).for_each(|list| list.sort());
        self
    }

    fn check(self, case: &Case) -> Result<(), FieldError> {
        let right = Self::of(case);
        let total = case.legal().and(right.moves.as_ref()).map(|moves| moves.len() as u64);
        let stored = self.sorted();
        if stored == right
            || total.is_some() && stored == (Self { nodes: total, ..Self::default() })
        {
            return Ok(());
        }
        let wanted = toml::to_string(&right).unwrap_or_default();
        Err(wrong(
            "[answer]",
            format!(
                "raydiff's reference disagrees with the stored answer, and gives {}",
                wanted.trim()
            ),
        ))
    }
}

/// A case file that has been read.
#[derive(Debug)]
pub struct CaseFile {
    /// Its case. The stored answer has been checked against the reference.
    pub case: Case,
    /// The target on which it was found.
    pub target: Option<String>,
}

impl CaseFile {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let refusal = "not a case file: it is larger than 1 MiB";
        let bytes = read_small(path, open_text(path)?, MAX_BYTES, refusal)?;
        Self::parse(&String::from_utf8_lossy(&bytes)).map_err(|cause| Error::in_file(path, cause))
    }

    /// Reads a file's text. An error names the line.
    pub fn parse(text: &str) -> Result<Self, String> {
        let located = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!(
                "line {}: not a case file: {}",
                before.matches('\n').count() + 1,
                error.message()
            )
        };
        let table: toml::Table = text.parse().map_err(located)?;
        check_format(table.get("format").and_then(toml::Value::as_integer), FORMAT, "case")?;
        let line_of = |field: &str| {
            text.lines().position(|line| line.trim_start().starts_with(field)).unwrap_or(0) + 1
        };
        let known = [
            "format",
            "level",
            "fen",
            "square",
            "own_square",
            "moves",
            "depth",
            "chess960",
            "answer",
            "found",
        ];
        if let Some(key) = table.keys().find(|key| !known.contains(&key.as_str())) {
            return Err(format!("line {}: a case file has no field {key:?}", line_of(key)));
        }
        // Read alone first, because an error in a flattened field has no position.
        let case: CaseText = toml::from_str(text).map_err(located)?;
        let contents: Contents = toml::from_str(text).map_err(located)?;
        let at_field = |error: FieldError| format!("line {}: {error}", line_of(error.field));
        let case = Case::try_from(case).map_err(at_field)?;
        contents.answer.check(&case).map_err(at_field)?;
        Ok(Self {
            case,
            target: contents.found.map(|found| found.target).filter(|target| !target.is_empty()),
        })
    }
}

/// A folder of case files, named by their content so that any number of runs can share it.
#[derive(Clone, Debug)]
pub struct Cases(pub PathBuf);

impl Cases {
    /// The text of a case file.
    pub fn text(target: &str, specimen: &Specimen) -> String {
        let Difference { missing, extra, duplicated, .. } = specimen.difference.clone();
        let (target, diagnosis, why) =
            (target.to_owned(), specimen.diagnosis.clone(), specimen.why.clone());
        let found = Some(Found { target, diagnosis, why, missing, extra, duplicated });
        let contents = Contents {
            format: FORMAT,
            case: specimen.case.clone().into(),
            answer: Right::of(&specimen.case),
            found,
        };
        let diagram = Diagram::of(&specimen.case, &Difference::default()).lines();
        let comment = join(diagram.iter().map(|line| format!("# {line}\n")), "");
        comment + &toml::to_string(&contents).unwrap_or_default()
    }

    /// Where a specimen's file belongs.
    pub fn path(&self, target: &str, specimen: &Specimen) -> PathBuf {
        let case = serde_json::to_string(&specimen.case).unwrap_or_default();
        let digest = Digest::NEW.with(case.as_bytes()).with(target.as_bytes()).0;
        // The diagnosis may come from a stored run, so it is not trusted with a path.
        let name = if specimen.shrunk {
            specimen.diagnosis.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
        } else {
            "unshrunk".into()
        };
        self.0.join(format!("{name}-{:08x}.toml", (digest ^ digest >> 32) as u32))
    }

    /// Writes a specimen's file, unless it is there.
    pub fn save(&self, target: &str, specimen: &Specimen) -> Result<PathBuf, Error> {
        let path = self.path(target, specimen);
        if !path.exists() {
            write_atomically(&path, Self::text(target, specimen).as_bytes())?;
        }
        Ok(path)
    }

    /// Removes the file of a specimen that a shrunk one has made needless.
    pub fn retire(&self, target: &str, unshrunk: &Specimen) {
        // Left behind, it is only one more failing case.
        let _ = fs::remove_file(self.path(target, unshrunk));
    }
}
