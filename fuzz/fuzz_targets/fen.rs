#![no_main]

use raydiff::internal::{Case, Oracle, question};
use raydiff_board::Position;

// A FEN that is read prints as one that reads the same, and both generators can answer it.
libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        let again: Position = position.to_string().parse().expect("a printed FEN reads");
        assert_eq!(again, position);
        let _ = raydiff_naive::strict(&position);
    }
    if let Ok(case) = question(text, false, 2).map(Case::Legal) {
        assert_eq!(Oracle::Fast.answer(&case), Oracle::Naive.answer(&case));
    }
});
