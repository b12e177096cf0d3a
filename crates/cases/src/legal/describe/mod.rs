//! Describes a case by the rule situations in it.

mod castling;
mod en_passant;
mod facts;
mod history;
mod king;
mod nesting;
mod pawns;
mod pieces;
mod pins;
mod scene;
pub mod seen;
mod transpositions;
mod unmakes;

use raydiff_board::Move;
use raydiff_magic::Magic;
use raydiff_question::{geometry::Event, situations::catalogue::Situation};

use self::{facts::LastMoves, scene::Scene, seen::Seen};
use super::case::LegalCase;

/// The situations of each of these cases.
pub fn situations(cases: &[LegalCase]) -> Vec<Vec<Situation>> {
    let mut describer = Describer::default();
    cases.iter().map(|case| describer.describe(case).situations().to_vec()).collect()
}

/// Finds situations, and keeps its buffers from case to case.
#[derive(Default)]
pub struct Describer {
    seen: Seen,
    moves: Vec<Move>,
}

impl Describer {
    /// The situations and pairs of a case. A deep case is described by the moves that it unmakes.
    pub fn describe(&mut self, case: &LegalCase) -> &Seen {
        let mut position = case.start;
        let mut last_moves = LastMoves::default();
        for &mv in &case.moves {
            last_moves = last_moves.followed_by(Event::of(&position, mv));
            position = raydiff_movegen::play(&position, mv);
        }
        raydiff_movegen::list_moves(Magic, &position, &mut self.moves);
        self.seen.start_case();
        let scene = &mut Scene::new(&position, last_moves, &self.moves, &mut self.seen);
        if case.depth > 1 {
            unmakes::note_unmakes(scene, case.depth);
            transpositions::note_transpositions(scene, case.depth);
        } else {
            // The pins are first, since a pin is a fact for the other rules.
            pins::note_pins(scene);
            pieces::note_moves(scene);
            pawns::note_pawns(scene);
            pieces::note_sizes(scene);
            king::note_checks(scene);
            king::note_steps(scene);
            castling::note_castling(scene);
            en_passant::note_en_passant(scene, !case.moves.is_empty());
            history::note_played_moves(scene, case);
        }
        &self.seen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has(fen: &str, moves: &str, words: &str) -> bool {
        let moves = moves.split_whitespace().map(|mv| mv.parse().unwrap()).collect();
        let case = LegalCase::checked(fen.parse().unwrap(), moves, 1).unwrap();
        situations(&[case])[0].iter().any(|situation| situation.describe().contains(words))
    }

    #[test]
    fn a_situation_is_a_rule_with_its_one_reason() {
        let only = "White to move: short castling is forbidden only on the f-file, by a pawn";
        assert!(has("4k3/8/8/8/8/8/4p3/4K2R w K", "", only));
        assert!(!has("4kr2/8/8/8/8/8/4p3/4K2R w K", "", only));
        assert!(has("7k/8/8/r2Pp2K/8/8/8/8 w - e6", "", "would open the rank to the west"));
        let pinned = "a knight is pinned from the north by a rook";
        assert!(has("4k3/4r3/8/8/8/8/4N3/4K3 w", "", pinned));
        let lost = "short castling, its right lost, after its rook was captured, with a rook";
        assert!(has("4k3/8/8/8/8/7R/6b1/4K2R b K", "g2h1 h3h1 e8d8", lost));
    }
}
