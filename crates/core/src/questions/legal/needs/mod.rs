//! Changes one thing at a time in a shrunk case, to see what its fault cannot do without.
//!
//! A change counts only where the rules judge the wrong move as before. That an illegal move is no
//! longer wrong once it is legal would say nothing.

mod pieces;
mod state;
mod subject;
mod symmetry;

use self::subject::Subject;
use super::{case::LegalCase, diagnose::infer};
use crate::{causes::needs::Conditions, error::Halt, question::Probe, symptom::Symptom};

/// Adds what each change shows, the most telling first.
pub fn vary(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    let subject = &Subject { case: case.clone(), wrong: infer::subject(probe, case, symptom)? };
    state::vary_clocks(probe, subject, conditions)?;
    pieces::vary_capture(probe, subject, conditions)?;
    pieces::vary_attacker(probe, subject, conditions)?;
    symmetry::vary_colour(probe, subject, conditions)?;
    pieces::vary_others(probe, subject, conditions)?;
    pieces::vary_kings(probe, subject, conditions)?;
    symmetry::vary_place(probe, subject, conditions)?;
    state::vary_rights(probe, subject, conditions)?;
    state::vary_road(probe, subject, conditions)?;
    state::vary_depth(probe, subject, conditions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        geometry::{attackers, checkers},
        questions::legal::{
            test_targets::{case, mv, right, with, with_probe, without},
            wrong_move::WrongMove,
        },
        symptom::Way,
    };

    #[test]
    fn a_fault_of_one_direction_is_not_put_down_to_a_colour() {
        let loses_a_step = |asked: &LegalCase| Ok(without(right(asked), mv("d2d3")));
        let kings = case("k7/8/8/8/8/8/3K4/8 w", 1);
        let symptom = Symptom::Move(Way::Missing, mv("d2d3"));
        let mut found = Conditions::default();
        with_probe(loses_a_step, |probe| vary(probe, &kings, symptom, &mut found).unwrap());
        assert!(found.any.contains(&"colour".to_owned()), "{found:?}");
        assert!(found.needs.iter().any(|need| need.text.starts_with("top and bottom")));
    }

    #[test]
    fn a_kind_of_piece_is_not_needed_because_another_kind_would_give_check() {
        let keeps_right = |asked: &LegalCase| {
            let end = asked.end();
            let has_lost_rook = asked.start.castling.any() && asked.moves == [mv("g2h1")];
            let is_listed = has_lost_rook && checkers(&end.board, end.turn).is_empty();
            Ok(if is_listed { with(right(asked), mv("e1g1")) } else { right(asked) })
        };
        let rook_is_taken = case("4k3/8/8/8/8/8/6b1/4K2R b K - 0 1 moves g2h1", 1);
        let symptom = Symptom::Move(Way::Extra, mv("e1g1"));
        let mut found = Conditions::default();
        with_probe(keeps_right, |it| vary(it, &rook_is_taken, symptom, &mut found).unwrap());
        assert!(!found.needs.is_empty());
        assert!(!found.needs.iter().any(|need| need.text.contains("is a bishop")), "{found:?}");
    }

    #[test]
    fn a_pinned_capture_en_passant_needs_that_and_no_square_of_the_king() {
        let refuses_it = |asked: &LegalCase| {
            let wrong = WrongMove::missing(asked.end(), mv("c5d6"));
            let is_lost = wrong.position.en_passant.is_some() && wrong.pinners().any();
            Ok(if is_lost { without(right(asked), wrong.mv) } else { right(asked) })
        };
        let along_pin = case("5b2/8/8/2Pp4/1K6/7k/8/8 w - d6 0 1", 1);
        let symptom = Symptom::Move(Way::Missing, mv("c5d6"));
        let mut found = Conditions::default();
        with_probe(refuses_it, |it| vary(it, &along_pin, symptom, &mut found).unwrap());
        assert_eq!(found.needs[0].text, "the move takes en passant");
        assert!(!found.needs.iter().any(|need| need.text.contains("king stands")), "{found:?}");
    }

    #[test]
    fn castling_out_of_any_check_needs_no_kind_of_attacker() {
        let forgets_own_square = |asked: &LegalCase| {
            let start = asked.start;
            let is_attacked = |name: &str| {
                let square = name.parse().unwrap();
                attackers(&start.board, square, !start.turn, start.board.occupied()).any()
            };
            let has_right = start.castling.has("h8".parse().unwrap());
            let is_listed = has_right && is_attacked("e8") && !is_attacked("f8");
            let perft = right(asked);
            Ok(if is_listed && !is_attacked("g8") { with(perft, mv("e8g8")) } else { perft })
        };
        let in_check = case("3Rk2r/8/8/8/8/1K6/8/8 b k", 1);
        let symptom = Symptom::Move(Way::Extra, mv("e8g8"));
        let mut found = Conditions::default();
        with_probe(forgets_own_square, |it| vary(it, &in_check, symptom, &mut found).unwrap());
        assert!(found.any.contains(&"kind of the attacker".to_owned()), "{found:?}");
    }
}
