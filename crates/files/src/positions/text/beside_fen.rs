//! Reads what a line has beside its FEN: counts, moves, and whatever else it expects.

use raydiff_board::Move;

use super::{
    cells::{DELIMITERS, whole_number},
    header::{MovesCell, Row},
    labelled::labelled_counts,
    log::ends_in_position_command,
    opcodes::other_opcodes,
    unlabelled::UnlabelledReader,
};
use crate::positions::{
    entry::{Count, Entry},
    move_list::{ListedMove, compare_legal_moves, first_of_only_moves, play_or_compare},
};

/// Reads what a row under a header has beside its FEN.
pub fn read_row(entry: &mut Entry, row: &Row, after_fen: &str, unlabelled: &mut UnlabelledReader) {
    let moves = row.moves();
    match row.counts() {
        Some(counts) => {
            entry.counts = counts;
            entry.not_compared = row.other_columns();
        }
        // The numbers beside a puzzle's moves are its rating and the like.
        None if moves.is_some() => entry.not_compared = row.other_columns(),
        None => {
            entry.counts = counts_after_fen(entry, after_fen, unlabelled);
            if entry.counts == Ok(Vec::new()) {
                entry.not_compared = row.other_columns();
            }
        }
    }
    if let Some(MovesCell { name, text, are_all_legal }) = moves {
        let moves = ListedMove::all_in(text);
        if are_all_legal {
            compare_legal_moves(entry, &moves);
        } else {
            play_or_compare(entry, name, &moves);
        }
    }
}

/// Reads what a line under no header has around its FEN.
pub fn read_plain_line(
    entry: &mut Entry,
    before_fen: &str,
    after_fen: &str,
    unlabelled: &mut UnlabelledReader,
) {
    if let Some(moves) = puzzle_moves(after_fen) {
        play_or_compare(entry, "moves", &ListedMove::all_in(moves));
        entry.not_compared.push("the cells after the moves".into());
        return;
    }
    if let Some(first) = first_of_only_moves(after_fen) {
        entry.not_compared.push(first.into());
        return;
    }
    entry.counts = counts_after_fen(entry, after_fen, unlabelled);
    entry.not_compared = other_opcodes(after_fen);
    // What a log has before `position` is the time and the engine's name.
    if entry.counts == Ok(Vec::new()) && !ends_in_position_command(before_fen) {
        entry.counts = refuse_unread_counts(before_fen).map(|()| Vec::new());
    }
}

/// The moves in a row of Lichess's puzzles: the cell after the FEN, with more cells to come.
fn puzzle_moves(after_fen: &str) -> Option<&str> {
    let (cell, _) = after_fen.strip_prefix(',')?.split_once(',')?;
    let is_line = cell.contains(' ') && cell.split(' ').all(|word| word.parse::<Move>().is_ok());
    if is_line { Some(cell) } else { None }
}

fn counts_after_fen(
    entry: &Entry,
    after_fen: &str,
    unlabelled: &mut UnlabelledReader,
) -> Result<Vec<Count>, String> {
    let position = entry.end()?;
    let labelled = labelled_counts(after_fen)?;
    if !labelled.is_empty() {
        return Ok(labelled);
    }
    unlabelled.counts(&position, after_fen)
}

/// A position with no counts after it may have them elsewhere, which must not pass unnoticed.
fn refuse_unread_counts(before_fen: &str) -> Result<(), String> {
    if before_fen.contains("\":") {
        return Err("this looks like JSON, which may have only comments before it".into());
    }
    let words = before_fen.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
    // One number may be the position's own.
    if words.filter(|word| whole_number(word.trim_matches('"')).is_ok()).count() > 1 {
        return Err("numbers before the FEN need a header, such as `depth,nodes,fen`".into());
    }
    Ok(())
}
