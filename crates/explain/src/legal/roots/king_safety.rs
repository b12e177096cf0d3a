//! An extra move that leaves the king attacked: is the attack not seen, or the move not tested?

use raydiff_board::{Position, Role, Square};
use raydiff_cases::legal::case::LegalCase;
use raydiff_naive::{Game, Illegal};
use raydiff_question::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    error::Halt,
    geometry::{neighbours, origins},
    symptom::Way,
    traits::Probe,
};

use super::{
    attack_test::Attack,
    described,
    faults::{LegalFault, MoveSort},
};
use crate::{
    edit::Outcome,
    legal::{
        boards::{attacking_squares, cleared, scattered, sound, stripped, with_kings, with_piece},
        wrong_move::{WrongMove, ask_all},
    },
};

/// The kinds of attacker that are tried, in order.
const ATTACKERS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
/// On how many boards the move is made illegal in another way.
const OTHER_DANGERS: usize = 16;
/// Of those, how many have the king on the same square and the same kind of attacker.
const DANGERS_OF_A_KIND: usize = 2;
/// On how many squares the king is tried, where it is another piece that moves.
const KING_SQUARES: usize = 8;

/// The root of an extra move that this attack makes illegal.
pub(super) fn root(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
    attack: &Attack,
) -> Result<Root, Halt> {
    let diagnosis = wrong.rule();
    let is_king_step = wrong.mover() == Some(Role::King) && wrong.castle().is_none();
    let outcome = attack.ask(probe, Way::Extra)?;
    if outcome == Outcome::Kept {
        if !attack.is_any_attacker_missed(probe)? {
            let mut root = attack.root(probe, Way::Extra)?;
            root.is_echo |= diagnosis != Diagnosis::KingIntoCheck;
            return Ok(root);
        }
        // A king that steps into any attack says nothing of the attack test.
        if is_king_step {
            return Ok(unguarded("The king steps into the attacks of other kinds of piece too."));
        }
    }
    if outcome == Outcome::Cured && diagnosis == Diagnosis::KingIntoCheck {
        return Ok(unguarded("On another board the same attack keeps the king off that square."));
    }
    if outcome == Outcome::Cured
        && let Some(role) = attacker_that_castling_overlooks(probe, wrong)?
    {
        return Ok(castling_overlooks(role, diagnosis));
    }
    if let Some(other) = listed_in_other_danger(probe, wrong)? {
        let mut root = in_other_danger(wrong, &other);
        root.faults.extend([diagnosis, other.rule()].map(Fault::named));
        return Ok(root);
    }
    match outcome {
        Outcome::Cured => attack_is_seen(probe, wrong),
        Outcome::Kept => Ok(Root::named(diagnosis)),
        Outcome::NotTried => Ok(Root::default()),
    }
}

fn unguarded(observed: &str) -> Root {
    described(
        LegalFault::KingUnguarded,
        "moves that leave the king attacked are let through",
        observed,
        "It does not depend on one kind of attack. Look at the code that filters moves by the \
         king's safety: which moves it tests, and which square it takes for the king's.",
    )
}

fn in_other_danger(wrong: &WrongMove, other: &WrongMove) -> Root {
    let observed = format!(
        "{} is listed too, and is illegal for another reason, in {}.",
        other.mv, other.position
    );
    let takes_en_passant =
        |it: &WrongMove| MoveSort::of(&it.position, it.mv) == MoveSort::EnPassant;
    if takes_en_passant(wrong) && takes_en_passant(other) {
        return described(
            LegalFault::KingUnguarded,
            "en passant is listed though it leaves the king attacked",
            observed,
            "Look at whether en passant is tested for the king's safety at all.",
        );
    }
    if wrong.castle().is_none() {
        return unguarded(&observed);
    }
    described(
        LegalFault::CastlingUnguarded,
        "castling is listed though the king's path is attacked",
        observed,
        "Look at which squares are tested before castling: \
         the king's own, the one that it crosses, and the one that it lands on.",
    )
}

/// The attacker's kind, if the move is castling and other kinds that attack that square stop it.
fn attacker_that_castling_overlooks(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Result<Option<Role>, Halt> {
    let Some(threat) = wrong.threat() else { return Ok(None) };
    let Some(role) = wrong.position.board.role_at(threat.by) else { return Ok(None) };
    if wrong.castle().is_none() {
        return Ok(None);
    }
    // An attack that the castling rook hides until it has moved is a rule of its own.
    let is_behind_rook = matches!(wrong.broken_rule(), Some(Illegal::RookShields(_)));
    if role == Role::Knight || is_behind_rook {
        return Ok(None);
    }
    // A knight can attack one square of the path and no other, which tests that square alone.
    let bare = wrong.on(stripped(&wrong.position, wrong.mv));
    let attacks_one_square = |other: &WrongMove| !other.is_path_attacked_besides(threat.at);
    let by_knights = attacked_by(bare, Role::Knight, threat.at).filter(attacks_one_square);
    let by_knights: Vec<WrongMove> = by_knights.take(DANGERS_OF_A_KIND).collect();
    let is_square_tested = ask_all(probe, &by_knights)? == Outcome::Cured;
    Ok(is_square_tested.then_some(role))
}

fn castling_overlooks(role: Role, diagnosis: Diagnosis) -> Root {
    let mut root = described(
        LegalFault::CastlingOverlooks(role),
        format!("castling overlooks an attack by a {role}"),
        "The target does see that attack when its king would step into it, and does not castle \
         when a knight attacks that square.",
        format!("Look at how castling itself tests for an attack by a {role}."),
    );
    root.faults.push(Fault::named(diagnosis));
    root
}

/// The root of a bug in one rule, where the attack test is known to be correct.
fn attack_is_seen(probe: &mut dyn Probe<LegalCase>, wrong: &WrongMove) -> Result<Root, Halt> {
    let look = match wrong.rule() {
        Diagnosis::CastlingThroughCheck => {
            Some("Look at how castling on this wing tests the square that the king crosses.")
        }
        Diagnosis::CastlingIntoCheck => {
            Some("Look at how castling on this wing tests the square that the king lands on.")
        }
        // En passant has a more exact hint of its own.
        _ if MoveSort::of(&wrong.position, wrong.mv) == MoveSort::EnPassant => None,
        Diagnosis::CheckIgnored if is_check_seen(probe, wrong)? => Some(
            "Another piece on that square respects the check. \
             Look at how moves of this kind are filtered in check.",
        ),
        _ => None,
    };
    Ok(Root {
        observed: Some("The target does see that attack when its king would step into it.".into()),
        look: look.map(str::to_owned),
        ..Root::named(wrong.rule())
    })
}

/// Whether the target is correct in the same check, with another kind of piece as the mover.
fn is_check_seen(probe: &mut dyn Probe<LegalCase>, wrong: &WrongMove) -> Result<bool, Halt> {
    let role = if wrong.mover() == Some(Role::Knight) { Role::Rook } else { Role::Knight };
    let changed = with_piece(wrong.position, wrong.mv.from, role.of(wrong.position.turn));
    let Some(position) = sound(changed) else { return Ok(false) };
    probe.is_right(&LegalCase::new(position, 1))
}

/// A move of the same piece on a board where this one breaks another rule of the king's safety, by
/// an attack that the target sees, if the target lists it there too.
fn listed_in_other_danger(
    probe: &mut dyn Probe<LegalCase>,
    wrong: &WrongMove,
) -> Result<Option<WrongMove>, Halt> {
    let own_rule = wrong.rule();
    let boards = dangers(wrong).filter(|other| other.rule() != own_rule);
    for board in boards.take(OTHER_DANGERS) {
        let Some(other) = listed_against_other_rule(probe, &board, own_rule)? else { continue };
        let Some(attack) = Attack::against(&other) else { continue };
        if attack.ask(probe, Way::Extra)? == Outcome::Cured
            || attack.is_any_attacker_missed(probe)?
        {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// An illegal move of this piece, castling if this is, that the target lists and `own_rule` does
/// not account for.
fn listed_against_other_rule(
    probe: &mut dyn Probe<LegalCase>,
    like: &WrongMove,
    own_rule: Diagnosis,
) -> Result<Option<WrongMove>, Halt> {
    let position = like.position;
    let moves = Game::from(&position).pseudo_legal_moves().into_iter().chain([like.mv]);
    let mut illegal: Vec<WrongMove> = moves.map(|mv| WrongMove::extra(position, mv)).collect();
    illegal.retain(|it| it.threat().is_some());
    let got = probe.answer(&LegalCase::new(position, 1))?;
    // A total does not say which move is too many.
    if got.is_none_or(|got| got.rows.is_none()) && illegal.iter().any(|it| it.rule() == own_rule) {
        return Ok(None);
    }
    for other in illegal {
        let is_alike =
            other.mv.from == like.mv.from && other.castle().is_some() == like.castle().is_some();
        if is_alike && other.rule() != own_rule && other.is_shown(probe)? {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// The same move on boards where one attacker makes it illegal, and nothing else is in the way.
fn dangers(wrong: &WrongMove) -> impl Iterator<Item = WrongMove> {
    let wrong = *wrong;
    boards_with_own_king(&wrong).into_iter().flat_map(move |board| {
        let kinds = ATTACKERS.into_iter().flat_map(move |role| {
            squares_to_attack(&wrong.on(board)).into_iter().map(move |target| (role, target))
        });
        kinds.flat_map(move |(role, target)| {
            attacked_by(wrong.on(board), role, target).take(DANGERS_OF_A_KIND)
        })
    })
}

/// Boards with only the pieces that the move needs, and our king. Where another piece moves, the
/// king stands in line with it, so that it can be pinned.
fn boards_with_own_king(wrong: &WrongMove) -> Vec<Position> {
    let bare = stripped(&wrong.position, wrong.mv);
    if wrong.mover() == Some(Role::King) {
        return vec![bare];
    }
    let occupied = bare.board.occupied();
    let in_line = origins(Role::Queen, bare.turn, wrong.mv.from, occupied);
    let squares = scattered(in_line & !occupied & !wrong.mv.to.bit()).take(KING_SQUARES);
    squares.map(|square| with_piece(bare, square, Role::King.of(bare.turn))).collect()
}

fn squares_to_attack(wrong: &WrongMove) -> Vec<Square> {
    if let Some(castle) = wrong.castle() {
        return castle.path.iter().collect();
    }
    if wrong.mover() == Some(Role::King) {
        return vec![wrong.mv.from, wrong.mv.to];
    }
    wrong.position.board.king(wrong.position.turn).into_iter().collect()
}

/// The move with an enemy piece of this role aimed at `target`, through the moving piece too.
fn attacked_by(wrong: WrongMove, role: Role, target: Square) -> impl Iterator<Item = WrongMove> {
    let piece = role.of(!wrong.position.turn);
    let lifted = cleared(wrong.position, wrong.mv.from.bit());
    let mut boards = Vec::new();
    for square in attacking_squares(&lifted, piece, target) {
        if square == wrong.mv.from || square == wrong.mv.to {
            continue;
        }
        let position = with_piece(wrong.position, square, piece);
        let avoided = neighbours(target) | wrong.mv.to.bit();
        boards.extend(with_kings(position, avoided).next().map(|placed| wrong.on(placed)));
    }
    boards.retain(|other| other.threat().is_some());
    // Few squares pin a piece or lie behind the king, and those are tried first.
    let is_common = |other: &WrongMove| {
        !matches!(other.broken_rule(), Some(Illegal::Pinned(_) | Illegal::AlongCheck(_)))
    };
    let (common, rare): (Vec<_>, Vec<_>) = boards.into_iter().partition(is_common);
    rare.into_iter().take(1).chain(common)
}
