//! Traces a shrunk case to the lowest layer that is wrong about the same pieces.
//!
//! The layers, from the lowest: reading the question, how each piece moves, the attack test, pins
//! and checks, the special moves, make, and unmake. A fault in one shows in all above it.

mod attack_test;
mod faults;
mod imagined;
mod king_safety;
mod loading;
mod movement;
mod playing;
mod searching;

use raydiff_board::{Move, Position};

use self::{
    attack_test::Attack,
    faults::{LegalFault, MoveSort},
    imagined::imagined_attack,
};
use super::{
    case::LegalCase,
    diagnose::{
        infer,
        made_wrongly::{self, Making},
        rules,
    },
    interface::clocks,
    sweep::table_faults,
    wrong_move::WrongMove,
};
use crate::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    error::Halt,
    question::Probe,
    symptom::{Symptom, Way},
};

/// The root of a shrunk case with this symptom and this diagnosis.
pub fn root(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    if is_own_root(diagnosis) {
        return Ok(Root::named(diagnosis));
    }
    if let Some(root) = table_faults::root(probe, case, symptom, diagnosis)? {
        return Ok(root);
    }
    if matches!(diagnosis, Diagnosis::MoveListOverflow | Diagnosis::ManyPieces) {
        return Ok(Root::at(LegalFault::Crowding.into()));
    }
    if clocks::threshold(probe, case)?.is_some() {
        return Ok(Root::at(LegalFault::Clock.into()));
    }
    if case.depth > 1 {
        return root_of_search(probe, case);
    }
    if !case.moves.is_empty() {
        return playing::root(probe, case, diagnosis);
    }
    if let Some(wrong) = infer::subject(probe, case, symptom)? {
        return root_of_move(probe, &wrong, diagnosis);
    }
    root_of_list(probe, case, symptom, diagnosis)
}

/// The fault of a target that plays moves of this sort wrongly.
pub fn fault_of_playing(position: &Position, mv: Move) -> Fault {
    LegalFault::Playing(MoveSort::of(position, mv)).into()
}

/// Whether the experiments that gave this diagnosis have already found the lowest layer.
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
    )
}

fn root_of_search(probe: &mut dyn Probe<LegalCase>, case: &LegalCase) -> Result<Root, Halt> {
    let Making::Wrong(made) = made_wrongly::in_tree(probe, case)? else {
        return searching::root(probe, case);
    };
    let root = playing::root_in_make(probe, &made.start, made.moves[0])?.unwrap_or_default();
    // The diagnosis has said it already.
    Ok(Root { observed: None, look: None, ..root })
}

/// The root of one wrong move from a FEN.
fn root_of_move(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    if let Some(root) = loading::root_in_crowding(probe, wrong)? {
        return Ok(root);
    }
    // An engine may look up checks only when it loads a FEN, so this comes before the reader.
    if let Some(root) = table_faults::root_in_lookup(probe, wrong)? {
        return Ok(root);
    }
    if let Some(root) = loading::root_in_reader(probe, wrong)? {
        return Ok(root);
    }
    if let Some(root) = loading::root_in_square(probe, wrong)? {
        return Ok(root);
    }
    let by_rules = rules::explain(&wrong.position, wrong.way, wrong.mv).diagnosis;
    if diagnosis != by_rules && is_of_rays(wrong, diagnosis) {
        return Ok(table_faults::root_of_rays(wrong, diagnosis));
    }
    if let Some(root) = searching::root_in_sibling(probe, wrong)? {
        return Ok(root);
    }
    if let Some(attack) = Attack::against(wrong) {
        let root = king_safety::root(probe, wrong, &attack)?;
        return or_in_make(probe, wrong, root);
    }
    if let Some(root) = root_below_rules(probe, wrong, diagnosis)? {
        return Ok(root);
    }
    let mut root = Root::named(diagnosis);
    root.faults.extend(movement::stand_ins(probe, wrong)?);
    if wrong.way == Way::Missing {
        return or_in_make(probe, wrong, root);
    }
    Ok(root)
}

/// Whether a slider's wrong move was named by the experiments on its rays.
fn is_of_rays(wrong: &WrongMove, diagnosis: Diagnosis) -> bool {
    let is_slider = wrong.mover().is_some_and(|role| role.slider().is_some());
    is_slider && !matches!(diagnosis, Diagnosis::PhantomCheck | Diagnosis::NoMoves)
}

/// The root of a legal move that is listed wrongly, if that lies in the piece's own moves or in the
/// attack test.
fn root_below_rules(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    diagnosis: Diagnosis,
) -> Result<Option<Root>, Halt> {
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
) -> Result<Option<Root>, Halt> {
    if wrong.way != Way::Missing {
        return Ok(None);
    }
    let Some(attack) = imagined_attack(probe, wrong)? else { return Ok(None) };
    let mut root = attack.root(probe, Way::Missing)?;
    root.is_echo |= diagnosis != Diagnosis::KingMissing;
    Ok(Some(root))
}

/// Many engines test a move by making it. A special move or the king's then passes or fails that
/// test wrongly where it is made wrongly: the victim, the new piece or the king is out of place.
fn or_in_make(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    otherwise: Root,
) -> Result<Root, Halt> {
    let sort = MoveSort::of(&wrong.position, wrong.mv);
    let rule = rules::explain(&wrong.position, wrong.way, wrong.mv).diagnosis;
    let hangs_on_make = match rule {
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
    if !hangs_on_make {
        return Ok(otherwise);
    }
    Ok(playing::root_in_make(probe, &wrong.position, wrong.mv)?.unwrap_or(otherwise))
}

/// The root of an answer that names no one move: a total, an empty list or a failure. Each move
/// that may be the wrong one is put to the lower layers, until one of them is wrong about it.
fn root_of_list(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    let way = match symptom {
        Symptom::Total(way) => way,
        Symptom::NoMoves => Way::Missing,
        Symptom::NoMovesWhenDrawn if diagnosis == Diagnosis::NoMoves => Way::Missing,
        _ => return Ok(Root::named(diagnosis)),
    };
    let candidates = infer::candidates(&case.start, way).into_iter();
    let suspects: Vec<_> =
        candidates.map(|mv| WrongMove { position: case.start, way, mv }).collect();
    if way == Way::Missing {
        for wrong in &suspects {
            // Only there has the diagnosis seen that other squares do get their moves.
            if symptom == Symptom::NoMovesWhenDrawn
                && let Some(root) = loading::root_in_square(probe, wrong)?
            {
                return Ok(Root { is_echo: true, ..root });
            }
            if let Some(root) = movement::root_on_bare_board(probe, wrong, diagnosis)? {
                return Ok(Root { is_echo: true, ..root });
            }
        }
    }
    for wrong in &suspects {
        let root = match Attack::against(wrong) {
            Some(attack) => king_safety::root_below_rules(probe, wrong, &attack)?,
            None => root_below_rules(probe, wrong, diagnosis)?,
        };
        if let Some(root) = root {
            return Ok(Root { is_echo: true, ..root });
        }
    }
    Ok(Root::default())
}
