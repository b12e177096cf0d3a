#![no_main]

use std::{io::Read, ops::ControlFlow};

use raydiff_cases::legal::LegalCase;

/// With this before it, any input is read as PGN.
const FIRST_TAG: &[u8] = b"[Event \"?\"]\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read =
        raydiff_import::read_positions(FIRST_TAG.chain(bytes), Default::default(), &mut |entry| {
            let line = entry.as_ref().map_or_else(|unusable| unusable.line, |entry| entry.line);
            assert!((1..=bytes.len() as u64 + 2).contains(&line));
            if let Ok(entry) = entry {
                // The reference must agree that the moves are legal.
                LegalCase::checked(entry.position.unwrap(), entry.played.moves, 1).unwrap();
            }
            ControlFlow::Continue(())
        });
    // No mistake in a game refuses the file.
    assert_eq!(read, Ok(()));
});
