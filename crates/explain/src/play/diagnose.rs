//! Names what an engine has played wrongly.

use raydiff_board::Move;
use raydiff_cases::{
    legal::{
        case::before_double_step,
        rules::{
            self,
            after_moves::{made_wrong, wrong_rights},
        },
    },
    play::{Ask, PlayCase},
};
use raydiff_question::{
    diagnosis::Diagnosis,
    error::Halt,
    explanation::Explanation,
    geometry::Event,
    offers::Offer,
    symptom::{Symptom, Way},
    traits::{Probe, Question},
};

use crate::edit::{Outcome, outcome};

type Found = Result<Option<Explanation>, Halt>;

/// A forced move is lost from a FEN with an en passant square, and played after the double push.
pub fn en_passant_misread(
    probe: &mut dyn Probe<PlayCase>,
    case: &PlayCase,
    symptom: Symptom,
) -> Found {
    let is_from_fen = case.line.moves.is_empty() && case.ask == Ask::BestMove;
    let played = before_double_step(&case.line.start).filter(|_| is_from_fen);
    let Some(played) = played.filter(|_| probe.offers().has(Offer::Moves)) else { return Ok(None) };
    let is_no_choice = matches!(symptom, Symptom::Move(Way::Missing, _) | Symptom::Failure(_));
    let double_push = played.moves[0];
    if !is_no_choice || outcome(probe, &case.on(played), symptom)? != Outcome::Cured {
        return Ok(None);
    }
    Ok(Some(Diagnosis::EnPassantUnread.because(format!(
        "The target is correct here after it has played {double_push}, but not from the FEN."
    ))))
}

/// Says which move of the expected line is illegal, and why.
pub fn illegal_pv(probe: &mut dyn Probe<PlayCase>, case: &PlayCase, symptom: Symptom) -> Found {
    let answer = probe.answer(case)?.filter(|_| symptom == Symptom::IllegalPv);
    let line = answer.as_ref().and_then(|answer| answer.illegal_line(&case.line.end()));
    let Some((&illegal, legal)) = line.and_then(<[Move]>::split_last) else { return Ok(None) };
    let position = legal.iter().fold(case.line.clone(), |line, &mv| line.child(mv)).end();
    let rule = rules::explain(&position, Way::Extra, illegal).why;
    Ok(Some(Diagnosis::IllegalPv.because(format!(
        "The target's principal variation or ponder move ends in the illegal move {illegal}, at two \
         depths of search. {rule}"
    ))))
}

/// The engine answers for the side that is not to move.
pub fn wrong_side(probe: &mut dyn Probe<PlayCase>, case: &PlayCase, symptom: Symptom) -> Found {
    let answer = probe.answer(case)?.filter(|_| symptom == Symptom::WrongSide);
    let Some(answer) = answer else { return Ok(None) };
    let seen =
        format!("The target plays {answer}, which moves a piece of {}.", !case.line.end().turn);
    Ok(Some(match case.line.moves.last() {
        Some(last) => Diagnosis::NotPlayed.because(format!("{seen} So it has not played {last}.")),
        None => Diagnosis::WrongSide.because(seen).without_hint(),
    }))
}

/// The engine is wrong after the moves, and correct from the FEN that they lead to.
pub fn after_moves(probe: &mut dyn Probe<PlayCase>, case: &PlayCase, symptom: Symptom) -> Found {
    let from_fen = case.folded();
    let can_compare =
        !case.line.moves.is_empty() && probe.offers().includes(from_fen.offers_needed());
    if !can_compare || !probe.is_right(&from_fen)? {
        return Ok(None);
    }
    let seen =
        format!("{} From the FEN of this board it is correct.", what_was_seen(case, symptom));
    if let Symptom::Move(way, mv) = symptom
        && let Some(rights) = wrong_rights(&case.line, way, mv)
    {
        return Ok(Some(rights.diagnosis.because(format!("{seen} {}", rights.why))));
    }
    let events = (0..case.line.moves.len())
        .map(|ply| Event::of(&case.line.after(ply), case.line.moves[ply]));
    let diagnosis = events.map(made_wrong).min().unwrap_or(Diagnosis::MoveMade);
    Ok(Some(diagnosis.because(format!("{seen} So it reads or makes the moves wrongly."))))
}

/// The rule that the move breaks, or that allows it.
pub fn by_rule(_: &mut dyn Probe<PlayCase>, case: &PlayCase, symptom: Symptom) -> Found {
    let seen = what_was_seen(case, symptom);
    let Symptom::Move(way, mv) = symptom else {
        return Ok(Some(Diagnosis::NoMoves.because(seen).without_hint()));
    };
    let by_history = wrong_rights(&case.line, way, mv).filter(|_| way == Way::Extra);
    let rule = by_history.unwrap_or_else(|| rules::explain(&case.line.end(), way, mv));
    Ok(Some(rule.diagnosis.because(format!("{seen} {}", rule.why)).without_hint()))
}

fn what_was_seen(case: &PlayCase, symptom: Symptom) -> String {
    match (symptom, case.ask) {
        (Symptom::Move(_, mv), Ask::Refuse(_)) => {
            format!("The target is sent {mv} and plays it, though it refuses other illegal moves.")
        }
        (Symptom::Move(Way::Extra, mv), _) => format!("The target plays {mv}."),
        (Symptom::Move(..), _) => "The target gives no move, and there is exactly one.".into(),
        _ => "The target gives no move, and the game is not over.".into(),
    }
}
