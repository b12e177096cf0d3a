//! Changes to one piece: its kind, its square, or whether it is there at all.

use raydiff_board::{Bitboard, Role, Square};
use raydiff_naive::Game;

use super::subject::{Results, Subject, try_each, try_until_wrong};
use crate::{
    causes::needs::Conditions,
    error::Halt,
    geometry::{ALL_BUT_KING, checkers, neighbours},
    question::Probe,
    questions::legal::{
        boards::{attacking_squares, cleared, with_piece, with_piece_elsewhere},
        case::LegalCase,
        wrong_move::Threat,
    },
    text::join,
};

/// On a board with more pieces than this, they are not gone through one by one.
const MAX_PIECES: u32 = 7;
/// On how many distant squares a king is tried.
const KING_SQUARES: usize = 3;

/// Changes the piece whose attack makes the wrong move illegal: its kind, and its line.
pub(super) fn vary_attacker(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    let Some(threat) = threat_of(subject) else { return Ok(()) };
    let Some(role) = subject.case.start.board.role_at(threat.by) else { return Ok(()) };
    let mut by_role = Vec::new();
    for other in ALL_BUT_KING.into_iter().filter(|&other| other != role) {
        let changed = attacked_by(subject, threat, other).into_iter().take(1);
        by_role.push((other, try_each(probe, changed.map(|attack| attack.subject))?));
    }
    // Another piece on the same square makes the nearest board.
    let occupied = subject.case.start.board.occupied();
    let is_in_place = |changed: &Subject| changed.case.start.board.occupied() == occupied;
    by_role.sort_by_key(|(_, results)| !results.right.iter().any(is_in_place));
    note_kinds(conditions, "the attacker", role, &by_role);

    if role == Role::King {
        return Ok(());
    }
    let mut elsewhere = attacked_by(subject, threat, role);
    elsewhere.retain(|attack| attack.by != threat.by);
    if role == Role::Queen {
        let is_diagonal =
            |by: Square| by.file() != threat.at.file() && by.rank() != threat.at.rank();
        elsewhere.retain(|attack| is_diagonal(attack.by) != is_diagonal(threat.by));
        let line = if is_diagonal(threat.by) { "a diagonal" } else { "a rank or a file" };
        let results =
            try_until_wrong(probe, elsewhere.into_iter().take(2).map(|attack| attack.subject))?;
        results.note_need(conditions, format!("the queen attacks along {line}"));
        return Ok(());
    }
    let results = try_each(probe, elsewhere.into_iter().take(3).map(|attack| attack.subject))?;
    results.note_need(conditions, format!("the attacker stands on {}", threat.by));
    results.note_any(conditions, "square of the attacker");
    Ok(())
}

/// The attack that makes the wrong move illegal, in a case with no moves.
fn threat_of(subject: &Subject) -> Option<Threat> {
    if !subject.case.moves.is_empty() {
        return None;
    }
    subject.wrong?.threat()
}

/// A subject with a new attacker.
struct NewAttack {
    by: Square,
    subject: Subject,
}

/// The subject with an attacker of this role in place of its own, on the same square first.
fn attacked_by(subject: &Subject, threat: Threat, role: Role) -> Vec<NewAttack> {
    let start = subject.case.start;
    let piece = role.of(!start.turn);
    let mut without = cleared(start, threat.by.bit());
    if start.board.role(Role::King).has(threat.by) {
        let avoided = neighbours(threat.at);
        let Some(moved) = with_piece_elsewhere(start, threat.by, avoided).next() else {
            return Vec::new();
        };
        without = moved;
    }
    // The attack may pass through the piece that moves.
    let mover: Bitboard = subject.wrong.iter().map(|wrong| wrong.mv.from).collect();
    let mut squares = attacking_squares(&cleared(without, mover), piece, threat.at);
    squares.retain(|&square| !mover.has(square));
    squares.sort_by_key(|&square| square != threat.by);
    let mut attacks = Vec::new();
    for by in squares {
        let Some(changed) = subject.from(with_piece(without, by, piece)) else { continue };
        // To attack a second square of a castling king's path would be a second change.
        if changed.wrong.is_some_and(|wrong| wrong.is_path_attacked_besides(threat.at)) {
            continue;
        }
        if threat_of(&changed) == Some(Threat { by, at: threat.at }) {
            attacks.push(NewAttack { by, subject: changed });
        }
    }
    attacks
}

/// Notes which kinds of piece the fault needs in one part, or that any will do.
fn note_kinds(conditions: &mut Conditions, part: &str, role: Role, by_role: &[(Role, Results)]) {
    let mut kinds = vec![role];
    kinds.extend(by_role.iter().filter(|(_, it)| !it.wrong.is_empty()).map(|(role, _)| *role));
    match by_role.iter().find_map(|(_, results)| results.right.first()) {
        Some(contrast) => {
            let text = format!("{part} is a {}", join(kinds, " or a "));
            conditions.need(text, contrast.contrast());
        }
        None if kinds.len() > 1 => conditions.any.push(format!("kind of {part}")),
        None => {}
    }
}

/// Takes away each other piece, and changes its kind and its colour.
pub(super) fn vary_others(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    let start = subject.case.start;
    if start.board.occupied().len() > MAX_PIECES {
        return Ok(());
    }
    let attacker: Bitboard = threat_of(subject).iter().map(|threat| threat.by).collect();
    // A right or an en passant square goes with its piece, and that would be a second change.
    let keeps_rights = |changed: &Subject| {
        let new_start = changed.case.start;
        new_start.castling == start.castling && new_start.en_passant == start.en_passant
    };
    // So would a check that comes or goes with another kind of piece, after moves.
    let ends_in_check = |subject: &Subject| {
        let end = subject.case.end();
        checkers(&end.board, end.turn).any()
    };
    let keeps_check = |changed: &Subject| {
        subject.case.moves.is_empty() || ends_in_check(changed) == ends_in_check(subject)
    };
    for square in start.board.occupied() & !start.board.role(Role::King) & !attacker {
        let Some(piece) = start.board.get(square) else { continue };
        let removed = try_each(probe, subject.from(cleared(start, square.bit())))?;
        let mut by_role = Vec::new();
        for other in ALL_BUT_KING.into_iter().filter(|&other| other != piece.role) {
            let changed =
                with_other_kind(subject, square, other).filter(keeps_rights).filter(keeps_check);
            by_role.push((other, try_each(probe, changed)?));
        }
        let needs_kind = by_role.iter().any(|(_, results)| !results.right.is_empty());
        match part_of(subject, square) {
            Some(part) => removed.note_need(conditions, part),
            // The sentence about its kind says that it is there.
            None if needs_kind => {}
            None => removed.note_need(conditions, format!("there is a piece on {square}")),
        }
        note_kinds(conditions, &format!("the piece on {square}"), piece.role, &by_role);

        let recoloured = subject.from(with_piece(start, square, piece.role.of(!piece.color)));
        let text = format!("the piece on {square} belongs to {}", piece.color);
        // A check, a pin or a capture would go with the colour, and each has its own sentence.
        if subject.wrong.is_some() && part_of(subject, square).is_none() {
            try_each(probe, recoloured.filter(keeps_rights))?.note_need(conditions, text);
        }
    }
    Ok(())
}

/// The part that this piece plays, if it gives check, pins or is captured.
fn part_of(subject: &Subject, square: Square) -> Option<String> {
    let start = &subject.case.start;
    let role = start.board.role_at(square).unwrap_or(Role::Pawn);
    let is_from_fen = subject.case.moves.is_empty();
    if is_from_fen && checkers(&start.board, start.turn) == square.bit() {
        return Some(format!("the {role} on {square} gives check"));
    }
    if is_from_fen && subject.wrong.is_some_and(|wrong| wrong.pinners() == square.bit()) {
        return Some(format!("the {role} on {square} pins the piece that moves"));
    }
    if is_from_fen && subject.wrong.is_some_and(|wrong| wrong.mv.to == square) {
        return Some(format!("the move captures on {square}"));
    }
    None
}

/// The subject with another kind of piece on this square. Where that piece makes the wrong move and
/// cannot make the same one, any move of it will do that the same attack forbids.
fn with_other_kind(subject: &Subject, square: Square, role: Role) -> Option<Subject> {
    let start = subject.case.start;
    let changed = with_piece(start, square, role.of(start.board.get(square)?.color));
    if let Some(same_move) = subject.from(changed) {
        return Some(same_move);
    }
    let threat = threat_of(subject)?;
    if subject.wrong?.mv.from != square {
        return None;
    }
    let moves = Game::from(&changed).pseudo_legal_moves().into_iter();
    let mut rebuilt = moves
        .filter(|mv| mv.from == square)
        .filter_map(|mv| subject.rebuilt(changed, Vec::new(), Some(mv)));
    rebuilt.find(|other| threat_of(other) == Some(threat))
}

/// Makes a plain capture of one that takes en passant.
pub(super) fn vary_capture(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    if !subject.case.moves.is_empty() {
        return Ok(());
    }
    let plain = subject.wrong.and_then(|wrong| wrong.as_plain_capture());
    let changed = plain.and_then(|plain| subject.from(plain.position));
    try_each(probe, changed)?.note_need(conditions, "the move takes en passant");
    Ok(())
}

/// Moves each king that has no part in the wrong move, which the rules then judge as before.
pub(super) fn vary_kings(
    probe: &mut dyn Probe<LegalCase>,
    subject: &Subject,
    conditions: &mut Conditions,
) -> Result<(), Halt> {
    if !subject.is_about_legal_move() || !subject.case.moves.is_empty() {
        return Ok(());
    }
    let start = subject.case.start;
    let is_in_check = checkers(&start.board, start.turn).any();
    let pinners = |subject: &Subject| subject.wrong.map(|wrong| wrong.pinners());
    let keeps_pin = |changed: &Subject| pinners(changed) == pinners(subject);
    for square in start.board.role(Role::King) {
        let Some(king) = start.board.get(square) else { continue };
        // To move a king that is in check is to take the check away, which has its own sentence.
        if king.color == start.turn && is_in_check {
            continue;
        }
        let moved_off = |avoided: Bitboard| {
            let boards = with_piece_elsewhere(start, square, avoided)
                .filter(|board| board.castling == start.castling);
            boards.filter_map(|board| subject.from(board)).filter(keeps_pin)
        };
        // A fault may need only the king's rank or its part of the board, so each square beside it
        // is tried too.
        let beside = neighbours(square);
        let moved = moved_off(beside).take(KING_SQUARES).chain(moved_off(!beside));
        let text = format!("{}'s king stands on {square}", king.color);
        try_until_wrong(probe, moved)?.note_need(conditions, text);
    }
    Ok(())
}
