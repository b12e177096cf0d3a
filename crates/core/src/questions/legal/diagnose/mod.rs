//! Names the mistake that a shrunk case shows. A wrong explanation is worse than none.

pub mod company;
pub mod crowding;
mod extra_move;
pub mod infer;
mod leaves;
pub mod made_wrongly;
pub mod make;
mod missing_move;
#[cfg(test)]
mod planted;
pub mod rules;
pub mod signature;
pub mod slider_faults;
mod suspects;
mod unmake;
mod whole_list;
mod wrong_move;
mod wrong_total;

use raydiff_board::{Move, Position};

use self::crowding::{crowding, tested_crowding};
use super::{
    boards::colours_exchanged, case::LegalCase, compare::features::features,
    sweep::table_faults::table_fault,
};
use crate::{
    diagnosis::Diagnosis,
    error::Halt,
    explanation::{Explanation, explain_failure},
    failure::{Failure, FindingKind},
    question::Probe,
    symptom::{Symptom, Way},
};

/// What the rules call a wrong move when the fault may lie in a slider's rays.
const POSSIBLE_SLIDER_FAULTS: [Diagnosis; 6] = [
    Diagnosis::SliderMissing,
    Diagnosis::ImpossibleMove,
    Diagnosis::Jumps,
    Diagnosis::CapturesOwn,
    Diagnosis::OwnSquareListed,
    Diagnosis::Duplicates,
];

/// Explains a wrong answer to a shrunk case. It may ask the target about cases like it.
pub fn diagnose(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Explanation, Halt> {
    if let Some(explanation) = underlying_fault(probe, case, symptom)? {
        return Ok(explanation);
    }
    let mut explanation = match symptom {
        Symptom::Move(way, mv) => wrong_move::diagnose(probe, case, way, mv)?,
        Symptom::Total(way) => wrong_total::diagnose(probe, case, way)?,
        Symptom::NoMovesWhenDrawn => return whole_list::no_moves_when_drawn(probe, case),
        Symptom::NoMoves if case.moves.is_empty() => whole_list::no_moves(case),
        Symptom::NoMoves => make::explain_without_move(case),
        Symptom::WrongSide => whole_list::wrong_side(probe, case)?,
        Symptom::Inconsistent
        | Symptom::Failure(_)
        | Symptom::Square(..)
        | Symptom::Stray
        | Symptom::State(_) => unmake::diagnose(probe, case)?,
    };
    let exchanged = colours_exchanged(case.start);
    let moves = case.moves.iter().map(|mv| mv.map(exchanged.new_square)).collect();
    if probe.is_right(&LegalCase { start: exchanged.position, moves, depth: case.depth })? {
        explanation.why += " With the colours exchanged, the target is right.";
    }
    Ok(explanation)
}

/// Explains a crash, a hang or garbage on a shrunk case.
pub fn diagnose_failure(case: &LegalCase, failure: &Failure) -> Explanation {
    let by_feature = explain_failure(failure, features(case).foremost());
    if failure.kind == FindingKind::Timeout {
        return by_feature;
    }
    // To play a move, an engine lists those of the position before it, so each position counts.
    for plies in (0..=case.moves.len()).rev() {
        if let Some(crowded) = crowding(&case.prefix(plies)) {
            return crowded.diagnosis.because(format!("{} {}", by_feature.why, crowded.why));
        }
    }
    by_feature
}

/// What can be said before a case is shrunk: only which rule an extra move breaks.
pub fn diagnose_unshrunk(case: &LegalCase, symptom: Symptom) -> Option<Explanation> {
    match symptom {
        Symptom::Move(Way::Extra, mv) if case.moves.is_empty() => {
            Some(extra_move::explain(&case.start, mv))
        }
        _ => None,
    }
}

/// A fault that can make any move wrong, so that the rule which the symptom points at is innocent.
fn underlying_fault(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Option<Explanation>, Halt> {
    // Shrinking resets a clock that does not matter, so one that is still running matters.
    let needs_clock = case.start.halfmove > 0 && symptom != Symptom::NoMovesWhenDrawn;
    if needs_clock && probe.answer(case)?.is_some_and(|got| got.total == 0) {
        return Ok(Some(whole_list::no_moves(case)));
    }
    if let Some(fault) = table_fault(probe, case, symptom)? {
        return Ok(Some(fault.explanation()));
    }
    if let Symptom::Move(way, mv) = symptom
        && case.moves.is_empty()
    {
        if way == Way::Missing
            && let Some(explanation) = suspects::phantom_check(probe, &case.start, mv)?
        {
            return Ok(Some(explanation));
        }
        if may_be_slider_fault(&case.start, way, mv)
            && let Some(explanation) = slider_faults::diagnose(probe, &case.start, way, mv)?
        {
            return Ok(Some(explanation));
        }
    }
    tested_crowding(probe, case)
}

fn may_be_slider_fault(position: &Position, way: Way, mv: Move) -> bool {
    let moves_own_piece = position.board.color(position.turn).has(mv.from);
    moves_own_piece && POSSIBLE_SLIDER_FAULTS.contains(&rules::explain(position, way, mv).diagnosis)
}

#[cfg(test)]
mod tests {
    use raydiff_mutants::Mutant;

    use super::{
        planted::{CROWDED, case, diagnosis_of, extra, missing},
        *,
    };

    #[test]
    fn a_fault_of_one_colour_is_said_to_be_so() {
        let sentence = "With the colours exchanged, the target is right.";
        let no_right = case("r3k3/8/8/8/8/8/8/4K3 b - - 0 1");
        let of_black = diagnosis_of(Mutant::BlackIgnoresRight, &no_right, extra("e8c8"));
        assert_eq!(of_black.diagnosis, Diagnosis::CastlingNoRight);
        assert!(of_black.why.ends_with(sentence), "{}", of_black.why);

        let kings = case("8/8/8/8/8/k7/8/K7 w - - 0 1");
        let of_both = diagnosis_of(Mutant::KingsTouch, &kings, extra("a1a2"));
        assert_eq!(of_both.why, "The king on a3 attacks a2.");
    }

    #[test]
    fn a_fault_of_the_rays_keeps_the_name_that_it_has_at_the_slider_levels() {
        let rook_takes = case("7k/8/8/8/n7/8/R7/7K w - - 0 1");
        let explanation = diagnosis_of(Mutant::StopsBeforeCapture, &rook_takes, missing("a2a4"));
        assert_eq!(explanation.diagnosis, Diagnosis::CaptureMissing);
    }

    #[test]
    fn a_crash_is_named_by_crowding_or_else_by_its_feature() {
        let crash = Failure::new(FindingKind::Crash, "exited with code 1");
        let crowded = diagnose_failure(&case(CROWDED), &crash);
        assert_eq!(crowded.diagnosis, Diagnosis::MoveListOverflow);
        assert!(crowded.why.starts_with("The target exited with code 1. White has"));

        let castling = diagnose_failure(&case("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), &crash);
        assert_eq!(castling.diagnosis, Diagnosis::CrashCastling);
    }

    #[test]
    fn a_crash_may_come_from_a_crowded_position_on_the_way() {
        let crash = Failure::new(FindingKind::Crash, "exited with code 1");
        let after_a_move = case(&format!("{CROWDED} moves h2h1"));
        assert!(crowding(&after_a_move).is_none());
        assert_eq!(diagnose_failure(&after_a_move, &crash).diagnosis, Diagnosis::MoveListOverflow);
    }

    #[test]
    fn a_hang_is_a_hang_however_crowded_the_board() {
        let hang = Failure::new(FindingKind::Timeout, "did not answer");
        assert_eq!(diagnose_failure(&case(CROWDED), &hang).diagnosis, Diagnosis::Hang);
    }

    #[test]
    fn before_shrinking_only_an_extra_move_from_a_fen_is_explained() {
        let from_fen = case("8/8/8/8/8/k7/8/K7 w - - 0 1");
        let explanation = diagnose_unshrunk(&from_fen, extra("a1a2")).unwrap();
        assert_eq!(explanation.diagnosis, Diagnosis::KingIntoCheck);
        assert!(diagnose_unshrunk(&from_fen, missing("a1b1")).is_none());

        let played = case("8/8/8/8/8/k7/8/K7 w - - 0 1 moves a1b1");
        assert!(diagnose_unshrunk(&played, extra("a3a2")).is_none());
    }
}
