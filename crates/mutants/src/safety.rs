//! The mutants' tests for checks and pins.

use raydiff_board::{Bitboard, Board, Move, Role, SliderAttacks, Square};
use raydiff_magic::Magic;

use crate::{Mutant, engine::Engine};

pub(crate) const KNIGHT_JUMPS: [(i8, i8); 8] =
    [(2, 1), (2, -1), (-2, 1), (-2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2)];
pub(crate) const KING_STEPS: [(i8, i8); 8] =
    [(1, 1), (1, 0), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, 0), (-1, -1)];

impl Engine {
    /// The enemies that attack a square of `board`.
    pub fn attackers(&self, board: &Board, square: Square) -> Bitboard {
        let near = |steps: &[(i8, i8)], role: Role| {
            steps.iter().filter_map(|&(f, r)| square.offset(f, r)).collect::<Bitboard>()
                & board.role(role)
        };
        let (forward, queens) = (self.turn.forward(), board.role(Role::Queen));
        let pawn_steps = [(-1, forward), (1, forward), (0, forward)];
        let pawn_attacks = &pawn_steps[..if self.bug == Mutant::PawnAttacksAhead { 3 } else { 2 }];
        let all = near(pawn_attacks, Role::Pawn)
            | near(&KNIGHT_JUMPS, Role::Knight)
            | near(&KING_STEPS, Role::King)
            | Magic.rook(square, board.occupied()) & (board.role(Role::Rook) | queens)
            | Magic.bishop(square, board.occupied()) & (board.role(Role::Bishop) | queens);
        let overlooked = match self.bug {
            Mutant::KingsTouch => board.role(Role::King),
            Mutant::SeventhRankPawnHarmless => {
                board.role(Role::Pawn) & Bitboard::rank(self.turn.rank(1))
            }
            _ => Bitboard::EMPTY,
        };
        all & board.color(!self.turn) & !overlooked
    }

    /// The king's attackers once a piece has gone from `from` to `to` and `lifted` is off the board.
    fn threats(&self, king: Square, from: Square, to: Square, lifted: Option<Square>) -> Bitboard {
        let mut board = self.board;
        board.clear(lifted.into_iter().chain([from]).collect());
        board.put(to, Role::Pawn.of(self.turn));
        self.attackers(&board, king)
    }

    /// Whether a move other than castling leaves the king safe.
    pub fn is_safe(&self, mv: Move, king: Square, checkers: Bitboard) -> bool {
        let (Move { from, to, .. }, victim) = (mv, self.en_passant_victim(mv));
        if from == king {
            let lifted = if self.bug == Mutant::KingShieldsItself { to } else { from };
            return self.threats(to, lifted, to, None).is_empty();
        }
        let threats = self.threats(king, from, to, victim);
        let (unanswered, uncovered) = (threats & checkers, threats & !checkers);
        let is_pinned = || (self.threats(king, from, king, None) & !checkers).any();
        let role = self.board.role_at(from);
        let double_step = role == Some(Role::Pawn) && from.distance(to) == 2;

        let answers_check = match self.bug {
            Mutant::DoubleCheckAsOne => checkers.first().is_none_or(|first| !unanswered.has(first)),
            Mutant::EnPassantNoEvasion => {
                (self.threats(king, from, to, None) & checkers).is_empty()
            }
            Mutant::EnPassantSquareEvades
                if self.en_passant == Some(to.file()) && to.rank() == self.turn.rank(5) =>
            {
                (unanswered & !Square::at(to.file(), self.turn.rank(4)).bit()).is_empty()
            }
            Mutant::DoublePushNoBlock if double_step => checkers.is_empty(),
            _ => unanswered.is_empty(),
        };
        let keeps_pins = match self.bug {
            Mutant::EnPassantRankPin => (self.threats(king, from, to, None) & !checkers).is_empty(),
            Mutant::EnPassantPinnedRefused if victim.is_some() => {
                uncovered.is_empty() && !is_pinned()
            }
            Mutant::PinnedFrozen => uncovered.is_empty() && !is_pinned(),
            Mutant::PinnedKnight if role == Some(Role::Knight) => true,
            Mutant::QueenPinsStraightOnly => {
                let diagonals = Magic.bishop(king, Bitboard::EMPTY);
                (uncovered & !(diagonals & self.board.role(Role::Queen))).is_empty()
            }
            _ => uncovered.is_empty(),
        };
        answers_check && keeps_pins
    }
}
