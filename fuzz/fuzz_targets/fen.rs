#![no_main]

use raydiff_board::Position;
use raydiff_cases::legal::LegalCase;
use raydiff_question::{oracle::Oracle, traits::Judge};

// A FEN that is read prints as one that reads the same, and both generators can answer it.
libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        let again: Position = position.to_string().parse().expect("a printed FEN reads");
        assert_eq!(again, position);
        let _ = raydiff_naive::strict(&position);
    }
    if let Ok(case) = LegalCase::parse(text, false, 2) {
        assert_eq!(case.right(Oracle::Fast), case.right(Oracle::Naive));
    }
});
