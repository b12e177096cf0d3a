//! The mutants' move generation.

use raydiff_board::{Bitboard, Color, Move, Role, Square, Wing};

use crate::{
    Mutant,
    engine::{Engine, goals},
    safety::{KING_STEPS, KNIGHT_JUMPS},
};

/// The squares of a rank from one to the other, both included.
fn span(a: Square, b: Square) -> Bitboard {
    (a.file().min(b.file())..=a.file().max(b.file()))
        .map(|file| Square::at(file, a.rank()))
        .collect()
}

/// The square so many numbers on, whatever its file.
fn numbered(from: Square, step: i8) -> Option<Square> {
    u8::try_from(from.index() as i8 + step).ok().filter(|&index| index < 64).map(Square::new)
}

impl Engine {
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        let minors = self.board.role(Role::Knight) | self.board.role(Role::Bishop);
        let others = self.board.occupied() & !minors & !self.board.role(Role::King);
        if self.bug == Mutant::DrawnHasNoMoves && others.is_empty() && minors.len() <= 1 {
            return moves;
        }
        self.en_passant_moves(&mut moves);
        for (from, piece) in self.board.iter().filter(|(_, piece)| piece.color == self.turn) {
            match piece.role {
                Role::Pawn => self.pawn_moves(from, &mut moves),
                Role::Knight => self.steps(from, &KNIGHT_JUMPS, &mut moves),
                Role::King => self.steps(from, &KING_STEPS, &mut moves),
                _ => self.bug.slides(&self.board, from, |to| moves.push(Move::new(from, to))),
            }
        }
        if let Some(king) = self.board.king(self.turn) {
            let checkers = self.attackers(&self.board, king);
            moves.retain(|&mv| self.is_safe(mv, king, checkers));
            self.castling_moves(king, &mut moves);
        }
        if self.bug == Mutant::MoveList128 {
            moves.truncate(128);
        }
        moves
    }

    fn steps(&self, from: Square, steps: &[(i8, i8)], moves: &mut Vec<Move>) {
        for &(files, ranks) in steps {
            let unmasked = self.bug == Mutant::KnightWraps && files == 2 && from.file() != 7;
            let to = if unmasked {
                numbered(from, ranks * 8 + files)
            } else {
                from.offset(files, ranks)
            };
            moves.extend(
                to.filter(|&to| !self.board.color(self.turn).has(to)).map(|to| Move::new(from, to)),
            );
        }
    }

    fn pawn_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let (forward, black) = (self.turn.forward(), self.turn == Color::Black);
        let mut add = |to: Square| {
            let roles = match self.bug {
                _ if to.rank() != self.turn.rank(7) => return moves.push(Move::new(from, to)),
                Mutant::CaptureOnlyQueens if to.file() != from.file() => &[Role::Queen][..],
                _ => &Role::PROMOTIONS,
            };
            moves.extend(roles.iter().map(|&role| Move { from, to, promotion: Some(role) }));
        };
        let empty = |ranks: i8| from.offset(0, ranks).filter(|&to| !self.board.occupied().has(to));
        let unmoved = match self.bug {
            Mutant::HFileNoDoublePush if black => (48..55).contains(&from.index()),
            _ => from.rank() == self.turn.rank(1),
        };
        let one = empty(forward);
        let two = empty(2 * forward)
            .filter(|_| unmoved && (one.is_some() || self.bug == Mutant::DoublePushJumps));
        one.into_iter().chain(two).for_each(&mut add);
        for side in [-1, 1] {
            let unmasked = self.bug == Mutant::BlackPawnWraps && black && side == -1;
            let to = if unmasked { numbered(from, -9) } else { from.offset(side, forward) };
            to.filter(|&to| self.board.color(!self.turn).has(to)).into_iter().for_each(&mut add);
        }
    }

    fn en_passant_moves(&self, moves: &mut Vec<Move>) {
        let Some(file) = self.en_passant else { return };
        let (victim, to) =
            (Square::at(file, self.turn.rank(4)), Square::at(file, self.turn.rank(5)));
        if self.board.occupied().has(to) || !self.board.pieces(!self.turn, Role::Pawn).has(victim) {
            return;
        }
        for side in [-1, 1] {
            let from = match self.bug {
                Mutant::EnPassantWraps => numbered(victim, side),
                _ => victim.offset(side, 0),
            };
            if let Some(from) =
                from.filter(|&from| self.board.pieces(self.turn, Role::Pawn).has(from))
            {
                moves.push(Move::new(from, to));
                if self.bug == Mutant::EnPassantOneTaker {
                    break;
                }
            }
        }
    }

    fn castling_moves(&self, king: Square, moves: &mut Vec<Move>) {
        let home = Bitboard::rank(self.turn.rank(0));
        if !home.has(king) || !self.chess960 && king.file() != 4 {
            return;
        }
        let mut rooks = self.castling & home;
        if self.bug == Mutant::BlackIgnoresRight && self.turn == Color::Black && king.file() == 4 {
            rooks |= Wing::Long.corner(self.turn).bit();
        }
        // Most engines take the right's word that the rook is there.
        if self.chess960
            || matches!(self.bug, Mutant::BlackIgnoresRight | Mutant::RightSurvivesCapture)
        {
            rooks &= self.board.pieces(self.turn, Role::Rook);
        }
        for rook in rooks.iter().filter(|&rook| self.may_castle(king, rook)) {
            moves.push(Move::new(king, if self.chess960 { rook } else { goals(king, rook).0 }));
        }
    }

    fn may_castle(&self, king: Square, rook: Square) -> bool {
        let (king_to, rook_to) = goals(king, rook);
        let path = span(king, king_to);
        let must_be_empty = match self.bug {
            Mutant::LongCastleSkipsBFile => path,
            Mutant::RookGoalUnchecked => path | span(king, rook),
            _ => path | span(rook, rook_to),
        } & !(king.bit() | rook.bit());
        let must_be_safe = match self.bug {
            Mutant::CastlesOutOfCheck => path & !king.bit() | king_to.bit(),
            Mutant::CastlesIntoCheck => path & !king_to.bit() | king.bit(),
            Mutant::AttackedBFile => path | must_be_empty,
            _ => path,
        };
        let mut board = self.board;
        if self.bug != Mutant::RookShieldsKing {
            board.clear(rook.bit());
        }
        let safe = |square: Square| {
            let unseen = self.bug == Mutant::CastlesPastPawn && square != king && square != king_to;
            let pawns = if unseen { board.role(Role::Pawn) } else { Bitboard::EMPTY };
            (self.attackers(&board, square) & !pawns).is_empty()
        };
        let stays = self.bug == Mutant::KingMustMove && king == king_to;
        !stays && (must_be_empty & board.occupied()).is_empty() && must_be_safe.iter().all(safe)
    }
}
