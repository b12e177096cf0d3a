//! The `Trace` rows of the table of edits. Each tests whether the bug is in one layer of the target.

use raydiff_board::Role;
use raydiff_cases::legal::case::LegalCase;
use raydiff_naive::Game;
use raydiff_question::{
    causes::fault::Root,
    diagnosis::Diagnosis,
    error::Halt,
    symptom::{Symptom, Way},
    traits::Probe,
};

use super::{
    Found,
    attack_test::Attack,
    faults::{LegalFault, MoveSort},
    illegal_moves,
    imagined::imagined_attack,
    king_safety, loading, movement, playing, searching, side_effect,
};
use crate::{
    edit::{Outcome, Shrunk},
    legal::{
        diagnose::{made_wrongly, made_wrongly::Making},
        reading::clocks::needed_clock,
        table_faults,
        wrong_move::WrongMove,
    },
};

/// Runs a row that is about one wrong move, if the case has one.
pub fn with_move(
    probe: &mut dyn Probe<LegalCase>,
    shrunk: &Shrunk<LegalCase>,
    row: fn(&mut dyn Probe<LegalCase>, &WrongMove) -> Found,
) -> Found {
    WrongMove::of(shrunk).map_or(Ok(None), |wrong| row(probe, &wrong))
}

/// The experiments that gave the diagnosis have already found the layer.
pub fn found_by_diagnosis(_: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    if matches!(shrunk.diagnosis, Diagnosis::MoveListOverflow | Diagnosis::ManyPieces) {
        return Ok(Some(Root::at(LegalFault::Crowding.into())));
    }
    Ok(is_own_root(shrunk.diagnosis).then(|| Root::named(shrunk.diagnosis)))
}

fn is_own_root(diagnosis: Diagnosis) -> bool {
    matches!(
        diagnosis,
        Diagnosis::SideMisread
            | Diagnosis::RightsMisread
            | Diagnosis::ClockMisread
            | Diagnosis::LineTooLong
            | Diagnosis::LongGame
            | Diagnosis::EnPassantUnread
            | Diagnosis::PromotionLetter
            | Diagnosis::NotPlayed
            | Diagnosis::WrongSide
            | Diagnosis::NoMovesWhenDrawn
            | Diagnosis::GameEndCounted
            | Diagnosis::LastPlyUntested
            | Diagnosis::OnlyDeep
            | Diagnosis::GameOver
    )
}

/// The bug needs a high halfmove clock or move number.
pub fn in_clock(probe: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    let clock = needed_clock(probe, &shrunk.case, shrunk.symptom)?;
    Ok(clock.map(|_| Root::at(LegalFault::Clock.into())))
}

/// A deep count is wrong: through a move that is made wrongly, or else in the search itself.
pub fn in_search(probe: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    if shrunk.case.depth == 1 {
        return Ok(None);
    }
    let Making::Wrong(made) = made_wrongly::in_tree(probe, &shrunk.case)? else {
        return searching::root(probe, &shrunk.case).map(Some);
    };
    let root = playing::root_in_make(probe, &made.start, made.moves[0])?.unwrap_or_default();
    // The diagnosis has said it already.
    Ok(Some(Root { observed: None, look: None, ..root }))
}

/// The case is wrong only after its moves.
pub fn in_played_moves(probe: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    if shrunk.case.moves.is_empty() {
        return Ok(None);
    }
    playing::root(probe, shrunk).map(Some)
}

/// The experiments on a slider's rays have already diagnosed its wrong move.
pub fn in_rays(_: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    let Some(wrong) = WrongMove::of(shrunk) else { return Ok(None) };
    let is_slider = wrong.mover().is_some_and(|role| role.slider().is_some());
    let not_of_rays = [wrong.rule(), Diagnosis::PhantomCheck, Diagnosis::NoMoves];
    let is_of_rays = is_slider && !not_of_rays.contains(&shrunk.diagnosis);
    Ok(is_of_rays.then(|| table_faults::root_of_rays(&wrong, shrunk.diagnosis)))
}

/// An extra move leaves the king attacked.
pub fn in_king_safety(probe: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    let Some(wrong) = WrongMove::of(shrunk) else { return Ok(None) };
    let Some(attack) = Attack::against(&wrong) else { return Ok(None) };
    let root = king_safety::root(probe, &wrong, &attack)?;
    or_in_make(probe, &wrong, root).map(Some)
}

/// A legal move is also wrong with no other piece on the board, or the target sees an attack where there is none.
pub fn in_movement_or_attack_test(
    probe: &mut dyn Probe<LegalCase>,
    shrunk: &Shrunk<LegalCase>,
) -> Found {
    let Some(wrong) = WrongMove::of(shrunk) else { return Ok(None) };
    root_below_rules(probe, &wrong, shrunk.diagnosis)
}

/// No layer below the wrong move's own rule is wrong.
pub fn in_own_rule(probe: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    let Some(wrong) = WrongMove::of(shrunk) else { return Ok(None) };
    if let Some(root) = illegal_moves::root_in_pin_or_check(probe, &wrong)? {
        return Ok(Some(root));
    }
    if let Some(root) = movement::root_of_castling_near_king(probe, &wrong)? {
        return Ok(Some(root));
    }
    let mut root = Root::named(shrunk.diagnosis);
    root.faults.extend(movement::stand_ins(probe, &wrong)?);
    if wrong.way == Way::Missing {
        root = or_in_make(probe, &wrong, root)?;
    }
    Ok(Some(root))
}

/// The root of an answer that shows no single wrong move: a total, an empty list or a failure. Each
/// move that could be the wrong one is tested, until a layer is found that is wrong about it.
pub fn in_any_move(probe: &mut dyn Probe<LegalCase>, shrunk: &Shrunk<LegalCase>) -> Found {
    let way = match shrunk.symptom {
        Symptom::Total(way) => way,
        Symptom::NoMoves => Way::Missing,
        Symptom::NoMovesWhenDrawn if shrunk.diagnosis == Diagnosis::NoMoves => Way::Missing,
        _ => return Ok(Some(Root::named(shrunk.diagnosis))),
    };
    Ok(root_of_suspects(probe, shrunk, way)?.map(side_effect))
}

fn root_of_suspects(
    probe: &mut dyn Probe<LegalCase>,
    shrunk: &Shrunk<LegalCase>,
    way: Way,
) -> Found {
    let &Shrunk { ref case, symptom, diagnosis, .. } = shrunk;
    let (unsafe_moves, impossible_moves): (Vec<_>, Vec<_>) =
        WrongMove::suspects(case.start, Way::Extra)
            .into_iter()
            .partition(|it| it.threat().is_some());
    if let Some(root) = illegal_moves::root_of_total(probe, &impossible_moves)? {
        return Ok(Some(root));
    }
    let suspects = WrongMove::suspects(case.start, way);
    for wrong in suspects.iter().filter(|_| way == Way::Missing) {
        // With no move at all, nothing shows that pieces on other squares do move.
        if symptom != Symptom::NoMoves
            && let Some(root) = loading::root_in_square(probe, wrong)?
        {
            return Ok(Some(root));
        }
        if let Some(root) = movement::root_on_bare_board(probe, wrong, diagnosis)? {
            return Ok(Some(root));
        }
    }
    // An engine that tests a move by making it miscounts if it makes a special move wrongly.
    let mut special_moves = Game::from(&case.start).pseudo_legal_moves();
    special_moves.retain(|&mv| MoveSort::of(&case.start, mv) < MoveSort::Capture);
    for mv in special_moves {
        if let Some(root) = playing::root_in_make(probe, &case.start, mv)? {
            return Ok(Some(root));
        }
    }
    for wrong in &suspects {
        let root = match Attack::against(wrong) {
            Some(attack) if attack.ask(probe, Way::Extra)? == Outcome::Kept => {
                Some(king_safety::root(probe, wrong, &attack)?)
            }
            Some(_) => None,
            None => root_below_rules(probe, wrong, diagnosis)?,
        };
        if root.is_some() {
            return Ok(root);
        }
    }
    // The king's own steps were tested with the attack test.
    let is_king_step = |it: &WrongMove| it.mover() == Some(Role::King) && it.castle().is_none();
    let others: Vec<_> = unsafe_moves.into_iter().filter(|it| !is_king_step(it)).collect();
    illegal_moves::root_of_total(probe, &others)
}

/// The root of a legal move that is listed wrongly, if that lies in the piece's own moves or in the
/// attack test.
fn root_below_rules(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    diagnosis: Diagnosis,
) -> Found {
    if wrong.way == Way::Extra {
        return Ok(None);
    }
    // Castling asks the attack test even on a bare board.
    if wrong.castle().is_some()
        && let Some(root) = root_in_attack_test(probe, wrong, diagnosis)?
    {
        return Ok(Some(root));
    }
    if let Some(mut root) = movement::root_on_bare_board(probe, wrong, diagnosis)? {
        root.faults.extend(movement::stand_ins(probe, wrong)?);
        return Ok(Some(root));
    }
    root_in_attack_test(probe, wrong, diagnosis)
}

fn root_in_attack_test(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    diagnosis: Diagnosis,
) -> Found {
    if wrong.way != Way::Missing {
        return Ok(None);
    }
    let Some(attack) = imagined_attack(probe, wrong)? else { return Ok(None) };
    let mut root = attack.root(probe, Way::Missing)?;
    root.is_echo |= diagnosis != Diagnosis::KingMissing;
    Ok(Some(root))
}

/// Many engines test a move by making it. If a special move or a king's move is made wrongly, that
/// test sees a piece on the wrong square, and so may accept or reject the move wrongly.
fn or_in_make(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    otherwise: Root,
) -> Result<Root, Halt> {
    let sort = MoveSort::of(&wrong.position, wrong.mv);
    let rule = wrong.rule();
    let depends_on_make = match rule {
        Diagnosis::EnPassantExposes
        | Diagnosis::EnPassantNoEvasion
        | Diagnosis::KingIntoCheck
        | Diagnosis::KingAlongCheck
        | Diagnosis::KingMissing
        | Diagnosis::CastlingIntoCheck => true,
        _ if sort == MoveSort::EnPassant => wrong.threat().is_some(),
        _ if sort == MoveSort::Promotion => wrong.way == Way::Missing,
        _ => sort == MoveSort::Lookalike,
    };
    if !depends_on_make {
        return Ok(otherwise);
    }
    Ok(playing::root_in_make(probe, &wrong.position, wrong.mv)?.unwrap_or(otherwise))
}
