//! With no planted bug, the engine gives the published perft counts.

use raydiff_mailbox::{START_FEN, divide};

const POSITIONS: [(&str, [u64; 4]); 6] = [
    (START_FEN, [20, 400, 8_902, 197_281]),
    (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        [48, 2_039, 97_862, 4_085_603],
    ),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", [14, 191, 2_812, 43_238]),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", [6, 264, 9_467, 422_333]),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", [44, 1_486, 62_379, 2_103_487]),
    (
        "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
        [46, 2_079, 89_890, 3_894_594],
    ),
];

fn perft(fen: &str, moves: &[&str], depth: u32) -> u64 {
    divide(&[], fen, moves, depth).iter().map(|row| row.1).sum()
}

#[test]
fn the_six_standard_positions_match() {
    for (fen, counts) in POSITIONS {
        for (depth, count) in (1..).zip(counts) {
            assert_eq!(perft(fen, &[], depth), count, "{fen} at depth {depth}");
        }
    }
}

#[test]
fn a_parsed_move_leads_to_the_count_of_its_row() {
    for (fen, _) in POSITIONS {
        for (text, nodes) in divide(&[], fen, &[], 3) {
            assert_eq!(perft(fen, &[&text], 2), nodes, "{text} in {fen}");
        }
    }
}

#[test]
fn an_unreadable_fen_gives_no_rows() {
    for fen in ["", "hello", "8/8/8/8/8/8/8/8 w - -", "k8/8/8/8/8/8/8/K7 w - -"] {
        assert!(divide(&[], fen, &[], 1).is_empty(), "{fen}");
    }
}
