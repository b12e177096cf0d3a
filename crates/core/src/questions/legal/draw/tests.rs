//! Pins what a seed and a fuzzer's bytes mean. Stored runs and artifacts rely on both.

use super::*;
use crate::{dice::Dice, source::Drawn, text::Digest};

/// The number that the dice of random legal cases are seeded with, beside the seed and the block.
const RANDOM_LEGAL: u64 = 4;

fn source(block: u64, chess960: bool) -> Box<dyn Source<LegalCase>> {
    let dice = Dice::new(1, RANDOM_LEGAL, block);
    random(Block { number: block, dice, sliders: &[], chess960, offers: &[], examples: Vec::new() })
}

/// The first cases of one block of seed 1.
fn first_cases(count: usize, block: u64, chess960: bool) -> Drawn<LegalCase> {
    let mut drawn = Drawn::default();
    source(block, chess960).draw(count, &mut drawn);
    drawn
}

fn line(case: &LegalCase) -> String {
    format!("{} {:?} {}", case.start, case.moves, case.depth)
}

#[test]
fn a_seed_pins_its_boards() {
    let standard = first_cases(1025, 0, false).cases;
    assert_eq!(
        line(&standard[0]),
        "r1q1kr1r/PR2p1PP/3rB1P1/1Pp1b2p/pP3n1K/1B1nN2p/PB1p4/N1Rb2Q1 w - - 0 1 [] 1"
    );
    assert_eq!(line(&standard[1023]), "r1q1k2r/8/5p2/5P2/4p3/1r4Q1/5Pb1/4K2R w Kkq - 0 1 [f2f4] 2");
    assert_eq!(
        line(&standard[1024]),
        "r3k2r/8/8/8/2PN4/3Q3r/q7/B3K2R b q - 0 1 [h3h1, d3f1, h8h2, f1h1, e8c8] 1"
    );
    let chess960 = first_cases(501, 0, true).cases;
    assert_eq!(
        line(&chess960[500]),
        "r2k3r/4b1nn/B3KQq1/q2P1P2/2qp3B/1q3B1q/3pb3/3qq3 w ha - 0 1 [] 1"
    );
}

#[test]
fn a_seed_pins_a_whole_block_with_its_situations() {
    let mut digest = Digest::NEW;
    for chess960 in [false, true] {
        let drawn = first_cases(5000, 6, chess960);
        for (case, situations) in drawn.cases.iter().zip(&drawn.situations) {
            let numbers: Vec<usize> = situations.iter().map(|one| one.index()).collect();
            digest = digest.with(format!("{} {numbers:?}\n", line(case)).as_bytes());
        }
    }
    assert_eq!(digest, Digest(0xc753_503e_61d1_a922));
}

#[test]
fn cases_do_not_depend_on_how_many_are_drawn_at_a_time() {
    let mut source = source(6, false);
    let mut in_parts = Drawn::default();
    for count in [1, 0, 35, 64] {
        source.draw(count, &mut in_parts);
    }
    let at_once = first_cases(100, 6, false);
    assert_eq!(in_parts.cases, at_once.cases);
    assert_eq!(in_parts.situations, at_once.situations);
}

#[test]
fn bytes_keep_their_meaning() {
    let bare_kings = from_bytes(&[255, 0, 198, 151, 210, 215, 115, 32]).unwrap();
    assert_eq!(line(&bare_kings), "6k1/8/8/8/8/8/8/K7 b - - 0 1 [g8f7, a1b2] 2");

    let bytes = [57, 64, 63, 219, 207, 255, 213, 56, 255, 0, 255, 7, 244, 90, 210, 0, 118, 216, 7];
    let with_pieces = from_bytes(&bytes).unwrap();
    assert_eq!(line(&with_pieces), "7r/4P1R1/8/8/8/2P5/8/K6k b - - 0 1 [h8h4, e7e8b, h4a4] 1");
}
