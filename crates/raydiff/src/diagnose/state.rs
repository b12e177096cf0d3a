//! Faults of make and unmake: the target is right about the same position when it is given afresh.

use raydiff_board::{Move, Role};
use raydiff_naive::{Game, Illegal, why_illegal};

use super::{Diagnosis, Explanation};
use crate::{
    answer::Perft,
    case::{Case, LegalCase},
    compare::{Feature, Probe, Way},
    geometry::{Event, Lookalike},
    target::Halt,
    text::join,
};

/// The diagnosis for a move of this sort that leaves the wrong board.
pub(super) fn made_wrong(event: Event) -> Diagnosis {
    match event {
        Event::EnPassant => Diagnosis::EnPassantMade,
        Event::Castling(_) => Diagnosis::CastlingMade,
        Event::Promotion(..) => Diagnosis::PromotionMade,
        _ => Diagnosis::MoveMade,
    }
}

/// What is said of the first move if it spoils the board, where it is or looks like a special one.
fn spoiler(case: &LegalCase) -> Option<Diagnosis> {
    let first = *case.moves.first()?;
    let made = made_wrong(Event::of(&case.start, first));
    (made != Diagnosis::MoveMade || Lookalike::of(&case.start, first).is_some()).then_some(made)
}

/// The spoiler that starts `case`, if the wrong move of `shown` is the mark of a spoilt board.
pub fn spoilt_by(case: &LegalCase, shown: &LegalCase, way: Way, mv: Move) -> Option<Diagnosis> {
    spoiler(case).filter(|_| of_rights(shown, way, mv).is_none())
}

/// A wrong move that only a wrong castling right or en passant square accounts for.
pub(super) fn of_rights(case: &LegalCase, way: Way, mv: Move) -> Option<Explanation> {
    let (end, last) = (case.end(), *case.moves.last()?);
    let (game, us) = (Game::from(&end), end.turn);
    Some(match (way, why_illegal(&game, mv), game.castling_rook(mv)) {
        (Way::Extra, Some(Illegal::NoRight), Some(rook)) => {
            let ply = (0..case.moves.len()).find(|&ply| !case.after(ply + 1).castling.has(rook));
            let Some(ply) = ply.filter(|_| case.start.castling.has(rook)) else {
                return Some(Diagnosis::RightComesBack.because(format!("The FEN gives {us} no right to castle on that wing, and a move cannot bring one back.")));
            };
            let (diagnosis, how) = match case.moves[ply] {
                Move { from, .. } if case.after(ply).board.pieces(us, Role::King).has(from) => (Diagnosis::RightSurvivesKing, "moved the king"),
                Move { from, .. } if from == rook => (Diagnosis::RightSurvivesRook, "moved the rook"),
                _ => (Diagnosis::RightSurvivesCapture, "captured the rook"),
            };
            diagnosis.because(format!("{} {how}, which ended {us}'s right to castle on that wing.", case.moves[ply]))
        }
        (Way::Missing, _, Some(_)) => Diagnosis::RightLost.because(format!("No move has touched {us}'s king or that rook, so {mv} is still legal.")),
        (Way::Extra, Some(Illegal::NoEnPassant(pawn)), _) => {
            Diagnosis::EnPassantKept.because(format!("The last move, {last}, is no double step to {pawn}, so that pawn cannot be taken en passant."))
        }
        (Way::Missing, ..) if game.en_passant_victim(mv).is_some() => {
            Diagnosis::EnPassantNotSet.because(format!("After the double step {last}, {mv} takes en passant."))
        }
        _ => return None,
    })
}

/// A shrunk case whose moves could not be folded away: its first move is the one at fault.
pub(super) fn after_moves(case: &LegalCase, wrong: Option<(Way, Move)>) -> Explanation {
    let event = Event::of(&case.start, case.moves[0]);
    // A board that a special move has spoilt can lose any move, those of the rights too.
    let spoils = spoiler(case).is_some();
    let rights = wrong
        .filter(|&(way, _)| way == Way::Extra || !spoils)
        .and_then(|(way, mv)| of_rights(case, way, mv));
    let explanation = rights.unwrap_or_else(|| {
        let like = Lookalike::of(&case.start, case.moves[0]).map(|like| {
            format!(
                " It has the squares of {}, but is a plain move.",
                Lookalike::NAMES[like as usize]
            )
        });
        let like = like.unwrap_or_default();
        made_wrong(event).because(format!("{} leaves something wrong behind.{like}", case.moves[0]))
    });
    let why = format!(
        "{} The target is wrong after {}, and right from the FEN that results: the fault is in making a move.",
        explanation.why,
        join(&case.moves, " ")
    );
    Explanation { why, ..explanation }
}

/// The least depth at which two orders of moves can meet in a position that still has to be counted.
const TRANSPOSITIONS: u32 = 4;

/// A shrunk deep case whose parts are each answered rightly.
pub(super) fn in_tree(probe: &mut Probe, case: &LegalCase) -> Result<Explanation, Halt> {
    let (right, got) = (probe.right(case), probe.perft(case)?);
    let end = right.moves().find(|&mv| right.under(mv) == Some(0));
    let as_leaves =
        Perft::divided(right.rows.iter().flatten().map(|&(mv, leaves)| (mv, leaves.max(1))));
    if let Some(end) = end.filter(|_| got.is_some_and(|got| got.agrees(&as_leaves))) {
        let why = format!("There is no move after {end}, and the target counts one leaf there.");
        return Ok(Diagnosis::GameEndCounted.because(why));
    }
    if case.depth >= TRANSPOSITIONS {
        return Ok(Diagnosis::OnlyDeep.because(format!(
            "The count is wrong at depth {}, and right one ply less deep and for each move alone.",
            case.depth
        )));
    }
    Ok(unmake(case))
}

fn unmake(case: &LegalCase) -> Explanation {
    let (diagnosis, needs) = match Feature::foremost(&Case::Legal(case.clone())) {
        Feature::EnPassant => (Diagnosis::UnmakeEnPassant, " It needs en passant to show."),
        Feature::Promotion => (Diagnosis::UnmakePromotion, " It needs a promotion to show."),
        Feature::Castling => (Diagnosis::UnmakeCastling, " It needs a castling right to show."),
        _ => (Diagnosis::Unmake, ""),
    };
    diagnosis.because(format!(
        "The count at depth {} is wrong where the target is right about the same moves one at a time, so one move spoils the next.{needs}",
        case.depth
    ))
}
