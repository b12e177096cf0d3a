//! Asks the target's attack test directly: may the king step onto this square?

use raydiff_board::{Bitboard, Move, Position, Role};
use raydiff_cases::legal::case::LegalCase;
use raydiff_naive::{Game, Illegal};
use raydiff_question::{
    causes::fault::{Fault, Root},
    error::Halt,
    explanation::the_piece_on,
    geometry::{ALL_BUT_KING, between, checkers, neighbours},
    symptom::Way,
    traits::Probe,
};

use super::{
    faults::LegalFault,
    movement::{echo_of, name_of, shown_with_kings_apart},
};
use crate::{
    edit::Outcome,
    legal::{
        boards::{attacking_squares, cleared, sound, with_kings, with_piece},
        wrong_move::{Threat, WrongMove, ask_all},
    },
};

/// From how many sides the king steps onto a square. It must go wrong from all of them.
const STEPS_ASKED: usize = 4;

/// A board without the mover's king, and an attack on one of its squares, real or not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attack {
    pub board: Position,
    pub threat: Threat,
}

impl Attack {
    /// The attack that makes this move illegal, on the board where the king would meet it.
    pub(super) fn against(wrong: &WrongMove) -> Option<Self> {
        Some(Self { board: board_of_test(wrong), threat: wrong.threat()? })
    }

    fn attacker(&self) -> Role {
        self.board.board.role_at(self.threat.by).unwrap_or(Role::King)
    }

    /// Whether the piece that is taken for an attacker is of the king's own side.
    fn is_by_own_piece(&self) -> bool {
        self.board.board.color(self.board.turn).has(self.threat.by)
    }

    /// The king's steps onto the square: illegal ones for `Way::Extra`, and else legal ones. The
    /// enemy king is moved, if it stands in the way of every step and is not the attacker.
    pub(super) fn steps(&self, way: Way) -> Vec<WrongMove> {
        let steps = self.steps_on(self.board, way);
        if !steps.is_empty() || self.attacker() == Role::King {
            return steps;
        }
        let kingless = cleared(self.board, self.board.board.role(Role::King));
        let mut boards = with_kings(kingless, neighbours(self.threat.at));
        let Some(placed) = boards.next() else { return steps };
        self.steps_on(without_own_king(placed), way)
    }

    fn steps_on(&self, board: Position, way: Way) -> Vec<WrongMove> {
        let Threat { by, at } = self.threat;
        let king = Role::King.of(board.turn);
        let wanted_rule = if way == Way::Extra { Some(Illegal::KingAttacked(by)) } else { None };
        let mut steps = Vec::new();
        for from in attacking_squares(&board, king, at) {
            let Some(position) = sound(with_piece(board, from, king)) else { continue };
            let step = WrongMove { position, way, mv: Move::new(from, at) };
            if step.broken_rule() == wanted_rule {
                steps.push(step);
            }
        }
        // A check brings in other code, so such steps come last.
        steps.sort_by_key(|step| checkers(&step.position.board, board.turn).any());
        steps.truncate(STEPS_ASKED);
        steps
    }

    /// `Kept` if the target lets its king step into this attack from every side.
    pub(super) fn ask(&self, probe: &mut dyn Probe<LegalCase>) -> Result<Outcome, Halt> {
        ask_all(probe, &self.steps(Way::Extra))
    }

    /// Whether the attacks of two other kinds of piece on the same square go unseen as well. One is
    /// enough where only one can attack it: no pawn attacks its own first two ranks.
    pub(super) fn is_any_attacker_missed(
        &self,
        probe: &mut dyn Probe<LegalCase>,
    ) -> Result<bool, Halt> {
        let mut kinds = 0;
        let mut missed_kinds = 0;
        let is_slider = self.attacker().slider().is_some();
        for role in [Role::Pawn, Role::Knight, Role::Rook] {
            if role == self.attacker() || (role == Role::Rook && is_slider) {
                continue;
            }
            let Some(other) = self.by_another(role) else { continue };
            kinds += 1;
            missed_kinds += usize::from(other.ask(probe)? == Outcome::Kept);
        }
        Ok(missed_kinds >= kinds.clamp(1, 2))
    }

    /// An attack on the same square by a lone piece of this role. What stands there stays.
    fn by_another(&self, role: Role) -> Option<Self> {
        let at = self.threat.at;
        let piece = role.of(!self.board.turn);
        let empty = cleared(self.board, !at.bit());
        let by = *attacking_squares(&empty, piece, at).first()?;
        let placed = with_kings(with_piece(empty, by, piece), neighbours(at) | by.bit()).next()?;
        Some(Self { board: without_own_king(placed), threat: Threat { by, at } })
    }

    /// The root of a case that this attack explains, which the target is known to get wrong.
    pub(super) fn root(&self, probe: &mut dyn Probe<LegalCase>, way: Way) -> Result<Root, Halt> {
        if self.is_by_own_piece() {
            return Ok(self.root_of_own_piece());
        }
        if let Some(own_move) = self.wrong_move_of_attacker(probe, way)? {
            return Ok(echo_of(name_of(probe, &own_move)?, &own_move));
        }
        let role = self.attacker();
        let mut faults = vec![fault_of(role, way)];
        for twin in ALL_BUT_KING.into_iter().filter(|&twin| self.moves_alike(twin)) {
            let board = with_piece(self.board, self.threat.by, twin.of(!self.board.turn));
            if ask_all(probe, &Self { board, ..*self }.steps(way))? == Outcome::Kept {
                faults.push(fault_of(twin, way));
            }
        }
        let piece = the_piece_on(&self.board.board, self.threat.by);
        let at = self.threat.at;
        if way == Way::Extra {
            return Ok(Root {
                faults,
                title: Some(format!("an attack by a {role} is not seen")),
                observed: Some(format!(
                    "On a test board the target lets its king step onto {at}, \
                     which {piece} attacks."
                )),
                look: Some(format!(
                    "Look at the test for whether a square is attacked: \
                     most likely its part for a {role}."
                )),
                ..Root::default()
            });
        }
        Ok(Root {
            faults,
            title: Some(format!("an attack by a {role} is seen where there is none")),
            observed: Some(format!(
                "On a test board the target keeps its king off {at}, which nothing attacks, \
                 and lets it step there once {piece} is gone."
            )),
            look: Some(format!(
                "Look at the test for whether a square is attacked: most likely its part for \
                 a {role}, with its directions, what blocks it and the edge of the board."
            )),
            ..Root::default()
        })
    }

    fn root_of_own_piece(&self) -> Root {
        let piece = the_piece_on(&self.board.board, self.threat.by);
        let at = self.threat.at;
        Root {
            title: Some("the king is kept from a square by a piece of its own side".to_owned()),
            observed: Some(format!(
                "On a test board the target keeps its king off {at}, which nothing attacks, \
                 and lets it step there once {piece}, which is its own, is gone."
            )),
            look: Some(format!(
                "Look at the test for whether a square is attacked: \
                 most likely at how it tells the colour of a {}.",
                self.attacker()
            )),
            ..Root::at(LegalFault::OwnPieceAttacks.into())
        }
    }

    /// Whether this role is another slider that shares rays with the attacker.
    fn moves_alike(&self, twin: Role) -> bool {
        let role = self.attacker();
        let are_sliders = role.slider().is_some() && twin.slider().is_some();
        are_sliders && role != twin && (role == Role::Queen || twin == Role::Queen)
    }

    /// The attacker's own move along the same line, if the target gets that wrong in the same way.
    /// Many attack tests look outward from the square, so it is tried from either end.
    fn wrong_move_of_attacker(
        &self,
        probe: &mut dyn Probe<LegalCase>,
        way: Way,
    ) -> Result<Option<WrongMove>, Halt> {
        let role = self.attacker();
        if role == Role::Pawn || role == Role::King {
            return Ok(None);
        }
        let Threat { by, at } = self.threat;
        let them = !self.board.turn;
        let lifted = self.board.board.role(Role::King) | by.bit() | at.bit();
        let board = Position { turn: them, ..cleared(self.board, lifted) };
        for mv in [Move::new(by, at), Move::new(at, by)] {
            let position = with_piece(board, mv.from, role.of(them));
            let shown = match way {
                Way::Extra => shown_with_kings_apart(probe, &WrongMove::missing(position, mv))?,
                Way::Missing | Way::Duplicated => listed_though_illegal(probe, position, mv)?,
            };
            if shown.is_some() {
                return Ok(shown);
            }
        }
        Ok(None)
    }
}

fn listed_though_illegal(
    probe: &mut dyn Probe<LegalCase>,
    position: Position,
    mv: Move,
) -> Result<Option<WrongMove>, Halt> {
    let avoided = between(mv.from, mv.to) | mv.from.bit() | mv.to.bit();
    let Some(placed) = with_kings(position, avoided).next() else { return Ok(None) };
    let wrong = WrongMove::extra(placed, mv);
    if wrong.broken_rule().is_none() || !wrong.is_shown(probe)? {
        return Ok(None);
    }
    Ok(Some(wrong))
}

fn fault_of(role: Role, way: Way) -> Fault {
    if way == Way::Missing && role.slider().is_some() {
        return LegalFault::RayGoesOn(role).into();
    }
    LegalFault::AttackTest(role).into()
}

/// The board on which the king's safety is tested for this move, without that king.
pub(super) fn board_of_test(wrong: &WrongMove) -> Position {
    let position = wrong.position;
    if wrong.mover() == Some(Role::King) {
        // In Chess960 the castling rook can block an attack until it has moved.
        let is_blocking = matches!(wrong.broken_rule(), Some(Illegal::RookShields(_)));
        let rook = Game::from(&position).castling_rook(wrong.mv).filter(|_| is_blocking);
        return without_own_king(cleared(position, rook.into_iter().collect()));
    }
    let board = Game::from(&position).play(wrong.mv).position().board;
    without_own_king(Position { board, ..position })
}

pub(super) fn without_own_king(position: Position) -> Position {
    let kings = position.board.pieces(position.turn, Role::King);
    Position { castling: Bitboard::EMPTY, en_passant: None, ..cleared(position, kings) }
}
