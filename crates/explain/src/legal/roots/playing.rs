//! For a case that is wrong only after moves are played, finds the simplest move that goes wrong.

use raydiff_board::{Move, Position, Role};
use raydiff_cases::legal::{
    case::LegalCase,
    rules::after_moves::{made_wrong, wrong_rights},
};
use raydiff_question::{
    causes::{fault::Root, titles::title},
    diagnosis::Diagnosis,
    error::Halt,
    geometry::{Event, attackers},
    oracle::legal_moves,
    text::listed,
    traits::Probe,
};

use super::{
    Found, castling_rights, described,
    faults::{LegalFault, MoveSort},
    side_effect, side_effect_of,
};
use crate::{
    edit::{Outcome, Shrunk},
    legal::{
        boards::{attacking_squares, stripped, with_piece},
        diagnose::made_wrongly::ask_about_making,
        reading::played_moves::is_wrong_only_when_played,
        wrong_move::WrongMove,
    },
};

/// How many plain moves of the same piece are tried in place of a capture or a special move.
const PLAIN_MOVES: usize = 3;
/// White could take en passant on its first move, and no longer can at the end.
const TOO_LATE: &str = "4k3/4p3/8/3P4/8/8/8/4K3 b - - 0 1 moves e7e5 e1e2 e8e7";

/// The root of a shrunk case that is wrong after its moves, and correct from the FEN after them.
pub(super) fn root(
    probe: &mut dyn Probe<LegalCase>,
    shrunk: &Shrunk<LegalCase>,
) -> Result<Root, Halt> {
    let &Shrunk { ref case, symptom, diagnosis, .. } = shrunk;
    let first_move = case.moves[0];
    let sort = MoveSort::of(&case.start, first_move);
    match diagnosis {
        Diagnosis::RightSurvivesKing
        | Diagnosis::RightSurvivesRook
        | Diagnosis::RightSurvivesCapture
        | Diagnosis::RightComesBack
        | Diagnosis::RightLost => return castling_rights::root(probe, case, diagnosis),
        Diagnosis::EnPassantKept => return Ok(Root::named(diagnosis)),
        _ => {}
    }
    if let Some(right) = castling_rights::right_survives(probe, case, symptom)? {
        let faults = castling_rights::root(probe, case, right.diagnosis)?.faults;
        return Ok(Root { faults, ..side_effect_of(right.diagnosis, right.why) });
    }
    let too_late = LegalCase::parse(TOO_LATE, case.start.chess960, 1)?;
    if may_use_old_square(case, sort) && is_wrong_only_when_played(probe, &too_late)? {
        let observed = "On a test board the target is wrong once en passant is no longer legal.";
        return Ok(side_effect_of(Diagnosis::EnPassantKept, observed));
    }
    if let Some(plainer) = plainer_move(&case.start, first_move)
        && let Some(root) = root_in_make(probe, &plainer.start, plainer.moves[0])?
    {
        return Ok(root);
    }
    if let Some(root) = root_in_plain_move(probe, &case.start, first_move)? {
        return Ok(root);
    }
    let own_sort = Root::at(LegalFault::Playing(sort).into());
    // A special move that is correct on an open board has only got a castling right wrong.
    if diagnosis == made_wrong(Event::of(&case.start, first_move))
        && let Some(wrong) = WrongMove::of(shrunk).filter(|wrong| wrong.castle().is_some())
        && let Some(right) = wrong_rights(case, wrong.way, wrong.mv)
        && ask_about_making(probe, &case.start, first_move)? == Outcome::Cured
    {
        let observed = format!("On an open board the target plays {first_move} correctly.");
        return Ok(side_effect_of(right.diagnosis, observed));
    }
    if diagnosis != Diagnosis::PromotionMade {
        return Ok(own_sort);
    }
    with_promotion_piece(probe, &case.start, first_move, own_sort)
}

/// The root of a case that is a side effect of this move, if the target makes the move wrongly.
pub(super) fn root_in_make(
    probe: &mut dyn Probe<LegalCase>,
    position: &Position,
    mv: Move,
) -> Found {
    if ask_about_making(probe, position, mv)? != Outcome::Kept {
        return Ok(None);
    }
    let sort = MoveSort::of(position, mv);
    let name = sort.name();
    Ok(Some(side_effect(described(
        LegalFault::Playing(sort),
        format!("{name} is made wrongly"),
        format!(
            "On an open board the target is wrong after {mv}, and correct from the FEN that results."
        ),
        format!("Look at what make-move does for {name}."),
    ))))
}

/// Clears the code for a capture or a special move of blame, if a plain move of the same piece on
/// the same board goes wrong too.
fn root_in_plain_move(probe: &mut dyn Probe<LegalCase>, start: &Position, mv: Move) -> Found {
    if MoveSort::of(start, mv) > MoveSort::DoubleStep {
        return Ok(None);
    }
    let mut plain_moves = legal_moves(start);
    plain_moves.retain(|&it| it.from == mv.from && MoveSort::of(start, it) == MoveSort::Plain);
    for plain in plain_moves.into_iter().take(PLAIN_MOVES) {
        let played = LegalCase { start: *start, moves: vec![plain], depth: 1 };
        if is_wrong_only_when_played(probe, &played)? {
            return Ok(Some(side_effect(described(
                LegalFault::Playing(MoveSort::Plain),
                title(Diagnosis::MoveMade),
                format!("The target is also wrong after {plain}, a plain move of the same piece."),
                Diagnosis::MoveMade.look(),
            ))));
        }
    }
    Ok(None)
}

/// Replaces the hint if only one of the four promotion pieces goes wrong. Make-move usually treats
/// them alike, so the generator may have put the wrong piece into the move.
fn with_promotion_piece(
    probe: &mut dyn Probe<LegalCase>,
    start: &Position,
    mv: Move,
    root: Root,
) -> Result<Root, Halt> {
    let Some(role) = mv.promotion else { return Ok(root) };
    let mut others = Vec::new();
    for piece in Role::PROMOTIONS {
        let promotion = Move { promotion: Some(piece), ..mv };
        let expected = if piece == role { Outcome::Kept } else { Outcome::Cured };
        if ask_about_making(probe, start, promotion)? != expected {
            return Ok(root);
        }
        others.extend((piece != role).then_some(promotion));
    }
    Ok(Root {
        observed: Some(format!("On an open board it plays {} correctly.", listed(others))),
        look: Some(format!(
            "Only the {role} goes wrong. Look at the piece and the flags that the generator puts \
             into this move, and at any other code that is specific to a promotion to a {role}."
        )),
        ..root
    })
}

/// Whether an en passant square that a move should have cleared could matter in this case.
fn may_use_old_square(case: &LegalCase, first: MoveSort) -> bool {
    match (first, case.start.en_passant) {
        // The other side would have to capture on that square with a pawn.
        (MoveSort::EnPassant, Some(square)) => {
            let Position { board, turn, .. } = case.after(1);
            (attackers(&board, square, turn, board.occupied()) & board.role(Role::Pawn)).any()
        }
        (MoveSort::DoubleStep, None) => case.moves.len() > 1,
        (_, square) => square.is_some(),
    }
}

/// A simpler move that runs part of the same code: a king's step for castling or a king's capture,
/// and an ordinary capture for a capture that promotes.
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
