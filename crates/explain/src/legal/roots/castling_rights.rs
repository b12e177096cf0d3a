//! Bugs in how make-move updates the castling rights.

use raydiff_board::{Bitboard, Color, Role, Square, Wing};
use raydiff_cases::legal::{
    case::LegalCase,
    rules::after_moves::{castling_right_not_ended, wrong_rights},
};
use raydiff_question::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    error::Halt,
    explanation::Explanation,
    geometry::{E_FILE, Event},
    symptom::{Symptom, Way},
    traits::Probe,
};

use crate::legal::reading::open_board;

/// Blames a right that the first move should clear, if the target is correct when the FEN does not
/// give that right. Both games reach the same position, so this holds for any symptom: a wrong
/// total, a crash, or a board corrupted by castling without a rook.
pub fn right_survives(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Option<Explanation>, Halt> {
    let (Some(&mv), Some(rook)) = (case.moves.first(), suspected_rook(case)) else {
        return Ok(None);
    };
    let is_named_by_rules =
        matches!(symptom, Symptom::Move(way, wrong) if wrong_rights(case, way, wrong).is_some());
    let is_castling = matches!(Event::of(&case.start, mv), Event::Castling(_));
    if is_named_by_rules || is_castling || case.after(1).castling.any() {
        return Ok(None);
    }
    // In a list of moves, a right that survives shows as one move too many.
    let is_only_missing =
        |it: &Symptom| matches!(it, Symptom::Move(Way::Missing, _) | Symptom::Total(Way::Missing));
    if case.depth == 1 && probe.symptoms(case)?.iter().all(is_only_missing) {
        return Ok(None);
    }
    let mut without_right = case.clone();
    without_right.start.castling = Bitboard::EMPTY;
    if !probe.is_sent_as_is(&without_right) || !probe.is_right(&without_right)? {
        return Ok(None);
    }
    let mut explanation = castling_right_not_ended(case, rook);
    explanation.why += " The target is correct after the same moves if the FEN lacks that right.";
    Ok(Some(explanation))
}

/// The rook of the right that could make this case wrong. At depth 1 only the side to move can
/// castle. Deeper, either side can, so there is a suspect only if one side has all the rights.
fn suspected_rook(case: &LegalCase) -> Option<Square> {
    let mover = case.end().turn;
    let own = case.start.castling_rooks(mover).first();
    if case.depth == 1 {
        return own;
    }
    own.xor(case.start.castling_rooks(!mover).first())
}

/// The root of a case with a wrong castling right. One wrong entry in a table of rights gets several
/// diagnoses. To link them, each king or rook that the first move touches is moved out and back on
/// a board with all four rights.
pub(super) fn root(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    let mut root = Root::named(diagnosis);
    let first_move = case.moves[0];
    if case.start.chess960 {
        return Ok(root);
    }
    let touched = (first_move.from.bit() | first_move.to.bit()) & homes();
    for home in touched {
        let owner = if home.rank() == 0 { Color::White } else { Color::Black };
        let is_king = home.file() == E_FILE;
        let role = if is_king { Role::King } else { Role::Rook };
        if case.start.board.get(home) != Some(role.of(owner)) {
            continue;
        }
        let ways = wrong_ways_after_outing(probe, home)?;
        let survives =
            if is_king { Diagnosis::RightSurvivesKing } else { Diagnosis::RightSurvivesRook };
        let is_kept = ways.contains(&Way::Extra);
        if is_kept && ways.contains(&Way::Missing) {
            root.faults.extend([survives, Diagnosis::RightLost].map(Fault::named));
        } else if is_kept && home == first_move.to {
            root.faults.push(Fault::named(survives));
        }
    }
    Ok(root)
}

/// The squares on which the kings and the rooks start.
fn homes() -> Bitboard {
    let of_side = |color: Color| {
        [Wing::Long.corner(color), Square::at(E_FILE, color.rank(0)), Wing::Short.corner(color)]
    };
    Color::ALL.into_iter().flat_map(of_side).collect()
}

/// How either side's castling goes wrong once the piece on `home` has left it and come back.
fn wrong_ways_after_outing(
    probe: &mut dyn Probe<LegalCase>,
    home: Square,
) -> Result<Vec<Way>, Halt> {
    let mut ways = Vec::new();
    for turn in Color::ALL {
        let played = open_board::after_outing(home, turn);
        let from_fen = probe.symptoms(&played.folded(played.moves.len()))?;
        for symptom in probe.symptoms(&played)? {
            if let Symptom::Move(way, _) | Symptom::Total(way) = symptom
                && !from_fen.contains(&symptom)
            {
                ways.push(way);
            }
        }
    }
    Ok(ways)
}
