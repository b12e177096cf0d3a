//! From a file of positions to the user's cases, with every line accounted for.

use std::{ops::ControlFlow, path::Path};

use raydiff_board::{Board, Position};
use raydiff_campaign::{Inputs, Selection};
use raydiff_cases::{
    legal::LegalCase,
    registry::{Case, Level, Registered},
    stream::{GivenCase, GivenGame},
    with_question,
};
use raydiff_corpus::text_file::open_text;
use raydiff_import::{Entry, LineKind, ReadOptions, UnusableLine, read_positions};
use raydiff_question::{
    error::{Error, Halt},
    stop::Stop,
    text::{Digest, counted, join, printable},
};

use crate::file_summary::FileSummary;

/// A file that has this many lines and no position among them is not read to its end.
const MAX_PREAMBLE: u64 = 10_000;

/// What is said of a file's expectations where only its positions are used.
pub const LEFT_TO_SUITE: &str =
    "its counts and lists of moves are compared by `raydiff suite`, not here";

/// What became of one entry of a file.
pub enum Usage {
    /// As one position.
    Used,
    /// As all the positions that its moves pass through.
    UsedAsGame,
    /// For this cause.
    NotUsed(String),
}

/// What a command does with a file's counts and lists of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expectations {
    /// One that cannot be compared is then bad input.
    Compared,
    Ignored,
}

/// Gives `add` each entry of a file with its origin, and notes those that are not used.
pub fn read_entries(
    inputs: &mut Inputs,
    path: &Path,
    options: ReadOptions,
    expectations: Expectations,
    interrupt: &Stop,
    mut add: impl FnMut(&mut Inputs, &str, &Entry) -> Result<Usage, Error>,
) -> Result<FileSummary, Halt> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
    let refused = |cause: String| Halt::Error(Error::Input(printable(&format!("{name}: {cause}"))));
    let mut summary = FileSummary::default();

    let mut take = |entry: Result<Entry, UnusableLine>| -> Result<(), Halt> {
        if interrupt.is_raised() {
            return Err(Halt::Stopped);
        }
        let unused = match entry {
            Err(unusable) => unusable,
            Ok(entry) => match add(inputs, &origin(&name, &entry), &entry)? {
                Usage::NotUsed(cause) => UnusableLine {
                    has_expectations: entry.has_expectations() || entry.counts.is_err(),
                    ..UnusableLine::new(entry.line, cause, LineKind::Faulty)
                },
                usage => {
                    summary.add_used(&entry, matches!(usage, Usage::UsedAsGame));
                    if let Some(UnusableLine { line, cause, .. }) = &entry.played.cut_short {
                        let cause = format!("{cause}; the moves before it are used");
                        inputs.problem(&format!("{name}:{line}"), &cause);
                    }
                    return Ok(());
                }
            },
        };
        let place = format!("{name}:{}", unused.line);
        if unused.has_expectations && expectations == Expectations::Compared {
            inputs.misread(&place, &format!("its counts were not compared: {}", unused.cause));
        } else if unused.kind != LineKind::Log {
            inputs.problem(&place, &format!("not used: {}", unused.cause));
        }
        summary.add_unused(unused);
        if summary.used == 0 && summary.passed_over() >= MAX_PREAMBLE {
            return Err(refused(summary.refusal()));
        }
        Ok(())
    };

    let mut taken = Ok(());
    let read = read_positions(open_text(path)?, options, &mut |entry| {
        taken = take(entry);
        if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    taken?;
    read.map_err(refused)?;
    if summary.used == 0 {
        return Err(refused(summary.refusal()));
    }
    Ok(summary)
}

fn origin(file: &str, entry: &Entry) -> String {
    match entry.played.game {
        Some(game) => format!("{file}:{}, game {game}", entry.line),
        None => format!("{file}:{}", entry.line),
    }
}

/// The game of an entry that has moves, or is a part of a PGN game.
pub fn game_of(entry: &Entry, origin: &str) -> Option<GivenGame> {
    let start = *entry.position.as_ref().ok()?;
    let played = &entry.played;
    if played.moves.is_empty() && played.game.is_none() {
        return None;
    }
    let whole = LegalCase { start, moves: played.moves.clone(), depth: 1 };
    Some(GivenGame { whole, first_new: played.first_new, origin: origin.into() })
}

/// Reads `--positions`: each question makes its own cases of each board. Returns a digest of what
/// was read, by which a resumed run knows the same file.
pub fn add_positions(
    inputs: &mut Inputs,
    path: &Path,
    selection: &Selection,
    interrupt: &Stop,
) -> Result<Digest, Halt> {
    let mut digest = Digest::NEW;
    let mut has_expectations = false;
    let options = ReadOptions { columns: None, chess960: selection.chess960 };
    let add = |inputs: &mut Inputs, origin: &str, entry: &Entry| {
        let text = entry.position.as_ref().map_or(entry.board.to_string(), Position::to_string);
        digest = digest.with(text.as_bytes()).with(join(&entry.played.moves, " ").as_bytes());
        has_expectations |= entry.has_expectations();
        match game_of(entry, origin) {
            Some(game) => add_game(inputs, game, selection),
            None => add_position(inputs, origin, entry, selection),
        }
    };
    let summary = read_entries(inputs, path, options, Expectations::Ignored, interrupt, add)?;

    let mut parts = Vec::new();
    if summary.used > summary.used_as_games {
        parts.push(format!("{} read", counted(summary.used - summary.used_as_games, "position")));
    }
    parts.extend(summary.games_text());
    if has_expectations {
        parts.push(LEFT_TO_SUITE.into());
    }
    parts.extend(summary.not_compared_text());
    inputs.remark(format!("{}: {}", path.display(), parts.join("; ")));
    Ok(digest)
}

/// One position makes many cases at the other levels. So they get only the end of a game, unless
/// the user has named them.
fn add_game(inputs: &mut Inputs, game: GivenGame, selection: &Selection) -> Result<Usage, Error> {
    let last = game.whole.moves.len();
    for level in Level::ALL.iter().copied().filter(|&level| level != Level::Legal) {
        let is_named = selection.levels.contains(&level);
        for plies in game.plies().filter(|&plies| is_named || plies == last) {
            let position = game.whole.after(plies);
            add_cases(inputs, level, &position.board, Some(&position), &game.case(plies).origin)?;
        }
    }
    inputs.add_game(game)?;
    Ok(Usage::UsedAsGame)
}

fn add_position(
    inputs: &mut Inputs,
    origin: &str,
    entry: &Entry,
    selection: &Selection,
) -> Result<Usage, Error> {
    let count_before = inputs.count();
    for &level in Level::ALL {
        add_cases(inputs, level, &entry.board, entry.position.as_ref().ok(), origin)?;
    }
    let has_added = inputs.count() > count_before;
    Ok(match &entry.position {
        Err(cause) if selection.has_level(Level::Legal) => {
            if !has_added {
                return Ok(Usage::NotUsed(cause.clone()));
            }
            inputs.problem(origin, &format!("used at the slider levels only: {cause}"));
            Usage::Used
        }
        _ if has_added => Usage::Used,
        Err(cause) if selection.has_level(Level::State) => Usage::NotUsed(cause.clone()),
        _ => Usage::NotUsed("it gives no case for the levels and sliders asked for".into()),
    })
}

/// Adds the cases that one level makes of a board.
fn add_cases(
    inputs: &mut Inputs,
    level: Level,
    board: &Board,
    position: Option<&Position>,
    origin: &str,
) -> Result<(), Error> {
    for case in with_question!(level, Q => cases_about::<Q>(board, position)) {
        inputs.add_if_wanted(GivenCase { case, origin: origin.into(), claim: None })?;
    }
    Ok(())
}

fn cases_about<Q: Registered>(board: &Board, position: Option<&Position>) -> Vec<Case> {
    Q::about_board(board, position).into_iter().map(Q::into_case).collect()
}
