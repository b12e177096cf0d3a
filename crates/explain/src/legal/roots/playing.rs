//! For a case that is wrong only after moves are played, finds the simplest move that goes wrong.

use raydiff_board::{Bitboard, Color, Move, Position, Role, Square, Wing};
use raydiff_cases::legal::case::LegalCase;
use raydiff_question::{
    causes::{
        fault::{Fault, Root},
        titles::title,
    },
    diagnosis::Diagnosis,
    error::Halt,
    geometry::{E_FILE, Event},
    symptom::{Symptom, Way},
    traits::Probe,
};

use super::faults::{LegalFault, MoveSort};
use crate::{
    edit::Outcome,
    legal::{
        boards::{attacking_squares, stripped, with_piece},
        diagnose::made_wrongly::ask_about_making,
        reading::open_board,
    },
};

/// White lets the chance to take en passant go by.
const TOO_LATE: &str = "4k3/4p3/8/3P4/8/8/8/4K3 b - - 0 1 moves e7e5 e1e2 e8e7";

/// The root of a shrunk case that has moves, and is correct from the FEN after them.
pub(super) fn root(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    diagnosis: Diagnosis,
) -> Result<Root, Halt> {
    let first_move = case.moves[0];
    let sort = MoveSort::of(&case.start, first_move);
    match diagnosis {
        Diagnosis::RightSurvivesKing
        | Diagnosis::RightSurvivesRook
        | Diagnosis::RightSurvivesCapture
        | Diagnosis::RightComesBack
        | Diagnosis::RightLost => return root_of_rights(probe, case, diagnosis),
        _ => {}
    }
    if needs_old_square(case, sort) && keeps_en_passant_square(probe, case, diagnosis)? {
        let kept = Diagnosis::EnPassantKept;
        return Ok(Root {
            title: Some(title(kept).to_owned()),
            look: Some(kept.look().to_owned()),
            is_echo: diagnosis != kept,
            ..Root::named(kept)
        });
    }
    if let Some(plainer) = plainer_move(&case.start, first_move)
        && let Some(root) = root_in_make(probe, &plainer.start, plainer.moves[0])?
    {
        return Ok(root);
    }
    Ok(Root::at(LegalFault::Playing(sort).into()))
}

/// The root of a case that echoes this move's being made wrongly, if it is.
pub(super) fn root_in_make(
    probe: &mut dyn Probe<LegalCase>,
    position: &Position,
    mv: Move,
) -> Result<Option<Root>, Halt> {
    if ask_about_making(probe, position, mv)? != Outcome::Kept {
        return Ok(None);
    }
    let sort = MoveSort::of(position, mv);
    let name = sort.name();
    Ok(Some(Root {
        title: Some(format!("{name} is made wrongly")),
        observed: Some(format!(
            "On an open board the target is wrong after {mv}, and correct from the FEN that results."
        )),
        look: Some(format!("Look at what make-move does for {name}.")),
        is_echo: true,
        ..Root::at(LegalFault::Playing(sort).into())
    }))
}

/// Whether the case has an en passant square that a later move should have cleared.
fn needs_old_square(case: &LegalCase, first: MoveSort) -> bool {
    match first {
        MoveSort::EnPassant => false,
        MoveSort::DoubleStep if case.moves.len() > 1 => true,
        _ => case.start.en_passant.is_some(),
    }
}

/// Whether the target takes en passant a move too late, in this case or on an easy board.
fn keeps_en_passant_square(
    probe: &mut dyn Probe<LegalCase>,
    case: &LegalCase,
    diagnosis: Diagnosis,
) -> Result<bool, Halt> {
    if diagnosis == Diagnosis::EnPassantKept {
        return Ok(true);
    }
    let too_late = LegalCase::parse(TOO_LATE, case.start.chess960, 1)?;
    Ok(!probe.is_right(&too_late)? && probe.is_right(&too_late.folded(too_late.moves.len()))?)
}

/// A move that takes a part of the code of this one: the king's step for castling, and an ordinary
/// capture for one that promotes.
fn plainer_move(position: &Position, mv: Move) -> Option<LegalCase> {
    let us = position.turn;
    match Event::of(position, mv) {
        Event::Castling(_) | Event::Capture(Role::King) => {
            let lone_king = stripped(position, Move::new(mv.from, mv.from));
            let to = *attacking_squares(&lone_king, Role::King.of(us), mv.from).first()?;
            let mut start = *position;
            start.board.clear(to.bit());
            Some(LegalCase { start, moves: vec![Move::new(mv.from, to)], depth: 1 })
        }
        Event::Promotion(_, true) => {
            let start = with_piece(*position, mv.from, Role::Bishop.of(us));
            Some(LegalCase { start, moves: vec![Move::new(mv.from, mv.to)], depth: 1 })
        }
        _ => None,
    }
}

/// One wrong entry in a table of rights shows under several names. So the piece on each home square
/// that the first move touches is moved out and back, with all four rights held.
fn root_of_rights(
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
