//! Changes to the whole board that the rules of chess do not notice.

use raydiff_board::{Bitboard, Board, Position, Role, Square, Wing};

use super::subject::{Subject, try_each};
use crate::{
    causes::needs::Conditions,
    error::Halt,
    geometry::E_FILE,
    question::Probe,
    questions::legal::{
        boards::{colours_exchanged, recoloured},
        case::LegalCase,
    },
};

/// Exchanges White and Black.
pub(super) fn vary_colour(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    let start = subject.case.start;
    let exchanged = colours_exchanged(start);
    let results = try_each(probe, subject.mapped(exchanged.position, exchanged.new_square))?;
    let turn = start.turn;
    let text = if subject.case.moves.is_empty() {
        format!("{turn} is to move")
    } else {
        format!("{turn} makes the first move")
    };
    results.note_need(conditions, text);
    results.note_any(conditions, "colour");
    Ok(())
}

/// Exchanges left and right, then top and bottom, and shifts the pieces by a file or a rank.
pub(super) fn vary_place(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    let start = subject.case.start;
    if start.castling.any() {
        return vary_wing(probe, subject, conditions);
    }
    let mirrored = try_each(probe, subject.mapped(start.mirrored(), Square::mirrored))?;
    mirrored.note_need(conditions, "left and right are this way round");
    mirrored.note_any(conditions, "left or right");

    let upside_down = recoloured(start.flipped());
    let upside_down = upside_down.and_then(|other| subject.mapped(other, Square::flipped));
    try_each(probe, upside_down)?.note_need(conditions, "top and bottom are this way round");

    let sideways = [-1, 1].into_iter().filter_map(|files| shifted(subject, files, 0));
    let results = try_each(probe, sideways)?;
    results.note_need(conditions, "the pieces stand on these files");
    results.note_any(conditions, "neighbouring file");

    let up_or_down = [-1, 1].into_iter().filter_map(|ranks| shifted(subject, 0, ranks));
    let results = try_each(probe, up_or_down)?;
    results.note_need(conditions, "the pieces stand on these ranks");
    results.note_any(conditions, "neighbouring rank");
    Ok(())
}

/// Moves the one castling right to the other wing, with each piece to the like square beside it.
fn vary_wing(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    let start = subject.case.start;
    if start.chess960 || start.castling.len() != 1 {
        return Ok(());
    }
    let across = |square: Square| {
        let file = match square.file() {
            0 => 7,
            7 => 0,
            // Short castling has no square like those of the b-file.
            1 => 1,
            file => 2 * E_FILE - file,
        };
        Square::at(file, square.rank())
    };
    let has_piece_on_b_file = (start.board.occupied() & !start.board.role(Role::King))
        .iter()
        .any(|square| square.file() == 1);
    if has_piece_on_b_file || start.en_passant.is_some() {
        return Ok(());
    }
    let other =
        Position { board: start.board.map(across), castling: start.castling.map(across), ..start };
    let results = try_each(probe, subject.mapped(other, across))?;
    let is_short = (start.castling & Bitboard::file(7)).any();
    let wing = if is_short { Wing::Short } else { Wing::Long };
    results.note_need(conditions, format!("the right is to castle {wing}"));
    results.note_any(conditions, "wing");
    Ok(())
}

/// The subject with every piece shifted. A king that never moves stays, where it would fall off.
fn shifted(subject: &Subject, files: i8, ranks: i8) -> Option<Subject> {
    let start = subject.case.start;
    let shift = |square: Square| square.offset(files, ranks);
    let mut moves = subject.case.moves.iter().copied().chain(subject.wrong.map(|wrong| wrong.mv));
    if moves.any(|mv| shift(mv.from).is_none() || shift(mv.to).is_none()) {
        return None;
    }
    let mut board = Board::default();
    for (square, piece) in start.board.iter() {
        let to = match shift(square) {
            None if piece.role == Role::King => square,
            shifted => shifted?,
        };
        if board.occupied().has(to) {
            return None;
        }
        board.put(to, piece);
    }
    let en_passant = start.en_passant.and_then(shift);
    let position = Position { board, en_passant, ..start };
    let changed = subject.mapped(position, |square| shift(square).unwrap_or(square))?;
    let has_kept_square = changed.case.start.en_passant.is_some() == start.en_passant.is_some();
    if !has_kept_square {
        return None;
    }
    Some(changed)
}
