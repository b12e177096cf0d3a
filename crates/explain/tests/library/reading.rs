//! Each bug in reading a FEN or a move gets its own diagnosis, on every case where it shows.

use std::collections::BTreeSet;

use raydiff_board::{Bitboard, Color, Role, Square};
use raydiff_cases::{
    connection::Target,
    function_target::FunctionTarget,
    legal::{
        case::LegalCase,
        perft::Perft,
        test_targets::{case, crash, right, total_only},
    },
};
use raydiff_question::{diagnosis::Diagnosis, failure::Reply, oracle::legal_moves};

use crate::examining::examine_each;

const CASES: [&str; 9] = [
    "4k3/pp6/8/8/8/8/P7/4K2R b K - 3 9",
    "r3k2r/8/8/8/8/8/1P6/4K3 b k - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w q - 17 40 moves a1a2",
    "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1",
    "4k2r/1P6/8/8/8/8/8/4K3 w k - 0 1 moves b7b8n",
    "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1 moves a7b8b",
    "4k3/8/8/8/8/8/6p1/4K3 b - - 0 1 moves g2g1r e1e2 e8d8",
    "8/8/4k3/8/8/8/4P3/4K3 w - - 0 1 moves e2e4",
    "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 moves e1d1 e8d8",
];

/// The diagnoses of everything that the target gets wrong in the cases above.
fn diagnoses(target: &mut dyn Target) -> Vec<Diagnosis> {
    diagnoses_in(&CASES, target)
}

fn diagnoses_in(cases: &[&str], target: &mut dyn Target) -> Vec<Diagnosis> {
    let mut names = BTreeSet::new();
    for text in cases {
        let findings = examine_each(target, &case(text, 1), |_| true);
        names.extend(findings.iter().map(|finding| finding.diagnosis));
    }
    names.into_iter().collect()
}

/// The reply of an engine whose only bug is that it reads the case as `misread` changes it. Like
/// Stockfish, it stops at a move that it cannot find.
fn reply(misread: impl Fn(&mut LegalCase), asked: &LegalCase) -> Reply<Perft> {
    let mut read = asked.clone();
    misread(&mut read);
    if raydiff_naive::playable(&read.start).is_err() {
        return crash();
    }
    let is_illegal = |&ply: &usize| !legal_moves(&read.after(ply)).contains(&read.moves[ply]);
    let playable = (0..read.moves.len()).find(is_illegal).unwrap_or(read.moves.len());
    read.moves.truncate(playable);
    Ok(right(&read))
}

#[track_caller]
fn assert_only(diagnosis: Diagnosis, misread: fn(&mut LegalCase)) {
    let with_rows = diagnoses(&mut FunctionTarget::new(|asked| reply(misread, asked)));
    assert_eq!(with_rows, [diagnosis]);
    let by_totals = |asked: &LegalCase| Ok(total_only(reply(misread, asked)?.total));
    assert_eq!(diagnoses(&mut FunctionTarget::new(by_totals)), [diagnosis], "by totals");
}

fn promote_to(role: Role, case: &mut LegalCase) {
    for mv in &mut case.moves {
        mv.promotion = mv.promotion.and(Some(role));
    }
}

#[test]
fn a_parser_that_makes_one_piece_of_every_promotion() {
    assert_only(Diagnosis::PromotionLetter, |case| promote_to(Role::Queen, case));
    assert_only(Diagnosis::PromotionLetter, |case| promote_to(Role::Knight, case));
}

#[test]
fn through_an_adapter_the_parser_is_not_told_from_make() {
    let queens = |asked: &LegalCase| reply(|case| promote_to(Role::Queen, case), asked);
    assert_eq!(diagnoses(&mut FunctionTarget::by_requests(queens)), [Diagnosis::PromotionMade]);
}

#[test]
fn moves_that_are_not_played() {
    assert_only(Diagnosis::NotPlayed, |case| case.moves.clear());
}

#[test]
fn a_fen_that_is_dropped_where_moves_follow() {
    assert_only(Diagnosis::NotPlayed, |asked| {
        if !asked.moves.is_empty() {
            asked.start = case("startpos", 1).start;
        }
    });
}

#[test]
fn a_parser_that_takes_a_double_push_for_a_single_one() {
    let misread = |case: &mut LegalCase| {
        let pawns = case.start.board.pieces(Color::White, Role::Pawn);
        for mv in case.moves.iter_mut().filter(|mv| pawns.has(mv.from) && mv.to.rank() == 3) {
            mv.to = Square::at(mv.to.file(), 2);
        }
    };
    let mut engine = FunctionTarget::new(|asked| reply(misread, asked));
    assert_eq!(diagnoses(&mut engine), [Diagnosis::MoveMisread]);
}

#[test]
fn a_side_that_is_not_read() {
    assert_only(Diagnosis::SideMisread, |case| case.start.turn = Color::White);
}

#[test]
fn an_en_passant_square_that_is_not_read() {
    assert_only(Diagnosis::EnPassantUnread, |case| case.start.en_passant = None);
}

#[test]
fn rights_that_are_guessed_from_the_board() {
    assert_only(Diagnosis::RightsMisread, |case| {
        let board = case.start.board;
        for color in Color::ALL {
            if board.king(color) == Some(Square::at(4, color.rank(0))) {
                let corners = Bitboard::rank(color.rank(0)) & raydiff_question::geometry::RIM_FILES;
                case.start.castling |= corners & board.pieces(color, Role::Rook);
            }
        }
    });
}

#[test]
fn a_reader_that_crashes_on_a_clock_of_two_digits() {
    let chokes = |asked: &LegalCase| {
        if asked.start.halfmove >= 10 { crash() } else { Ok(right(asked)) }
    };
    assert_eq!(diagnoses(&mut FunctionTarget::new(chokes)), [Diagnosis::ClockMisread]);
}

#[test]
fn a_clock_bug_that_also_shows_after_moves_is_not_blamed_on_the_fen_reader() {
    let stops = |asked: &LegalCase| {
        if asked.end().halfmove >= 10 { Ok(Perft::divided([])) } else { Ok(right(asked)) }
    };
    assert!(!diagnoses(&mut FunctionTarget::new(stops)).contains(&Diagnosis::ClockMisread));
}

#[test]
fn a_short_buffer_is_told_from_a_short_list_of_pieces() {
    let crowded = ["1K6/1bPP2pN/1P3Q1p/2BN1rP1/pqk1pP1b/1R4pp/1npPpPr1/Qn3BR1 b - - 68 120"];
    let crashing_if = |is_too_much: fn(&LegalCase) -> bool| {
        let answer =
            |asked: &LegalCase| if is_too_much(asked) { crash() } else { Ok(right(asked)) };
        diagnoses_in(&crowded, &mut FunctionTarget::new(answer))
    };
    assert_eq!(crashing_if(|asked| asked.position_text().len() > 64), [Diagnosis::LineTooLong]);
    assert_eq!(
        crashing_if(|asked| asked.start.board.occupied().len() > 28),
        [Diagnosis::ManyPieces]
    );
}
