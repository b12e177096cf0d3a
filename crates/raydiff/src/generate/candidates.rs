//! Draws the candidates from which the chooser takes its cases.

use raydiff_board::{Bitboard, Board, Color, Move, Position, Role, Square, Wing};
use raydiff_magic::Magic;
use raydiff_movegen::{list_moves, play};

use super::{
    Dice,
    families::{FAMILIES, lookalike, rights_at_stake},
    sketch::{MEN, Sketch, mended},
};
use crate::{
    case::LegalCase,
    geometry::{Event, origins},
};

/// How many chosen cases are kept to vary.
const PARENTS: usize = 64;
/// The move at which a random game starts over.
const GAME_LENGTH: u16 = 70;

/// An endless supply of playable cases at depth 1. Most are strict.
pub struct Candidates {
    dice: Dice,
    chess960: bool,
    /// The user's positions, to vary.
    examples: Vec<Position>,
    parents: Vec<LegalCase>,
    game: Option<Position>,
    moves: Vec<Move>,
    weighted: Vec<(Move, usize)>,
}

impl Candidates {
    /// A supply for standard chess or Chess960.
    pub fn new(dice: Dice, chess960: bool, examples: Vec<Position>) -> Self {
        let (parents, moves, weighted) = Default::default();
        Self { dice, chess960, examples, parents, game: None, moves, weighted }
    }

    /// Keeps a chosen case: the neighbours of a rare situation are rare too.
    pub fn remember(&mut self, case: &LegalCase) {
        if self.parents.len() < PARENTS {
            self.parents.push(case.clone());
        } else {
            self.parents[self.dice.below(PARENTS)] = case.clone();
        }
    }

    /// The next candidate.
    pub fn draw(&mut self) -> LegalCase {
        loop {
            let case = match self.dice.below(100) {
                0..15 if !self.examples.is_empty() => self.example(),
                0..50 => self.skeleton(),
                50..68 => self.history(),
                68..71 => self.game(),
                71..73 => self.lookalike(),
                _ => self.variation(),
            };
            if let Some(case) = case {
                return if self.dice.percent(50) { flipped(case) } else { case };
            }
        }
    }

    fn skeleton(&mut self) -> Option<LegalCase> {
        let mut sketch = Sketch::new(&mut self.dice, self.chess960);
        for _ in 0..sketch.dice.pick(&[1, 1, 1, 2]) {
            sketch.dice.weighted(&FAMILIES)?(&mut sketch);
        }
        sketch.populate();
        let mut start = mended(sketch.position)?;
        if start.en_passant.is_none() && self.dice.percent(25) {
            start.halfmove = self.dice.below(40) as u16;
            start.fullmove = 21 + self.dice.below(80) as u16;
        }
        let case = match start.en_passant.filter(|_| self.dice.percent(40)) {
            Some(_) => self.replayed(before_double_step(&start)?)?,
            None => LegalCase::new(start, 1),
        };
        let plies = self.dice.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3]);
        Some(self.continued(case, plies))
    }

    fn history(&mut self) -> Option<LegalCase> {
        let mut sketch = Sketch::new(&mut self.dice, self.chess960);
        rights_at_stake(&mut sketch);
        for color in Color::ALL {
            sketch.king(color, Bitboard::FULL);
            let count = sketch.dice.below(3);
            sketch.reinforce(color, count, 0);
        }
        let start = mended(Position { turn: sketch.dice.color(), ..sketch.position })?;
        // An even or odd number of plies, so that White is to castle at the end.
        let plies =
            2 * self.dice.pick(&[1, 1, 2, 2, 2, 3]) - usize::from(start.turn == Color::Black);
        Some(self.continued(LegalCase::new(start, 1), plies))
    }

    fn lookalike(&mut self) -> Option<LegalCase> {
        let mut sketch = Sketch::new(&mut self.dice, self.chess960);
        let mv = lookalike(&mut sketch)?;
        sketch.populate();
        let case = LegalCase { start: sketch.position, moves: vec![mv], depth: 1 };
        let (case, plies) = (self.replayed(case)?, self.dice.below(3));
        Some(self.continued(case, plies))
    }

    fn game(&mut self) -> Option<LegalCase> {
        let start = self.game.take().unwrap_or_else(|| self.start_position());
        let plies = self.dice.below(9);
        let case = self.continued(LegalCase::new(start, 1), plies);
        let going = |end: &Position| case.moves.len() == plies && end.fullmove < GAME_LENGTH;
        self.game = Some(case.end()).filter(going);
        Some(case)
    }

    fn start_position(&mut self) -> Position {
        let mut sketch = Sketch::new(&mut self.dice, self.chess960);
        let [long, king, short] = sketch.home_files().map(|file| Square::at(file, 0).bit());
        let (home, free) = (Bitboard::rank(0), sketch.position.chess960);
        let usual = |files: u64, or: Bitboard| if free { or & home } else { Bitboard(files) };
        for (role, among) in [
            (Role::King, king),
            (Role::Rook, long),
            (Role::Rook, short),
            (Role::Bishop, usual(0x04, Bitboard::DARK)),
            (Role::Bishop, usual(0x20, !Bitboard::DARK)),
            (Role::Queen, usual(0x08, home)),
            (Role::Knight, home),
            (Role::Knight, home),
        ] {
            sketch.put(Color::White, role, among);
        }
        let mut roles = Role::ALL.map(|role| sketch.position.board.role(role));
        roles[Role::Pawn as usize] = Bitboard::rank(1);
        let doubled = |set: Bitboard| set | set.map(Square::flipped);
        let board = Board::from_sets(home | Bitboard::rank(1), roles.map(doubled));
        Position { board, castling: doubled(long | short), ..sketch.position }
    }

    fn example(&mut self) -> Option<LegalCase> {
        let start = mended(Position { chess960: self.chess960, ..self.dice.pick(&self.examples) })?;
        let (plies, case) = (self.dice.below(5), self.varied(LegalCase::new(start, 1))?);
        Some(self.continued(case, plies))
    }

    fn variation(&mut self) -> Option<LegalCase> {
        let parent = self.parents.get(self.dice.below(self.parents.len()))?.clone();
        self.varied(parent)
    }

    /// The case with one small change.
    fn varied(&mut self, mut case: LegalCase) -> Option<LegalCase> {
        let (dice, start) = (&mut self.dice, &mut case.start);
        let square = dice.square(start.board.occupied())?;
        let (piece, empty) = (start.board.get(square)?, !start.board.occupied());
        let role = dice.pick(&MEN);
        match dice.below(9) {
            0 => start.board.clear(square.bit()),
            1 => start.board.put(square, role.of(piece.color)),
            2 => start.board.put(dice.square(empty)?, role.of(dice.color())),
            3 | 4 => {
                let among =
                    dice.pick(&[Bitboard::FULL, origins(Role::King, piece.color, square, empty)]);
                start.board.clear(square.bit());
                start.board.put(dice.square(empty & among)?, piece);
            }
            5 => {
                let shift = 1 + dice.below(7) as u8;
                let slide = |at: Square| Square::at((at.file() + shift) % 8, at.rank());
                (start.board, start.en_passant) =
                    (start.board.map(slide), start.en_passant.map(slide));
                case.moves.iter_mut().for_each(|mv| *mv = mv.map(slide));
            }
            6 => {
                let castling = start.castling.map(Square::mirrored);
                *start = Position { castling, ..start.mirrored() };
                case.moves.iter_mut().for_each(|mv| *mv = mv.map(Square::mirrored));
            }
            7 => start.castling ^= square.bit() & Bitboard::BACK_RANKS,
            _ => {
                let plies = case.moves.len().clamp(1, 6);
                case.moves.truncate(dice.below(plies));
                let more = plies - case.moves.len();
                return Some(self.continued(case, more));
            }
        }
        self.replayed(case)
    }

    /// The case on a mended board, up to its first move that is no longer legal.
    fn replayed(&mut self, mut case: LegalCase) -> Option<LegalCase> {
        case.start = mended(case.start)?;
        let mut position = case.start;
        let legal = case.moves.iter().take_while(|&&mv| {
            list_moves(Magic, &position, &mut self.moves);
            self.moves.contains(&mv).then(|| position = play(&position, mv)).is_some()
        });
        case.moves.truncate(legal.count());
        Some(case)
    }

    /// The case with more moves, eventful ones more often than others.
    fn continued(&mut self, mut case: LegalCase, plies: usize) -> LegalCase {
        let mut position = case.end();
        for _ in 0..plies {
            list_moves(Magic, &position, &mut self.moves);
            self.weighted.clear();
            self.weighted.extend(self.moves.iter().map(|&mv| (mv, interest(&case, &position, mv))));
            let Some(mv) = self.dice.weighted(&self.weighted) else { break };
            position = play(&position, mv);
            case.moves.push(mv);
        }
        case
    }
}

/// How much a move changes of the state that an engine must carry from move to move.
fn interest(case: &LegalCase, position: &Position, mv: Move) -> usize {
    let (board, turn) = (&position.board, position.turn);
    let corners = Wing::ALL.into_iter().map(|wing| wing.corner(turn)).collect::<Bitboard>();
    let homes = (case.start.castling | corners | case.start.board.role(Role::King))
        & Bitboard::rank(turn.rank(0));
    let comes_home = homes.has(mv.to) && board.get(mv.from) == case.start.board.get(mv.to);
    let takers =
        || mv.from.offset(0, turn.forward()).map(|over| origins(Role::Pawn, !turn, over, homes));
    match Event::of(position, mv) {
        Event::EnPassant => 40,
        Event::Castling(_) => 12,
        _ if comes_home && case.start.castling.any() => 80,
        _ if position.castling.has(mv.to) => 60,
        Event::DoubleStep
            if takers().is_some_and(|at| (at & board.pieces(!turn, Role::Pawn)).any()) =>
        {
            30
        }
        Event::Promotion(..) => 6,
        Event::Capture(_) => 3,
        _ if homes.has(mv.from) => 2,
        _ => 1,
    }
}

/// The case that reaches a position with an en passant square by playing the double step.
pub fn before_double_step(position: &Position) -> Option<LegalCase> {
    let (over, mover) = (position.en_passant?, !position.turn);
    let mv = Move::new(over.offset(0, -mover.forward())?, over.offset(0, mover.forward())?);
    let mut start = Position { turn: mover, en_passant: None, ..*position };
    start.board.clear(mv.to.bit());
    start.board.put(mv.from, Role::Pawn.of(mover));
    Some(LegalCase { start, moves: vec![mv], depth: 1 })
}

/// The case with White and Black exchanged.
pub fn flipped(mut case: LegalCase) -> LegalCase {
    case.start = case.start.flipped();
    case.moves.iter_mut().for_each(|mv| *mv = mv.map(Square::flipped));
    case
}
