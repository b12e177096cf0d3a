//! The user's cases, gathered from files before any target starts.

use std::{
    fs,
    path::{Path, PathBuf},
};

use raydiff_board::Position;

use super::Settings;
use crate::{
    Error,
    case::{Case, LegalCase, Level, SlidesCase},
    generate::{Given, Spool},
    read::{Columns, Entry, NO_FEN, open_text, read_positions},
    store::CaseFile,
    target::Halt,
    text::{Digest, counted, printable},
};

/// The most unusable lines that are listed one by one. The rest are given by number.
const MAX_PROBLEMS: usize = 100;
/// A file that has this many lines and no position among them is not read to its end.
const MAX_PREAMBLE: u64 = 10_000;

/// Cases by level, and what there is to say about the files that they came from.
#[derive(Default)]
pub struct Inputs {
    pub(super) given: [Spool<Given>; 3],
    pub(super) has_chess960: bool,
    /// Whether each position was made into cases for every level, wanted or not.
    pub(super) are_positions: bool,
    pub(super) remarks: Vec<String>,
    problems: Vec<String>,
    unlisted: u64,
    filtered: u64,
}

impl Inputs {
    /// Adds a case, unless the settings leave out its level or its piece.
    pub(super) fn add(&mut self, settings: &Settings, given: Given) -> Result<(), Error> {
        let piece_wanted =
            given.case.slider().is_none_or(|case| settings.sliders().contains(&case.slider()));
        if !settings.wants(given.case.level()) || !piece_wanted {
            self.filtered += u64::from(!self.are_positions);
            return Ok(());
        }
        self.has_chess960 |= given.case.is_chess960();
        self.given[given.case.level() as usize].push(&given)
    }

    pub(super) fn count(&self) -> u64 {
        self.given.iter().map(Spool::count).sum()
    }

    pub(super) fn problem(&mut self, origin: &str, cause: &str) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(format!("{origin}: {cause}"));
        } else {
            self.unlisted += 1;
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let unlisted = (self.unlisted > 0)
            .then(|| format!("{} more cannot be used", counted(self.unlisted, "line")));
        let filtered = (self.filtered > 0)
            .then(|| format!("{} left out by --level or --piece", counted(self.filtered, "case")));
        self.problems
            .iter()
            .cloned()
            .chain(unlisted)
            .chain(filtered)
            .chain(self.remarks.iter().cloned())
            .collect()
    }

    /// Reads a file of positions. `take` says whether it could use an entry, or why not.
    /// Gives the number of entries that were used, and of those that were not.
    pub(super) fn read_file(
        &mut self,
        settings: &Settings,
        (path, columns): (&Path, Option<Columns>),
        mut take: impl FnMut(&mut Self, &str, Entry) -> Result<Result<(), String>, Error>,
    ) -> Result<(u64, u64), Halt> {
        let name = if path == Path::new("-") {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        let (mut used, mut unused, mut halt) = (0, 0, None);
        let mut first_problem = None::<(u64, String)>;
        let unusable = |problem: &Option<(u64, String)>| match problem {
            Some((line, cause)) => format!("no usable line; line {line}: {cause}"),
            None => "no usable line: it holds no position".to_owned(),
        };
        let outcome = read_positions(open_text(path)?, columns, &mut |entry| {
            let line = entry.as_ref().map_or_else(|problem| problem.0, |entry| entry.line);
            let origin = format!("{name}:{line}");
            let taken =
                entry.map_or_else(|problem| Ok(Err(problem.1)), |entry| take(self, &origin, entry));
            match taken.map_err(Halt::Error).and_then(|taken| {
                if settings.interrupt.is_raised() { Err(Halt::Stopped) } else { Ok(taken) }
            }) {
                Ok(Ok(())) => used += 1,
                Ok(Err(cause)) => {
                    self.problem(&origin, &format!("not used: {cause}"));
                    // A title says less about what is wrong than the first line that has a board.
                    let is_title = |cause: &str| cause.starts_with(NO_FEN);
                    if first_problem
                        .as_ref()
                        .is_none_or(|known| is_title(&known.1) && !is_title(&cause))
                    {
                        first_problem = Some((line, cause));
                    }
                    unused += 1;
                }
                Err(stopped) => {
                    halt = Some(stopped);
                    return Err("the reading was cut short".into());
                }
            }
            if used == 0 && unused >= MAX_PREAMBLE { Err(unusable(&first_problem)) } else { Ok(()) }
        });
        let refused =
            |cause: String| Err(Error::Input(printable(&format!("{name}: {cause}"))).into());
        match (halt, outcome) {
            (Some(halt), _) => Err(halt),
            (_, Err(cause)) => refused(cause),
            _ if used == 0 => refused(unusable(&first_problem)),
            _ => Ok((used, unused)),
        }
    }

    /// Reads `--positions`: each board for the `legal` level, and each slider on it for the others.
    /// Gives a digest of what was read, by which a resumed run knows the same file.
    pub(super) fn positions(&mut self, settings: &Settings, path: &Path) -> Result<Digest, Halt> {
        self.are_positions = true;
        let mut digest = Digest::NEW;
        let (used, _) = self.read_file(settings, (path, None), |inputs, origin, entry| {
            let position = entry.position.map(|position| Position {
                chess960: position.chess960 || settings.options.chess960,
                ..position
            });
            digest = digest.with(
                position
                    .as_ref()
                    .map_or_else(|_| entry.board.to_string(), Position::to_string)
                    .as_bytes(),
            );
            let sliders = entry
                .board
                .occupied()
                .iter()
                .filter_map(|square| SlidesCase::about(entry.board, square));
            let cases =
                sliders.flat_map(|case| [Case::Attacks(case.as_attacks(true)), Case::Slides(case)]);
            let before = inputs.count();
            for case in cases
                .chain(position.iter().map(|&position| Case::Legal(LegalCase::new(position, 1))))
            {
                inputs.add(settings, Given { case, origin: origin.into(), claim: None })?;
            }
            Ok(match position.err().filter(|_| settings.wants(Level::Legal)) {
                Some(cause) if inputs.count() > before => {
                    inputs.problem(origin, &format!("used at the slider levels only: {cause}"));
                    Ok(())
                }
                Some(cause) => Err(cause),
                None if inputs.count() == before => {
                    Err("it has no slider of those asked for".into())
                }
                None => Ok(()),
            })
        })?;
        self.remarks.push(format!("{}: {} read", path.display(), counted(used, "position")));
        Ok(digest)
    }

    /// Reads one case file, and gives the target that it names.
    pub(super) fn case_file(
        &mut self,
        settings: &Settings,
        path: &Path,
    ) -> Result<Option<String>, Error> {
        let CaseFile { case, target } = CaseFile::read(path)?;
        self.add(settings, Given { case, origin: path.display().to_string(), claim: None })?;
        Ok(target)
    }
}

/// The path if it is a file, else the files below it that `wanted` accepts, in order of their names.
pub(super) fn files(path: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut entries = entries.map_err(|cause| Error::in_file(path, cause))?;
    entries.sort();
    // Hidden files are editors' and operating systems' own, and a linked folder may be a loop.
    entries.retain(|entry| {
        !entry.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
    });
    entries.retain(|entry| if entry.is_dir() { !entry.is_symlink() } else { wanted(entry) });
    Ok(entries.iter().map(|entry| files(entry, wanted)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// Whether a file in a folder is taken for a case file.
pub(super) fn is_case_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
