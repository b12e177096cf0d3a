//! Follows a wrong answer back to its cause, so that its echoes are not tallied.

use super::{Lead, Probe, Symptom, Way};
use crate::{
    case::{Case, LegalCase},
    target::Halt,
};

/// How many wrong subtrees of one deep case are followed.
const BRANCHES: usize = 2;

/// The causes of the answer that the probe has for a case: at least one, if that is wrong.
pub fn localise(probe: &mut Probe, case: &Case) -> Result<Vec<Lead>, Halt> {
    let mut leads = Vec::new();
    if let Case::Legal(case) = case
        && along_moves(probe, case, 0, &mut leads)?
        && case.depth > 1
    {
        in_tree(probe, case, BRANCHES, &mut leads)?;
    }
    if leads.is_empty() {
        let deep = case.legal().is_some_and(|case| case.depth > 1);
        for symptom in probe.symptoms(case)? {
            let vague = deep && !matches!(symptom, Symptom::Failure(_));
            leads.push(Lead {
                case: case.clone(),
                symptom: if vague { Symptom::Inconsistent } else { symptom },
            });
        }
    }
    Ok(leads)
}

fn lead(case: &LegalCase, symptom: Symptom) -> Lead {
    Lead { case: Case::Legal(case.clone()), symptom }
}

/// Looks at the move list after each prefix from `first` on. Says whether the target is still on
/// the right board at the end.
fn along_moves(
    probe: &mut Probe,
    case: &LegalCase,
    first: usize,
    leads: &mut Vec<Lead>,
) -> Result<bool, Halt> {
    for plies in first..=case.moves.len() {
        let prefix = case.prefix(plies);
        let played = probe.legal(&prefix)?;
        if played.is_empty() {
            continue;
        }
        // What the FEN alone shows too is a fault of generation; the rest is left over from a move.
        let fresh = prefix.folded(plies);
        let from_fen = probe.legal(&fresh)?;
        leads.extend(from_fen.iter().map(|&symptom| lead(&fresh, symptom)));
        let known = leads.len();
        leads.extend(
            played.iter().filter(|s| !from_fen.contains(s)).map(|&symptom| lead(&prefix, symptom)),
        );
        let goes_on = match case.moves.get(plies) {
            Some(_) => probe.follows(case, plies)?,
            None => probe.perft(&prefix)?.is_some_and(|got| got.rows.is_some()),
        };
        if leads.len() > known || !goes_on {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Descends into the wrong subtrees of a deep case whose moves the target has followed.
fn in_tree(
    probe: &mut Probe,
    case: &LegalCase,
    mut branches: usize,
    leads: &mut Vec<Lead>,
) -> Result<(), Halt> {
    let (got, right) = (probe.perft(case)?, probe.right(case));
    let rows = got.as_ref().filter(|got| got.rows.is_some());
    let listed = probe.perft(&case.prefix(case.moves.len()))?;
    let playable = |&mv: &_| {
        listed.as_ref().is_some_and(|listed| listed.rows.is_none() || listed.under(mv).is_some())
    };
    for mv in right
        .moves()
        .filter(playable)
        .filter(|&mv| rows.is_none_or(|got| got.under(mv) != right.under(mv)))
    {
        let child = case.child(mv);
        if !probe.legal(&child)?.is_empty() {
            if along_moves(probe, &child, child.moves.len(), leads)? && child.depth > 1 {
                in_tree(probe, &child, 1, leads)?;
            }
        } else if rows.is_none() {
            continue;
        }
        branches -= 1;
        if branches == 0 || rows.is_none() {
            break;
        }
    }
    let plays_illegal =
        leads.iter().any(|lead| matches!(lead.symptom, Symptom::Move(Way::Extra, _)));
    match probe.ask(&Case::Legal(case.clone()))?.failure() {
        Some(failure) if leads.is_empty() => leads.push(lead(case, Symptom::Failure(failure.kind))),
        // Every subtree that is asked about costs its size again, so a huge one is left at that.
        None if (leads.is_empty() || case.depth <= 3 && !plays_illegal)
            && probe.is_inconsistent(case)? =>
        {
            leads.push(lead(case, Symptom::Inconsistent))
        }
        _ => {}
    }
    Ok(())
}
