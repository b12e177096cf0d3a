//! `perft --hash`.

use crate::{Desk, KIWIPETE, Ran};

#[test]
fn a_hash_table_changes_no_row_on_any_number_of_threads() {
    let desk = Desk::new();
    for question in [
        "startpos --depth 0".to_owned(),
        "startpos --depth 1".to_owned(),
        "'startpos moves e2e4' --depth 5".to_owned(),
        format!("'{KIWIPETE}' --depth 4"),
        // Pawns that take en passant, and Chess960 rooks that go and come back.
        "'8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -' --depth 6".to_owned(),
        "'1r2k1r1/8/8/8/8/8/8/RR2K1R1 w GBgb -' --depth 5 --chess960".to_owned(),
    ] {
        let right = desk.run(&format!("perft {question}")).exits(0).stdout;
        for flags in ["--hash 1", "--hash 3 --jobs 4"] {
            let hashed = desk.run(&format!("perft {question} {flags}")).exits(0).stdout;
            assert_eq!(hashed, right, "{question} {flags}");
        }
    }
}

#[test]
fn a_size_that_cannot_be_had_is_refused() {
    let desk = Desk::new();
    let refusal = |size: &str| desk.run(&format!("perft startpos -d 2 --hash={size}")).exits(2);
    for size in ["0", "-1", "1.5", "1GB", "99999999999999999999999"] {
        refusal(size).says("a whole number of megabytes, 1 or more");
    }
    for size in ["1000000000000", "18446744073709551615"] {
        refusal(size).says(&format!("--hash {size}: the system cannot give"));
    }
}

#[test]
fn a_target_gets_no_hash_table() {
    let desk = Desk::new();
    desk.run("perft startpos -d 2 --hash 1 -t magic").exits(2).says("leave out --hash");
    let mut command = desk.command("perft startpos -d 2 --hash 1");
    Ran::of(command.env("RAYDIFF_TARGET", "magic")).exits(2).says("RAYDIFF_TARGET");
}
