//! Bugs whose symptoms point at innocent code must be traced to the code that has the bug.

use raydiff_board::{Move, Position, Role};
use raydiff_cases::legal::{
    case::LegalCase,
    perft::Perft,
    planted::{answer_of, case},
    test_targets::{crash, mv, right, total_only, with, with_probe},
};
use raydiff_mutants::Mutant;
use raydiff_question::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    failure::Reply,
    symptom::Mismatch,
};

use crate::{
    diagnose::{explain_case, find_root},
    edit::Shrunk,
    legal::wrong_move::WrongMove,
};

/// The root of the first symptom of a case that is already as small as it can be.
fn root_of(target: impl Fn(&LegalCase) -> Reply<Perft>, case: LegalCase) -> Root {
    with_probe(target, |probe| {
        let symptom = probe.symptoms(&case).unwrap()[0];
        let explanation = explain_case(probe, &case, symptom).unwrap();
        find_root(probe, &Shrunk::new(Mismatch { case, symptom }, &explanation)).unwrap()
    })
}

#[test]
fn a_crash_after_a_promotion_that_captures_a_rook_is_traced_to_the_castling_right() {
    let castles_without_rook = |asked: &LegalCase| {
        let takes_rook = asked.start.castling.any() && asked.moves == [mv("g7h8n")];
        if takes_rook { crash() } else { Ok(right(asked)) }
    };
    let root = root_of(castles_without_rook, case("4k2r/6P1/8/8/2K5/8/8/8 w k - 0 1 moves g7h8n"));
    assert_eq!(root.faults, [Fault::named(Diagnosis::RightSurvivesCapture)]);
}

#[test]
fn totals_show_that_the_fen_reader_swaps_the_wings() {
    let totals =
        |asked: &LegalCase| Ok(total_only(answer_of(Mutant::ReadsWingsSwapped, asked).total));
    let root = root_of(totals, case("r3kb1r/8/8/8/8/8/8/4K3 b q - 0 1"));
    assert_eq!(root.faults, [Fault::named(Diagnosis::RightsMisread)]);
}

#[test]
fn a_move_that_only_a_pinned_piece_makes_points_at_the_code_for_pins() {
    let slides_along_any_pin = |asked: &LegalCase| {
        let is_pinned = WrongMove::extra(asked.end(), mv("e4e5")).pinners().any();
        Ok(if is_pinned { with(right(asked), mv("e4e5")) } else { right(asked) })
    };
    let root = root_of(slides_along_any_pin, case("4k3/8/8/4r3/4B3/8/8/4K3 w - - 0 1"));
    assert_eq!(root.look.unwrap(), "Look at the code that generates the moves of a pinned piece.");
}

#[test]
fn a_promotion_that_is_wrong_for_one_piece_points_at_the_generator() {
    let makes_enemy_knights = |asked: &LegalCase| {
        let play = |position: &Position, mv: Move| {
            let mut after = raydiff_movegen::play(position, mv);
            if mv.promotion == Some(Role::Knight) {
                after.board.put(mv.to, Role::Knight.of(after.turn));
            }
            after
        };
        let end = asked.moves.iter().fold(asked.start, |position, &mv| play(&position, mv));
        let count = |mv| match asked.depth {
            1 => 1,
            depth => right(&LegalCase::new(play(&end, mv), depth - 1)).total,
        };
        Ok(Perft::divided(right(&LegalCase::new(end, 1)).moves().map(|mv| (mv, count(mv)))))
    };
    let root = root_of(makes_enemy_knights, case("4k3/8/8/8/8/8/6p1/4K2N b - - 0 1 moves g2h1n"));
    assert!(root.look.unwrap().starts_with("Only the knight goes wrong."));
}

#[test]
fn castling_that_is_refused_beside_the_enemy_king_is_a_harmless_attack() {
    let near_king = LegalCase::parse("6kr/4K3/8/8/8/8/8/8 b h - 0 1", true, 1).unwrap();
    let root = root_of(|asked| Ok(answer_of(Mutant::AttackedBFile, asked)), near_king);
    assert_eq!(root.faults, [Fault::named(Diagnosis::CastlingHarmless)]);
}

#[test]
fn a_move_that_ends_two_rights_is_blamed_for_the_right_of_the_side_that_castles() {
    let one_more = |asked: &LegalCase| {
        let keeps_right = asked.start.castling.any() && asked.moves.len() == 3;
        Ok(total_only(right(asked).total + u64::from(keeps_right)))
    };
    let root = root_of(one_more, case("4k1rr/8/8/8/8/8/8/4K2R w Kk - 0 1 moves h1h8 g8h8 e1e2"));
    assert_eq!(root.faults, [Fault::named(Diagnosis::RightSurvivesCapture)]);
}

#[test]
fn missing_moves_are_not_blamed_on_a_right_that_survives() {
    let loses_rook = |asked: &LegalCase| {
        let mut end = asked.end();
        if asked.start.castling.any() && asked.moves.first() == Some(&mv("e1f1")) {
            end.board.clear(asked.start.castling);
        }
        Ok(right(&LegalCase::new(end, asked.depth)))
    };
    let root = root_of(loses_rook, case("4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1f1 e8e7"));
    assert!(!root.faults.contains(&Fault::named(Diagnosis::RightSurvivesKing)), "{root:?}");
}
