//! The mutants' make and unmake.

use raydiff_board::{Bitboard, Board, Color, Move, Piece, Position, Role, Square, Wing};

use crate::Mutant;

/// A position that is changed in place. With a bug planted it may become any nonsense.
pub(crate) struct Engine {
    pub bug: Mutant,
    pub board: Board,
    pub turn: Color,
    pub castling: Bitboard,
    /// The file of the pawn that has just made a double step.
    pub en_passant: Option<u8>,
    pub chess960: bool,
}

pub(crate) struct Undo {
    piece: Option<Piece>,
    victim: Option<(Square, Piece)>,
    castled_with: Option<Square>,
    castling: Bitboard,
    en_passant: Option<u8>,
}

/// Where the king and the rook stand after castling.
pub(crate) fn goals(king: Square, rook: Square) -> (Square, Square) {
    let files = if Wing::of(king, rook) == Wing::Short { (6, 5) } else { (2, 3) };
    (Square::at(files.0, king.rank()), Square::at(files.1, king.rank()))
}

impl Engine {
    pub fn load(bug: Mutant, position: &Position) -> Self {
        let Position { board, turn, castling, chess960, .. } = *position;
        let en_passant = position.en_passant.filter(|_| bug != Mutant::EnPassantUnread);
        Self { bug, board, turn, castling, en_passant: en_passant.map(Square::file), chess960 }
    }

    /// The leaves under one move, in a tree of this depth.
    pub fn nodes_after(&mut self, mv: Move, depth: u32) -> u64 {
        if depth <= 1 {
            return 1;
        }
        let undo = self.make(mv);
        let moves = self.legal_moves();
        let nodes = if self.bug == Mutant::MateIsALeaf && moves.is_empty() {
            1
        } else {
            moves.into_iter().map(|mv| self.nodes_after(mv, depth - 1)).sum()
        };
        self.unmake(mv, undo);
        nodes
    }

    /// Makes a move of the `position` command.
    pub fn make_read(&mut self, mv: Move) {
        let home = |file: u8| Square::at(file, self.turn.rank(0));
        let castles = self.bug == Mutant::CastlesBySquares && mv == Move::new(home(4), home(6));
        let (corner, goal, rook) = (home(7), home(5), Role::Rook.of(self.turn));
        self.make(mv);
        if castles {
            self.board.clear(corner.bit());
            self.board.put(goal, rook);
        }
    }

    fn castling_rook(&self, mv: Move) -> Option<Square> {
        if self.board.role_at(mv.from) != Some(Role::King) {
            None
        } else if self.chess960 {
            self.board.color(self.turn).has(mv.to).then_some(mv.to)
        } else {
            (mv.from.distance(mv.to) == 2).then(|| Wing::of(mv.from, mv.to).corner(self.turn))
        }
    }

    /// The square of the pawn that this move takes en passant.
    pub fn en_passant_victim(&self, mv: Move) -> Option<Square> {
        let sideways = self.board.role(Role::Pawn).has(mv.from) && mv.from.file() != mv.to.file();
        (sideways && !self.board.occupied().has(mv.to))
            .then(|| Square::at(mv.to.file(), self.turn.rank(4)))
    }

    pub fn make(&mut self, mv: Move) -> Undo {
        let (piece, castled_with) = (self.board.get(mv.from), self.castling_rook(mv));
        let Self { castling, en_passant, .. } = *self;
        let mut undo = Undo { piece, victim: None, castled_with, castling, en_passant };
        if let Some(piece) = piece {
            self.update_rights(mv, piece);
            self.update_en_passant(mv, piece);
            match castled_with {
                Some(rook) => self.castle(mv.from, rook),
                None => undo.victim = self.shift(mv, piece),
            }
        }
        self.turn = !self.turn;
        undo
    }

    fn castle(&mut self, king: Square, rook: Square) {
        let (king_to, rook_to) = goals(king, rook);
        self.board.clear(king.bit());
        if !(self.bug == Mutant::CastledRookStays && Wing::of(king, rook) == Wing::Long) {
            self.board.clear(rook.bit());
            self.board.put(rook_to, Role::Rook.of(self.turn));
        }
        self.board.put(king_to, Role::King.of(self.turn));
    }

    fn shift(&mut self, mv: Move, piece: Piece) -> Option<(Square, Piece)> {
        let passed =
            self.en_passant_victim(mv).filter(|_| self.bug != Mutant::EnPassantVictimStays);
        let taken = passed.unwrap_or(mv.to);
        let victim = self.board.get(taken).map(|victim| (taken, victim));
        let role = match mv.promotion {
            Some(_) if self.bug == Mutant::PromotesToQueen => Role::Queen,
            promotion => promotion.unwrap_or(piece.role),
        };
        self.board.clear(mv.from.bit() | taken.bit());
        self.board.put(mv.to, role.of(piece.color));
        victim
    }

    fn update_en_passant(&mut self, mv: Move, piece: Piece) {
        if piece.role == Role::Pawn || self.bug != Mutant::EnPassantStale {
            self.en_passant = None;
        }
        if piece.role == Role::Pawn
            && mv.from.file() == mv.to.file()
            && mv.from.distance(mv.to) == 2
        {
            let unset = self.bug == Mutant::EnPassantFileZero && mv.to.file() == 0;
            self.en_passant = Some(mv.to.file()).filter(|_| !unset);
        }
    }

    fn update_rights(&mut self, mv: Move, piece: Piece) {
        let corners =
            Wing::ALL.into_iter().map(|wing| wing.corner(self.turn)).collect::<Bitboard>();
        let rook = piece.role == Role::Rook;
        match self.bug {
            Mutant::RightSurvivesPromotion if mv.promotion.is_some() => return,
            Mutant::RightToggled if rook && corners.has(mv.from) => self.castling ^= mv.from.bit(),
            Mutant::FileRevokesRight if rook && mv.from.file() == 7 => {
                self.castling &= !Wing::Short.corner(self.turn).bit();
            }
            Mutant::OnlyCornersRevoke
                if rook && !(corners.has(mv.from) || self.board.occupied().has(mv.to)) =>
            {
                return;
            }
            _ => self.castling &= !mv.from.bit(),
        }
        if self.bug != Mutant::RightSurvivesCapture {
            self.castling &= !mv.to.bit();
        }
        let forgotten = self.bug == Mutant::RightSurvivesKing && self.turn == Color::Black;
        if piece.role == Role::King && !forgotten {
            self.castling &= !Bitboard::rank(self.turn.rank(0));
        }
    }

    fn unmake(&mut self, mv: Move, undo: Undo) {
        self.turn = !self.turn;
        self.en_passant = undo.en_passant;
        if self.bug != Mutant::UnmakeForgetsRights {
            self.castling = undo.castling;
        }
        let Some(mut piece) = undo.piece else { return };
        if let Some(rook) = undo.castled_with {
            let (king_to, rook_to) = goals(mv.from, rook);
            self.board.clear(king_to.bit() | rook_to.bit());
            self.board.put(rook, Role::Rook.of(self.turn));
        } else {
            if self.bug == Mutant::UnmakeKeepsPromoted {
                piece = self.board.get(mv.to).unwrap_or(piece);
            }
            self.board.clear(mv.to.bit());
        }
        self.board.put(mv.from, piece);
        match (undo.victim, self.bug) {
            (Some((_, victim)), Mutant::UnmakeForgetsVictim) if victim.role == Role::Knight => {}
            (Some((_, victim)), Mutant::UnmakeMisplacesVictim) => self.board.put(mv.to, victim),
            (Some((square, victim)), _) => self.board.put(square, victim),
            (None, _) => {}
        }
    }
}
