//! Every planted bug shows in perft, alone or together with other bugs.

mod held_out;
mod tuning;

use raydiff_mailbox::{Bug, divide};

/// A planted bug, then a FEN, the moves played from it and a depth at which the bug shows.
type Witness = (Bug, &'static str, &'static str, u32);

fn witnesses() -> impl Iterator<Item = Witness> {
    tuning::WITNESSES.into_iter().chain(held_out::WITNESSES)
}

fn perft(bugs: &[Bug], witness: Witness) -> u64 {
    let (_, fen, moves, depth) = witness;
    let moves: Vec<&str> = moves.split_whitespace().collect();
    divide(bugs, fen, &moves, depth).iter().map(|row| row.1).sum()
}

#[test]
fn every_bug_has_a_witness_and_a_name() {
    let witnessed: Vec<Bug> = witnesses().map(|witness| witness.0).collect();
    assert_eq!(witnessed, Bug::ALL);
    for bug in Bug::ALL {
        assert_eq!(Bug::from_name(bug.name()), Some(bug));
    }
}

#[test]
fn every_witness_changes_the_total() {
    for witness in witnesses() {
        let (bug, _, _, depth) = witness;
        assert!(depth <= 3);
        assert_ne!(perft(&[bug], witness), perft(&[], witness), "{}", bug.name());
    }
}

#[test]
fn combined_bugs_run_to_the_end() {
    for witness in witnesses() {
        perft(&Bug::ALL, witness);
        for other in Bug::ALL {
            perft(&[witness.0, other], witness);
        }
    }
}
