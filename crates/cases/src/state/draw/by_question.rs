//! Draws cases for the questions in `questions/`, and mixes them with those of `families.rs`.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use raydiff_board::{Move, Position, Role};
use raydiff_question::{
    dice::Dice,
    geometry::origins,
    offers::{Offer, Offers},
    oracle::legal_moves,
    source::{Drawn, Source},
};

use super::{
    Boards, NOVELTY,
    families::Family,
    furnish::furnished,
    marks::marks,
    san_boards::{with_check_or_mate, with_rivals},
};
use crate::{
    legal::LegalCase,
    state::{
        case::{Ask, StateCase},
        fair::{is_fair, is_loadable},
        line::Line,
        questions::{checks, insufficient, loads, null, parse, promotion_letters, pseudo, san},
    },
};

/// Draws a candidate case, or gives up. It need not be fair (answered alike by all correct
/// libraries).
type Draw = fn(&mut Workshop) -> Option<Candidate>;

/// Draws a board, or gives up. The board need not be strict (accepted by every correct engine).
pub type DrawBoard = fn(&mut Workshop) -> Option<Position>;

/// One kind of case.
struct Row {
    /// The word that a target must offer.
    offer: Offer,
    /// The weight of this kind of case, relative to the weights of [`Family::shares`].
    share: usize,
    /// How many candidates are drawn for a case of the first block. Later blocks draw half as many.
    candidates: usize,
    draw: Draw,
}

const QUESTIONS: [Row; 11] = [
    Row { offer: Offer::Pseudo, share: 6, candidates: 10, draw: pseudo::draw },
    Row { offer: Offer::Checks, share: 7, candidates: 4, draw: checks::draw },
    Row { offer: Offer::San, share: 4, candidates: 4, draw: |it| san::draw(it, with_rivals) },
    Row {
        offer: Offer::San,
        share: 5,
        candidates: 2,
        draw: |it| san::draw(it, with_check_or_mate),
    },
    Row { offer: Offer::Parse, share: 5, candidates: 3, draw: |it| parse::draw(it, with_rivals) },
    Row {
        offer: Offer::Parse,
        share: 5,
        candidates: 2,
        draw: |it| parse::draw(it, with_check_or_mate),
    },
    Row { offer: Offer::Loads, share: 3, candidates: 10, draw: loads::draw_good },
    Row { offer: Offer::Loads, share: 7, candidates: 4, draw: loads::draw_bad },
    Row { offer: Offer::Insufficient, share: 4, candidates: 4, draw: insufficient::draw },
    Row { offer: Offer::Null, share: 4, candidates: 6, draw: null::draw },
    Row { offer: Offer::Accepts, share: 1, candidates: 4, draw: promotion_letters::draw },
];

/// A candidate is scored on this many of its least tried situations. Summing all of them would
/// favour crowded boards.
const SITUATIONS_COUNTED: usize = 3;

/// The random source and settings that a question uses to draw its candidates.
pub struct Workshop<'a, 'b> {
    /// The source of choices.
    pub dice: &'a mut Dice,
    /// What the target offers.
    pub offers: Offers,
    /// Whether positions are to be Chess960.
    pub chess960: bool,
    pub(super) boards: &'a mut Boards<'b>,
}

impl Workshop<'_, '_> {
    /// Draws a line from a `legal` case that tests some move rule.
    pub fn any_line(&mut self) -> Line {
        let case = (self.boards)(self.dice);
        let line = Line::played(case.start, &case.moves);
        let is_played = self.dice.percent(50);
        line.with_double_step_played()
            .filter(|it| is_played && is_loadable(&it.start))
            .unwrap_or(line)
    }

    /// Like `any_line`, with pieces added for one more special move.
    pub fn any_line_with_more(&mut self) -> Option<Line> {
        let end = Position { halfmove: 0, fullmove: 1, ..self.any_line().end() };
        let position = furnished(self.dice, end, end.turn)?;
        self.line_to(position)
    }

    /// Returns a line to this position, if it is strict. Most lines load it, and some play or undo
    /// a move.
    pub fn line_to(&mut self, position: Position) -> Option<Line> {
        if !is_loadable(&position) {
            return None;
        }
        let mut line = Line::loaded(position);
        match self.dice.below(10) {
            0..3 => line = self.with_last_move_played(position).unwrap_or(line),
            3 if self.offers.has(Offer::Undo) => {
                let moves = legal_moves(&position);
                line.play(*moves.get(self.dice.below(moves.len()))?);
                line.undo(1);
            }
            _ => {}
        }
        Some(line)
    }

    fn with_last_move_played(&mut self, position: Position) -> Option<Line> {
        let line = match Line::loaded(position).with_double_step_played() {
            Some(line) => line,
            None => self.with_quiet_move_played(position)?,
        };
        let is_legal = is_loadable(&line.start) && line.check(|_| true).is_ok();
        (is_legal && line.end().castling == position.castling).then_some(line)
    }

    fn with_quiet_move_played(&mut self, position: Position) -> Option<Line> {
        let board = position.board;
        let to = self.dice.square(board.color(!position.turn) & !board.role(Role::Pawn))?;
        let piece = board.get(to)?;
        let occupied = board.occupied();
        let from = self.dice.square(origins(piece.role, piece.color, to, occupied) & !occupied)?;
        let mut start = Position { turn: piece.color, ..position };
        start.board.clear(to.bit());
        start.board.put(from, piece);
        Some(Line::played(start, &[Move::new(from, to)]))
    }
}

/// The hash of something that a case tests. It only guides the choice of cases, and is never
/// stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation(u64);

/// Hashes these facts into a situation.
pub fn situation<Facts: Hash>(facts: Facts) -> Situation {
    let mut hasher = DefaultHasher::new();
    // Tuples of different types must differ, though their bytes may not.
    (std::any::type_name::<Facts>(), facts).hash(&mut hasher);
    Situation(hasher.finish())
}

/// A case, with the situations that it tests.
pub struct Candidate {
    /// The case.
    pub case: StateCase,
    /// Its situations.
    pub situations: Vec<Situation>,
}

impl Candidate {
    /// A candidate with no situations yet.
    pub fn new(line: Line, ask: Ask) -> Self {
        Self { case: StateCase { line, ask }, situations: Vec::new() }
    }

    /// A candidate whose situations are the rules that allow or forbid its pawn and king moves.
    pub fn by_its_moves(line: Line, ask: Ask) -> Self {
        let moves = super::move_situations::special_moves(&line.end());
        let marks = marks(&StateCase { line: line.clone(), ask: Ask::Accepts(moves) });
        let turn = line.end().turn;
        let situations = marks.into_iter().map(|mark| situation((turn, mark))).collect();
        Self { situations, ..Self::new(line, ask) }
    }
}

/// Returns the offers that the cases of `families.rs` may use, if there are any.
pub fn offers_for_families(offers: Offers) -> Option<Offers> {
    let own: Offers = QUESTIONS.iter().map(|row| row.offer).collect();
    Some(offers.without(own.without(Offer::Accepts.into()))).filter(|rest| rest.reach_state())
}

/// Picks a row of the table, or `None` for a case from `families.rs`. Uses no random number if the
/// target supports no row.
pub fn any_question(dice: &mut Dice, offers: Offers) -> Option<usize> {
    let is_asked = |offer| offers.has(offer) && (offer != Offer::Null || offers.can_show_null());
    let rows = QUESTIONS.iter().enumerate().filter(|(_, row)| is_asked(row.offer));
    let mut shares: Vec<_> = rows.map(|(place, row)| (Some(place), row.share)).collect();
    if shares.is_empty() {
        return None;
    }
    let families = offers_for_families(offers).map(Family::shares).unwrap_or_default();
    shares.insert(0, (None, families.iter().map(|family| family.1).sum()));
    dice.weighted(&shares).flatten()
}

/// The next fair candidate of a row of the table.
pub fn fair_candidate(workshop: &mut Workshop, row: usize) -> Candidate {
    loop {
        if let Some(mut candidate) = (QUESTIONS[row].draw)(workshop)
            && is_fair(&candidate.case)
        {
            candidate.situations.sort_unstable();
            candidate.situations.dedup();
            return candidate;
        }
    }
}

/// Yields the cases of one block. The cases from `families.rs` keep their own order.
pub(super) struct Mixer {
    pub dice: Dice,
    /// The other families, if some target can answer them.
    pub families: Option<Box<dyn Source<StateCase>>>,
    /// A source of `legal` cases, with its own random numbers.
    pub boards: Box<dyn Source<LegalCase>>,
    /// What each target offers. There is at least one.
    pub offers: Vec<Offers>,
    pub chess960: bool,
    pub is_first_block: bool,
    /// How often each row of the table has tried each situation.
    pub tries: HashMap<(usize, Situation), u64>,
}

impl Source<StateCase> for Mixer {
    fn draw(&mut self, count: usize, drawn: &mut Drawn<StateCase>) {
        for _ in 0..count {
            let offers = self.dice.pick(&self.offers);
            match (any_question(&mut self.dice, offers), &mut self.families) {
                (None, Some(families)) => families.draw(1, drawn),
                (row, _) => drawn.cases.push(self.choose(row.unwrap_or_default(), offers)),
            }
        }
    }
}

impl Mixer {
    /// Of several candidates, the one whose situations were tried least.
    fn choose(&mut self, row: usize, offers: Offers) -> StateCase {
        let boards = &mut |_: &mut Dice| {
            let mut drawn = Drawn::default();
            self.boards.draw(1, &mut drawn);
            drawn.cases.pop().expect("one was drawn")
        };
        let workshop =
            &mut Workshop { dice: &mut self.dice, offers, chess960: self.chess960, boards };
        let worth = |candidate: &Candidate| -> u64 {
            let tries = |&situation| self.tries.get(&(row, situation)).copied().unwrap_or(0);
            let mut worths: Vec<u64> =
                candidate.situations.iter().map(|it| NOVELTY / (tries(it) + 1).pow(2)).collect();
            worths.sort_unstable();
            worths.iter().rev().take(SITUATIONS_COUNTED).sum()
        };
        let count = QUESTIONS[row].candidates.div_ceil(if self.is_first_block { 1 } else { 2 });
        let best = (0..count).map(|_| fair_candidate(workshop, row)).max_by_key(worth);
        let best = best.expect("at least one candidate is drawn");
        for &situation in &best.situations {
            *self.tries.entry((row, situation)).or_default() += 1;
        }
        best.case
    }
}
