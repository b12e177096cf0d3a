#![no_main]

use raydiff_cases::legal::LegalCase;
use raydiff_naive::{Game, read_move, write_san};

// The input is a FEN on one line, and a word on the next. Whatever the word is read as is legal, and
// the SAN of each legal move is read as that move.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, word) = text.split_once('\n').unwrap_or(("startpos", text));
    let Ok(case) = LegalCase::parse(fen, false, 1) else { return };
    let position = case.end();
    let game = Game::from(&position);
    let legal = game.legal_moves();
    if let Ok(mv) = read_move(&position, &legal, word) {
        assert!(legal.contains(&mv));
    }
    raydiff_cases::state::questions::parse::is_undisputed(&position, &legal, word);
    for &mv in &legal {
        assert_eq!(read_move(&position, &legal, &write_san(&game, mv)), Ok(mv));
    }
});
