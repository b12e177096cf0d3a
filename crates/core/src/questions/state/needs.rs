//! Changes one thing at a time in a shrunk case, to find what its fault cannot do without.

use raydiff_board::{Bitboard, Position};

use super::{
    answer::status_of,
    case::{Ask, StateCase},
    fair::{is_fair, with_clock},
    line::Line,
    stored::to_fields,
};
use crate::{causes::needs::Conditions, error::Halt, offers::Offer, question::Probe};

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
    let of_clock = change_of_clock(probe, case)?;
    for change in changes(case, of_clock) {
        if !can_tell(case, &change.case) {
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

/// Takes one off the halfmove clock if that is enough to make the target right, and else resets it.
fn change_of_clock(probe: &mut dyn Probe<StateCase>, case: &StateCase) -> Result<Change, Halt> {
    let clock = case.line.start.halfmove;
    let starting_at = |halfmove| case.with_starts(|start| Position { halfmove, ..start });
    if clock > 1 {
        let lower = starting_at(clock - 1);
        if can_tell(case, &lower) && probe.is_right(&lower)? {
            let need = format!("the halfmove clock starts at {clock}, not at {}", clock - 1);
            return Ok(Change { case: lower, need, any: None });
        }
    }
    let need = "the halfmove clock does not start at 0".into();
    Ok(Change { case: starting_at(0), need, any: None })
}

fn changes(case: &StateCase, of_clock: Change) -> Vec<Change> {
    let change = |case, need: &str, any| Change { case, need: need.into(), any };
    let mut changes =
        vec![change(case.with_lines(Line::without_undo), "a move is taken back", None)];
    let is_about_moves = match case.ask {
        Ask::KeyAsLoaded | Ask::KeyPair(_) => true,
        Ask::Status(words) => words.has(Offer::Repetition),
        _ => false,
    };
    if !case.has_undo() && !is_about_moves {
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
        of_clock,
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
        // That changes the side to move, but each piece's colour and square too.
        change(flipped, "White and Black are this way round", Some("colour")),
    ]);
    changes
}

fn can_tell(case: &StateCase, changed: &StateCase) -> bool {
    changed != case && is_fair(changed) && asks_the_same(case, changed)
}

/// Whether the words that are asked about hold in both cases alike. A change that ends a
/// repetition says nothing of why it was missed.
fn asks_the_same(case: &StateCase, changed: &StateCase) -> bool {
    let Ask::Status(words) = case.ask else { return true };
    status_of(&case.line).among(words) == status_of(&changed.line).among(words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        function_target::FunctionTarget,
        oracle::Oracle,
        probe::{CachedProbe, ProbeLimits},
        question::Question,
        questions::state::answer::StateAnswer,
    };

    #[test]
    fn a_clock_is_needed_at_the_value_where_the_fault_begins() {
        let mut target = FunctionTarget::new(|case: &StateCase| {
            if case.line.end().halfmove >= 50 {
                return Ok(StateAnswer::Status(Offer::Stalemate.into()));
            }
            Ok(case.right(Oracle::Fast))
        });
        let mut probe = CachedProbe::new(&mut target, Oracle::Fast, ProbeLimits::default());
        let line = "4k3/8/8/8/8/8/8/4K2R w - - 50 60".parse().unwrap();
        let case = StateCase { line, ask: Ask::Status(Offer::Stalemate.into()) };
        let mut found = Conditions::default();
        vary(&mut probe, &case, &mut found).unwrap();
        let needs: Vec<&str> = found.needs.iter().map(|need| need.text.as_str()).collect();
        assert_eq!(needs, ["the halfmove clock starts at 50, not at 49"]);
    }
}
