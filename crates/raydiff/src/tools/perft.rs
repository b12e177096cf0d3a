//! `perft`: the count under each move.

use std::{
    fmt::Write,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering},
    thread,
};

use raydiff_board::Position;
use raydiff_movegen::play;

use crate::{
    Error,
    answer::{Answer, Perft},
    case::Case,
    commands::Settings,
    oracle::{self, legal_moves, nodes},
    read::question,
    target::{self, Halt},
};

/// Perft at depth 1 or more by our fastest generator, on so many threads.
pub fn divide(position: &Position, depth: u32, jobs: usize) -> Perft {
    let moves = legal_moves(position);
    if jobs == 1 || depth < 4 {
        return oracle::rows(position, moves, depth, nodes);
    }
    // Two plies give hundreds of tasks, so that no thread is left with one long one.
    let children = moves.iter().map(|&mv| play(position, mv)).enumerate();
    let tasks: Vec<_> = children
        .flat_map(|(row, child)| {
            legal_moves(&child).into_iter().map(move |mv| (row, play(&child, mv)))
        })
        .collect();
    let (next, sums) =
        (AtomicUsize::new(0), moves.iter().map(|_| AtomicU64::new(0)).collect::<Vec<_>>());
    thread::scope(|scope| {
        for _ in 0..jobs.min(tasks.len()) {
            scope.spawn(|| {
                while let Some((row, position)) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                    sums[*row].fetch_add(nodes(position, depth - 2), Ordering::Relaxed);
                }
            });
        }
    });
    Perft::divided(moves.into_iter().zip(sums.into_iter().map(AtomicU64::into_inner)))
}

/// Stockfish's divide format.
pub fn divide_text(perft: &Perft) -> String {
    let mut text = String::new();
    for (mv, leaves) in perft.rows.iter().flatten() {
        let _ = writeln!(text, "{mv}: {leaves}");
    }
    text + &format!("\nNodes searched: {}\n", perft.total)
}

/// Perft by the settings' target if there is one, else by our fastest generator. Nothing is compared.
pub fn perft(settings: &Settings, fen: &str, depth: u32) -> Result<Perft, Halt> {
    let case = question(fen, settings.options.chess960, depth.max(1))?;
    if depth == 0 {
        return Ok(Perft { total: 1, rows: None });
    }
    let subjects = target::open(
        &settings.targets,
        &settings.options,
        case.start.chess960,
        &settings.interrupt,
    )?;
    let Some(subject) = subjects.first() else {
        return Ok(divide(&case.end(), depth, settings.jobs.map_or(1, std::num::NonZero::get)));
    };
    let refused = |why: String| {
        Err(Error::CouldNotTest(format!("{} {why}", crate::text::printable(&subject.name))).into())
    };
    if case.start.chess960 && !subject.chess960 {
        return refused("does not play Chess960".into());
    }
    match target::ask(&mut *(subject.connect)(), &Case::Legal(case))? {
        Answer::Perft(perft) => Ok(perft),
        other => refused(other.failure().map(|failure| failure.described()).unwrap_or_default()),
    }
}
