//! Changes one thing at a time in a shrunk case, to find what its fault cannot do without.

use raydiff_board::{Bitboard, Position};

use super::{
    answer::status_of,
    case::{Ask, StateCase},
    fair::{is_fair, with_clock},
    line::Line,
    stored::to_fields,
};
use crate::{causes::needs::Conditions, error::Halt, question::Probe};

/// The case with one thing changed.
struct Change {
    case: StateCase,
    /// What the fault needs, if the target is right about that case.
    need: String,
    /// What makes no difference, if it is not.
    any: Option<&'static str>,
}

/// Adds what the fault needs, and what it does not.
pub fn vary(
    probe: &mut dyn Probe<StateCase>,
    case: &StateCase,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    for change in changes(case) {
        if change.case == *case || !is_fair(&change.case) || !asks_the_same(case, &change.case) {
            continue;
        }
        if probe.is_right(&change.case)? {
            conditions.need(change.need, to_fields(&change.case));
        } else {
            conditions.any.extend(change.any.map(String::from));
        }
    }
    Ok(())
}

fn changes(case: &StateCase) -> Vec<Change> {
    let start = case.line.start;
    let change = |case, need: &str, any| Change { case, need: need.into(), any };
    let mut changes =
        vec![change(case.with_lines(Line::without_undo), "a move is taken back", None)];
    if !case.has_undo() && !matches!(case.ask, Ask::KeyAsLoaded | Ask::KeyPair(_)) {
        let loaded = case.on(Line::loaded(case.line.end()));
        changes.push(change(
            loaded,
            "the position is played, not loaded",
            Some("loaded or played"),
        ));
    }
    let mut flipped = case.flipped();
    if !is_fair(&flipped) {
        flipped = flipped.with_starts(|start| with_clock(start, start.halfmove));
    }
    changes.extend([
        change(
            case.with_starts(|start| Position { halfmove: 0, ..start }),
            "the halfmove clock does not start at 0",
            None,
        ),
        change(
            case.with_starts(|start| Position { castling: Bitboard::EMPTY, ..start }),
            "a castling right is held",
            None,
        ),
        change(
            case.with_starts(|start| Position { en_passant: None, ..start }),
            "the FEN has an en passant square",
            None,
        ),
        change(flipped, &format!("{} is to move in the FEN", start.turn), Some("colour")),
    ]);
    changes
}

/// Whether the words that are asked about hold in both cases alike. A change that ends a
/// repetition says nothing of why it was missed.
fn asks_the_same(case: &StateCase, changed: &StateCase) -> bool {
    let Ask::Status(words) = case.ask else { return true };
    status_of(&case.line).among(words) == status_of(&changed.line).among(words)
}
