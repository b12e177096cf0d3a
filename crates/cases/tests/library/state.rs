//! The cases of the `state` level, and its two oracles.

use raydiff_cases::state::{Ask, StateAnswer, StateCase, fair::is_fair};
use raydiff_question::{
    offers::{Offer, Offers},
    oracle::Oracle,
    text::Digest,
    traits::{Draw, Judge, Store, Wire},
};

use crate::draw;

#[test]
fn drawn_cases_are_fair_read_back_and_have_one_right_answer() {
    for chess960 in [false, true] {
        for case in draw::<StateCase>(5, chess960, 0..1500).cases {
            assert!(is_fair(&case) && case.is_chess960() == chess960, "{case:?}");
            assert_eq!(case.right(Oracle::Fast), case.right(Oracle::Naive), "{case:?}");
            let read_back = StateCase::from_fields(&case.to_fields()).unwrap();
            assert_eq!(read_back.to_fields(), case.to_fields());
            assert_eq!(read_back.right(Oracle::Fast), case.right(Oracle::Fast));
        }
    }
}

#[test]
fn a_short_run_reaches_every_end_of_a_game_and_the_limits_of_a_long_one() {
    let cases = draw::<StateCase>(6, false, 0..2000).cases;
    let holds = |case: &StateCase, word: Offer| matches!(case.right(Oracle::Fast), StateAnswer::Status(words) if words.has(word));
    for word in Offers::STATUS.iter() {
        assert!(cases.iter().filter(|case| holds(case, word)).count() >= 15, "{word}");
    }
    assert!(cases.iter().any(|case| holds(case, Offer::Mate) && holds(case, Offer::Fifty)));
    assert!(cases.iter().any(|case| case.line.standing_moves().len() >= 590));
    assert!(cases.iter().any(|case| case.ask == Ask::Fen && case.line.end().halfmove >= 140));
}

/// If this fails, a seed means other cases: raise `STREAM_VERSION`.
#[test]
fn a_seed_pins_its_cases() {
    let mut digest = Digest::NEW;
    for span in [0..200, 5000..5100] {
        for case in draw::<StateCase>(1, false, span).cases {
            digest = digest.with(case.request().as_bytes());
        }
    }
    assert_eq!(format!("{:016x}", digest.0), "95a2b36af0538c60");
}

/// If this fails, a stored artifact means another case.
#[test]
fn a_fuzzers_bytes_keep_their_meaning() {
    let request = |bytes: &[u8]| StateCase::from_bytes(bytes).map(|case| case.request());
    let kings = "k7/8/8/8/8/8/8/K7 w - -";
    let wanted = format!("fen {kings} 7 5 moves a1b1 a8a7 b1a1 undo");
    assert_eq!(request(&[0, 7, 4, 0, 0, 0, 0, 200, 250]), Some(wanted));
    assert_eq!(request(&[4, 0, 0, 0, 9]), Some(format!("accepts a1b2 {kings} 0 1")));
    assert_eq!(request(&[2]), None);
}
