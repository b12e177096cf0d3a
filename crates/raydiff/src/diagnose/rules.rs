//! The rule that an extra move breaks, and what sets a missing move apart. No target is asked.

use raydiff_board::{Bitboard, Move, Position, Role, Square};
use raydiff_naive::{Game, Illegal, why_illegal};

use super::{Diagnosis, Explanation, capital, the};
use crate::{
    compare::{Way, other_castling_notation},
    geometry::{Castle, Event, attackers, checkers},
};

/// One wrong move of the position that the target was given.
pub(super) fn explain(position: &Position, way: Way, mv: Move) -> Explanation {
    match way {
        Way::Extra => extra(position, mv),
        Way::Missing => missing(position, mv),
        Way::Duplicated => Diagnosis::Duplicates.because(format!("{mv} is listed more than once.")),
    }
}

/// Why a move is illegal, in a sentence.
pub fn explain_illegal(position: &Position, mv: Move) -> Option<String> {
    why_illegal(&Game::from(position), mv).map(|_| extra(position, mv).why)
}

/// Whether a step piece's move would be right if the a-file followed the h-file.
fn wraps(position: &Position, mv: Move, role: Role) -> bool {
    let by_number = mv.to.index() as i8 - mv.from.index() as i8;
    let steps: &[i8] = match role {
        Role::Pawn => &[7, 9],
        Role::Knight => &[-17, -15, -10, -6, 6, 10, 15, 17],
        Role::King => &[-9, -7, -1, 1, 7, 9],
        _ => &[],
    };
    let (files, ranks) = mv.from.delta(mv.to);
    let around = role == Role::Pawn && files.abs() == 7 && ranks == position.turn.forward();
    files.abs() >= 6 && (steps.contains(&(by_number * position.turn.forward())) || around)
}

pub(super) fn extra(position: &Position, mv: Move) -> Explanation {
    use Diagnosis as D;
    let (board, us, Move { from, to, .. }) = (&position.board, position.turn, mv);
    if let Some(right) = other_castling_notation(position, mv) {
        return D::CastlingNotation
            .because(format!("Castling is legal, and is written {right} here."));
    }
    let (the, piece) = (|square| the(board, square), capital(&the(board, from)));
    let (king, role) =
        (board.king(us).map(the).unwrap_or_default(), board.role_at(from).unwrap_or(Role::Pawn));
    let Some(rule) = why_illegal(&Game::from(position), mv) else {
        return D::Unexplained.because(format!("{mv} is legal."));
    };
    let (diagnosis, why) = match rule {
        Illegal::NoPiece => (D::ImpossibleMove, format!("{us} has no piece on {from}.")),
        Illegal::StaysPut => (D::OwnSquareListed, "Staying put is no move.".into()),
        Illegal::Shape if wraps(position, mv, role) => (
            D::Wraps,
            format!("{piece} would leave the board by one side to reach {to} from the other."),
        ),
        Illegal::Shape => (D::ImpossibleMove, format!("{piece} does not move that way.")),
        Illegal::Blocked(at) => (D::Jumps, format!("{piece} cannot pass {}.", the(at))),
        Illegal::OwnPiece => (D::CapturesOwn, format!("{} is {us}'s own.", capital(&the(to)))),
        Illegal::PawnBlocked => {
            (D::PawnIntoPiece, format!("{piece} cannot go straight into {}.", the(to)))
        }
        Illegal::PawnJumps(at) => (D::PawnJumps, format!("{piece} cannot jump over {}.", the(at))),
        Illegal::LateDoubleStep => {
            (D::LateDoubleStep, format!("{piece} is not on its starting rank."))
        }
        Illegal::NothingToCapture => {
            (D::PawnCapturesNothing, format!("{piece} has nothing to capture on {to}."))
        }
        Illegal::NoEnPassant(at) => {
            (D::EnPassantNoRight, format!("{} has not just made a double step.", capital(&the(at))))
        }
        Illegal::MustPromote => {
            (D::WrongPromotion, format!("{piece} must become another piece on {to}."))
        }
        Illegal::BadPromotion => {
            (D::WrongPromotion, format!("{mv} names a promotion that is not possible."))
        }
        Illegal::NoRight => {
            (D::CastlingNoRight, format!("{us} has no right to castle on that wing."))
        }
        Illegal::CastlingBlocked(at) => {
            (D::CastlingOverPiece, format!("{} is in the way of castling.", capital(&the(at))))
        }
        Illegal::OutOfCheck(by) => (
            D::CastlingOutOfCheck,
            format!("{piece} is in check from {}, and may not castle.", the(by)),
        ),
        Illegal::ThroughCheck { by, at } => (
            D::CastlingThroughCheck,
            format!("The king would cross {at}, which {} attacks.", the(by)),
        ),
        Illegal::IntoCheck(by) => {
            (D::CastlingIntoCheck, format!("The king would land in check from {}.", the(by)))
        }
        Illegal::RookShields(by) => (
            D::CastlingExposesKing,
            format!("Once the castling rook has moved, {} checks the king.", the(by)),
        ),
        Illegal::KingAttacked(by) => {
            (D::KingIntoCheck, format!("{} attacks {to}.", capital(&the(by))))
        }
        Illegal::AlongCheck(by) => (
            D::KingAlongCheck,
            format!("Once the king leaves {from}, {} attacks {to} too.", the(by)),
        ),
        Illegal::Pinned(by) => (D::Pinned, format!("{piece} is pinned to {king} by {}.", the(by))),
        Illegal::EnPassantExposes(by) => (
            D::EnPassantExposes,
            format!("Both pawns leave their squares, so {} checks {king}.", the(by)),
        ),
        Illegal::StillInCheck(by) => (
            D::CheckIgnored,
            format!("{} is in check from {}, and still is after {mv}.", capital(&king), the(by)),
        ),
        Illegal::DoubleCheck(by) => (
            D::DoubleCheckIgnored,
            format!("It is double check, and after {mv} {} still checks {king}.", the(by)),
        ),
    };
    diagnosis.because(why)
}

fn missing(position: &Position, mv: Move) -> Explanation {
    use Diagnosis as D;
    let (board, us, event) = (&position.board, position.turn, Event::of(position, mv));
    let (the, king) = (|square| the(board, square), board.king(us).unwrap_or(mv.from));
    if let Some(rook) = Game::from(position).castling_rook(mv) {
        return castling(position, mv, rook);
    }
    let checks = checkers(board, us);
    let pinner = (attackers(board, king, !us, board.occupied() & !mv.from.bit()) & !checks).first();
    let (diagnosis, how) = match (event, checks.first().filter(|_| mv.from != king), pinner) {
        (Event::EnPassant, Some(by), _) => {
            (D::EnPassantNoEvasion, format!("it takes {}, which gives check, en passant", the(by)))
        }
        (_, Some(by), _) if by == mv.to => {
            (D::EvasionMissing, format!("it captures {}, which gives check", the(by)))
        }
        (_, Some(by), _) => (D::EvasionMissing, format!("it blocks the check by {}", the(by))),
        (_, _, Some(by)) => (
            D::PinnedMissing,
            format!("{} is pinned by {}, and stays on that line", the(mv.from), the(by)),
        ),
        (Event::EnPassant, ..) => (D::EnPassantMissing, "it takes en passant".into()),
        (Event::Promotion(Role::Queen, _), ..) => (D::PromotionMissing, "it promotes".into()),
        (Event::Promotion(role, _), ..) => {
            (D::UnderpromotionMissing, format!("it promotes to a {role}"))
        }
        (Event::DoubleStep, ..) => {
            (D::DoublePushMissing, "it is a double step over empty squares".into())
        }
        (Event::Quiet(Role::Pawn), ..) => {
            (D::PawnPushMissing, "the square ahead of the pawn is empty".into())
        }
        (Event::Capture(Role::Pawn), ..) => {
            (D::PawnCaptureMissing, format!("the pawn captures {}", the(mv.to)))
        }
        (Event::Quiet(Role::King) | Event::Capture(Role::King), ..) => {
            (D::KingMissing, format!("nothing attacks {}", mv.to))
        }
        (Event::Quiet(Role::Knight) | Event::Capture(Role::Knight), ..) => {
            (D::KnightMissing, "the knight is not pinned".into())
        }
        _ => (D::SliderMissing, format!("{} is not pinned, and its way is clear", the(mv.from))),
    };
    diagnosis.because(format!("{mv} is legal: {how}."))
}

fn castling(position: &Position, mv: Move, rook: Square) -> Explanation {
    let (board, castle) = (&position.board, Castle::new(mv.from, rook));
    let beside: Bitboard = (castle.room | rook.bit()) & !castle.path;
    let attack = |at| Some((at, attackers(board, at, !position.turn, board.occupied()).first()?));
    // The enemy king cannot be shrunk away, so its attacks say nothing.
    match beside.iter().filter_map(attack).find(|&(_, by)| !board.role(Role::King).has(by)) {
        Some((at, by)) => Diagnosis::CastlingHarmless.because(format!(
            "{mv} is legal: {} attacks {at}, but the king does not cross that square.",
            the(board, by)
        )),
        None => Diagnosis::CastlingMissing.because(format!(
            "{mv} is legal: {} has the right, the way is empty and the king's path is safe.",
            position.turn
        )),
    }
}
