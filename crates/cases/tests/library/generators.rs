use raydiff_board::{Move, Position, Role, Square};
use raydiff_cases::legal::LegalCase;
use raydiff_kindergarten::Kindergarten;
use raydiff_magic::Magic;
use raydiff_movegen::{Cpu, HashTable, hashed_perft, legal_moves, perft, play};
use raydiff_naive::{Game, strict, why_illegal};
use raydiff_question::{oracle::Oracle, traits::Judge};

use crate::draw;

/// From the Chess Programming Wiki's "Perft Results" and "Chess960 Perft Results".
const PUBLISHED: [(&str, [u64; 4]); 8] = [
    (Position::START, [20, 400, 8902, 197_281]),
    (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        [48, 2039, 97_862, 4_085_603],
    ),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812, 43_238]),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", [6, 264, 9467, 422_333]),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", [44, 1486, 62_379, 2_103_487]),
    (
        "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -",
        [46, 2079, 89_890, 3_894_594],
    ),
    ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", [21, 528, 12_189, 326_672]),
    ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe -", [21, 807, 18_002, 667_366]),
];

fn positions() -> impl Iterator<Item = Position> {
    [false, true]
        .into_iter()
        .flat_map(|chess960| draw::<LegalCase>(3, chess960, 0..1500).cases)
        .map(|case| case.end())
}

#[test]
fn both_generators_give_the_published_counts_on_every_cpu_path() {
    for (fen, counts) in PUBLISHED {
        let position = fen.parse().unwrap();
        for (depth, nodes) in (1..).zip(counts) {
            assert_eq!(Game::from(&position).perft(depth), nodes, "{fen}");
            for cpu in Cpu::available() {
                assert_eq!(
                    [
                        perft(cpu, Magic, &position, depth),
                        perft(cpu, Kindergarten, &position, depth)
                    ],
                    [nodes; 2],
                    "{fen}"
                );
            }
        }
    }
}

#[test]
fn one_crowded_hash_table_changes_no_count_of_any_position() {
    let table = HashTable::new(1.try_into().unwrap()).unwrap();
    let cpu = Cpu::detect();
    let published = PUBLISHED.map(|(fen, _)| fen.parse().unwrap());
    for position in published.into_iter().chain(positions().step_by(20)) {
        for depth in 0..=4 {
            let right = perft(cpu, Magic, &position, depth);
            assert_eq!(hashed_perft(cpu, Magic, &table, &position, depth), right, "{position}");
        }
    }
}

#[test]
fn counting_is_symmetric_in_colour_and_file() {
    for position in positions() {
        let bare = position.mirrored().mirrored();
        for (one, other) in [(position, position.flipped()), (bare, bare.mirrored())] {
            let right = Game::from(&one).perft(2);
            assert_eq!(Game::from(&other).perft(2), right, "{one}");
            assert!(Cpu::available().all(|cpu| perft(cpu, Magic, &other, 2) == right), "{other}");
        }
    }
}

#[test]
fn both_make_the_same_position_of_a_move_and_it_stays_strict() {
    for position in positions() {
        for mv in legal_moves(Magic, &position) {
            let next = play(&position, mv);
            assert_eq!(Game::from(&position).play(mv).position(), next, "{position} {mv}");
            // A long game's move number is past that of any FEN which is drawn.
            let next = Position { fullmove: next.fullmove.min(200), ..next };
            assert_eq!(strict(&next), Ok(()), "{position} {mv}");
        }
    }
}

#[test]
fn a_move_has_a_reason_against_it_exactly_if_it_is_illegal() {
    for position in positions() {
        let (game, legal) = (Game::from(&position), legal_moves(Magic, &position));
        for (from, to) in position
            .board
            .occupied()
            .iter()
            .flat_map(|from| Square::all().map(move |to| (from, to)))
        {
            for mv in [None, Some(Role::Rook), Some(Role::King)].map(|promotion| Move {
                from,
                to,
                promotion,
            }) {
                assert_eq!(
                    why_illegal(&game, mv).is_none(),
                    legal.contains(&mv),
                    "{position} {mv}"
                );
            }
        }
    }
}

#[test]
fn composed_positions_beyond_any_game_are_answered_alike() {
    for fen in [
        "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", // more moves than any game has
        "4k3/3P1P2/3N1N2/8/8/8/8/K3R3 b",              // five checks at once
        "8/8/8/1k6/3Pp3/8/8/4KQ2 b - d3",
    ] {
        let case = LegalCase::parse(fen, false, 3).unwrap();
        let right = case.right(Oracle::Naive);
        assert_eq!(case.right(Oracle::Fast), right, "{fen}");
        assert!(
            Cpu::available()
                .all(|cpu| perft(cpu, Magic, &case.start, 2) == Game::from(&case.start).perft(2)),
            "{fen}"
        );
    }
}
