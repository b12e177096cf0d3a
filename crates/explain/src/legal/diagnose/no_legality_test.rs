//! An engine that lists pseudo-legal moves, and never tests whether they leave the king attacked.
//!
//! This is one bug, however many rules it breaks. A move that is missing, or is not even
//! pseudo-legal, is another bug and keeps its own diagnosis.

use raydiff_board::Move;
use raydiff_cases::legal::{case::LegalCase, explain_illegal};
use raydiff_naive::{Game, is_pseudo_legal};
use raydiff_question::{
    causes::{fault::Root, titles::title},
    diagnosis::Diagnosis,
    error::Halt,
    explanation::Explanation,
    geometry::Castle,
    symptom::{Symptom, Way},
    traits::Probe,
};

use crate::edit::Shrunk;

/// Boards on which any test for legality drops this move: the king steps next to the other king, it
/// steps into a rook's attack, a pinned knight moves, and a pawn ignores a knight's check.
const PLAINLY_ILLEGAL: [(&str, &str); 4] = [
    ("8/7p/8/8/3k4/8/3K4/8 w", "d2d3"),
    ("4k3/8/8/2r5/8/8/3K4/8 w", "d2c2"),
    ("4k3/8/3r4/8/3N4/8/3K4/8 w", "d4f5"),
    ("4k3/8/8/8/4n3/6P1/3K4/8 w", "g3g4"),
];

/// Explains extra pseudo-legal moves, if the target also lists every such move on simple boards.
pub fn explain(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Option<Explanation>, Halt> {
    let end = case.end();
    let seen = match symptom {
        Symptom::Move(Way::Extra, mv) if is_pseudo_legal(&Game::from(&end), mv) => {
            explain_illegal(&end, mv).unwrap_or_default()
        }
        Symptom::Total(Way::Extra) if case.depth == 1 && counts_pseudo_legal(probe, case)? => {
            "The count includes moves that leave the king attacked.".to_owned()
        }
        _ => return Ok(None),
    };
    for (fen, mv) in PLAINLY_ILLEGAL {
        let mut board = LegalCase::parse(fen, end.chess960, 1)?;
        let mut mv: Move = mv.parse().expect("the move is well formed");
        if board.start.turn != end.turn {
            board = board.flipped();
            mv = mv.map(|square| square.flipped());
        }
        let is_listed = probe.answer(&board)?.is_some_and(|got| got.moves().any(|it| it == mv));
        if !is_listed && !counts_pseudo_legal(probe, &board)? {
            return Ok(None);
        }
    }
    Ok(Some(Diagnosis::LegalityUntested.because(format!(
        "{seen} On four plain boards the target also steps into check, moves a pinned piece and \
         ignores a check."
    ))))
}

/// Whether the target gives only a total, and that is the number of pseudo-legal moves. Castling
/// through check may be counted or not.
fn counts_pseudo_legal(probe: &mut dyn Probe<LegalCase>, case: &LegalCase) -> Result<bool, Halt> {
    let Some(got) = probe.answer(case)? else { return Ok(false) };
    let end = case.end();
    let game = Game::from(&end);
    let mut moves = game.pseudo_legal_moves();
    moves.retain(|&mv| game.castling_rook(mv).is_none());
    let fewest = game.pseudo_legal_moves().len() as u64;
    let king = game.king(end.turn);
    let castlings = end.castling_rooks(end.turn).iter().map(|rook| {
        Move::new(king, if end.chess960 { rook } else { Castle::new(king, rook).king_to })
    });
    let most = moves.len() + castlings.filter(|&mv| is_pseudo_legal(&game, mv)).count();
    Ok(got.rows.is_none() && (fewest..=most as u64).contains(&got.total))
}

/// The test boards of the diagnosis have already shown which part of the generator is wrong.
pub fn root(
    _: &mut dyn Probe<LegalCase>,
    shrunk: &Shrunk<LegalCase>,
) -> Result<Option<Root>, Halt> {
    let diagnosis = Diagnosis::LegalityUntested;
    // Setting a title stops the report from stating a narrower condition.
    let title = Some(title(diagnosis).to_owned());
    Ok((shrunk.diagnosis == diagnosis).then(|| Root { title, ..Root::named(diagnosis) }))
}
