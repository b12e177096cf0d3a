//! The families (kinds) of `state` cases, and how a candidate case of each family is drawn.

mod confusion;
mod exchange;
mod limits;

use raydiff_board::Position;
use raydiff_question::{
    dice::Dice,
    offers::{Offer, Offers},
};

use super::{
    endings::ending,
    furnish::furnished,
    key_pairs::{differing, transposed},
    near_misses::near_misses,
    walks::Walk,
};
use crate::{
    legal::LegalCase,
    state::{
        case::{Ask, StateCase},
        fair::{LAST_CLOCK, MAX_LOADED_CLOCK, is_fair_line, with_clock},
        line::Line,
    },
};

/// The most plies of a game.
const LONGEST_GAME: usize = 600;

/// A kind of line (a FEN, then moves and undos), with the questions worth asking at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// The FEN after a move.
    FenAfterMove,
    /// The key after a move.
    KeyAfterMove,
    /// The keys of two move orders to one position.
    Transposition,
    /// The keys of two positions that differ in one thing.
    Difference,
    /// Any question after moves were taken back.
    Undo,
    /// Check, mate and stalemate.
    Ending,
    /// Repetitions, and what only looks like one.
    Repetition,
    /// Clocks around 100, and up to 150.
    Clock,
    /// The captures.
    Captures,
    /// The test of single moves.
    NearMisses,
    /// Any question after hundreds of moves.
    LongGame,
    /// Any question about a move that engines confuse with another.
    Confusion,
    /// A board that comes back with two pieces on each other's squares.
    Exchange,
    /// A repetition or a special move where a counter passes a power of two.
    Limit,
}

impl Family {
    /// Returns the families that a target with these features can answer, each with its weight.
    pub fn shares(offers: Offers) -> Vec<(Self, usize)> {
        let has_any = |wanted: &[Offer]| !offers.among(Offers::of(wanted)).is_empty();
        let all = [
            (Self::FenAfterMove, 12, offers.has(Offer::Fen)),
            (Self::KeyAfterMove, 12, offers.has(Offer::Key)),
            (Self::Transposition, 2, offers.has(Offer::Key)),
            (Self::Difference, 14, offers.has(Offer::Key)),
            (Self::Undo, 16, offers.has(Offer::Undo)),
            (Self::Ending, 14, has_any(&[Offer::Check, Offer::Mate, Offer::Stalemate])),
            (Self::Repetition, 12, offers.has(Offer::Repetition)),
            (Self::Clock, 7, has_any(&[Offer::Fifty, Offer::Fen, Offer::Mate])),
            (Self::Captures, 6, offers.has(Offer::Captures)),
            (Self::NearMisses, 8, offers.has(Offer::Accepts)),
            (Self::LongGame, 2, true),
            (Self::Confusion, 18, true),
            (Self::Exchange, 2, offers.has(Offer::Repetition)),
            (Self::Limit, 5, true),
        ];
        all.into_iter().filter(|entry| entry.2).map(|(family, share, _)| (family, share)).collect()
    }

    /// How many of a hundred candidates should start from a double push.
    pub fn percent_with_en_passant(self) -> usize {
        match self {
            Self::Repetition => 25,
            Self::Ending => 12,
            Self::FenAfterMove | Self::KeyAfterMove | Self::Undo => 6,
            _ => 0,
        }
    }

    /// Returns how many candidates to draw for a case. A cheap family gets `effort` candidates.
    pub fn candidates(self, effort: usize) -> usize {
        match self {
            Self::LongGame | Self::Transposition | Self::Exchange | Self::Limit => 1,
            Self::Ending | Self::NearMisses => effort.div_ceil(2),
            Self::Clock => effort.div_ceil(4),
            Self::Confusion => 2 * effort,
            _ => effort,
        }
    }
}

/// Draws candidate cases that a target with these features can answer. Correct libraries may still
/// differ on them.
pub struct Drawer<'a> {
    /// The block's dice.
    pub dice: &'a mut Dice,
    /// What the target offers.
    pub offers: Offers,
}

impl Drawer<'_> {
    /// Builds a candidate of a family from `seed`, a `legal` case that tests some move rule.
    pub fn candidate(&mut self, family: Family, seed: &LegalCase) -> Option<StateCase> {
        let mut line = Line::played(self.with_any_clocks(seed.start), &seed.moves);
        if self.dice.percent(50) {
            line = line.with_double_step_played().unwrap_or(line);
        }
        if self.dice.percent(35) {
            line.start = furnished(self.dice, line.start, line.end().turn)?;
        }
        if !is_fair_line(&line) {
            return None;
        }
        match family {
            Family::FenAfterMove => {
                Some(StateCase { line: self.after_moves(line, 0), ask: Ask::Fen })
            }
            Family::KeyAfterMove => {
                Some(StateCase { line: self.after_moves(line, 1), ask: Ask::KeyAsLoaded })
            }
            Family::Transposition => {
                let line = self.after_moves(line, 3);
                Some(StateCase { ask: Ask::KeyPair(transposed(self.dice, &line)?), line })
            }
            Family::Difference => {
                let [one, other] = differing(self.dice, line.end())?.map(Line::loaded);
                Some(StateCase { line: one, ask: Ask::KeyPair(other) })
            }
            Family::Undo => {
                let line = self.after_moves(line, 1);
                let line = self.with_detour(line);
                self.any_question(line)
            }
            Family::Ending => {
                let line = self.ending(&line)?;
                Some(self.status(line))
            }
            Family::Repetition => {
                let mut line = self.recurring(line);
                if self.offers.has(Offer::Undo) && self.dice.percent(25) {
                    line = self.with_detour(line);
                }
                Some(self.status(line))
            }
            Family::Clock => self.near_fifty(&line),
            Family::Captures => Some(StateCase { line, ask: Ask::Captures }),
            Family::NearMisses => {
                Some(StateCase { ask: Ask::Accepts(near_misses(self.dice, &line)), line })
            }
            Family::LongGame => self.long_game(line),
            Family::Confusion => self.confusion(line.start.chess960),
            Family::Exchange => self.exchange(line.start.chess960),
            Family::Limit => self.at_limit(line),
        }
    }

    /// Gives most positions clocks above their initial values, so that a missing reset shows.
    fn with_any_clocks(&mut self, start: Position) -> Position {
        let halfmove = match self.dice.below(10) {
            0..2 => 0,
            2..8 => self.dice.below(40),
            _ => self.dice.below(MAX_LOADED_CLOCK.into()),
        };
        let mut start = with_clock(start, halfmove as u16);
        let most_moves = self.dice.pick(&[1, 60, 60, 300]);
        start.fullmove += self.dice.below(most_moves) as u16;
        start
    }

    /// Adds a few moves to the line, at least `least`. Prefers captures and special moves.
    fn after_moves(&mut self, line: Line, least: usize) -> Line {
        let plies = self.dice.pick(&[0, 1, 1, 1, 1, 1, 2, 2, 3, 6]).max(least);
        let mut walk = Walk::new(line);
        walk.eventfully(self.dice, plies);
        walk.line
    }

    /// Undoes the line's last moves, and may then play the same or other moves.
    fn with_detour(&mut self, mut line: Line) -> Line {
        let moves = line.standing_moves();
        let taken_back = self.dice.pick(&[1, 1, 1, 1, 2, 2, 3, 4, moves.len()]).min(moves.len());
        line.undo(taken_back);
        let again = Line::played(line.end(), &moves[moves.len() - taken_back..]).steps;
        match self.dice.below(12) {
            0..6 => {}
            6 => line.steps.extend(again),
            // Like iterative deepening, which plays the same moves again at each depth.
            7 | 8 => {
                line.steps.extend(&again);
                line.undo(taken_back);
                line.steps.extend(again);
            }
            _ => line.steps.extend(self.after_moves(Line::loaded(line.end()), 1).steps),
        }
        line
    }

    /// A game's end, or nearly one: reached by its last move, or loaded.
    fn ending(&mut self, line: &Line) -> Option<Line> {
        if self.dice.percent(15) {
            return Some(self.after_moves(line.clone(), 0));
        }
        let is_played = self.dice.percent(55);
        let mut start = line.end();
        if self.dice.percent(if start.chess960 { 60 } else { 20 }) {
            start = self.confusing_case(start.chess960).start;
        }
        ending(self.dice, &start, is_played)
    }

    /// Adds moves that return to an earlier board.
    fn recurring(&mut self, line: Line) -> Line {
        let mut walk = Walk::new(line);
        if walk.now().en_passant.is_none() && self.dice.percent(60) {
            walk.eventfully(self.dice, 1);
        }
        if self.dice.percent(50) {
            let plies = self.dice.pick(&[4, 8, 8, 8, 9, 10, 10, 11, 12, 12, 13, 16, 20]);
            walk.in_circles(self.dice, plies);
            return walk.line;
        }
        for _ in 0..self.dice.pick(&[1, 2, 2, 2, 3]) {
            let moves_each = self.dice.pick(&[1, 1, 1, 1, 2, 3, 6, 12, 20]);
            walk.out_and_back(self.dice, moves_each);
        }
        // One more move may end the repetition, so that is tested too.
        let last_moves = self.dice.pick(&[0, 0, 0, 0, 0, 1]);
        walk.eventfully(self.dice, last_moves);
        walk.line
    }

    /// Sets the halfmove clock just below 100, then plays a few moves, a game-ending move, or up to
    /// 50 more.
    fn near_fifty(&mut self, line: &Line) -> Option<StateCase> {
        let clock = MAX_LOADED_CLOCK - self.dice.pick(&[0, 0, 0, 1, 1, 2]);
        let start = with_clock(Position { en_passant: None, ..line.end() }, clock);
        let mut walk = Walk::new(Line::loaded(start));
        match self.dice.below(3) {
            0 => walk = Walk::new(ending(self.dice, &start, true)?),
            1 => walk.eventfully(self.dice, 1),
            _ => {
                let most_plies = self.dice.pick(&[4, 52]);
                let some_plies = self.dice.below(most_plies);
                let plies_to_last_clock = usize::from(LAST_CLOCK - clock) - 2;
                let plies = self.dice.pick(&[some_plies, some_plies, plies_to_last_clock]);
                walk.quietly(self.dice, plies);
                walk.eventfully(self.dice, 1);
            }
        }
        let mut line = walk.line;
        if self.offers.has(Offer::Undo) && !line.steps.is_empty() && self.dice.percent(15) {
            line.undo(1);
        }
        let has_status = !self.offers.among(Offers::STATUS).is_empty();
        if has_status && (!self.offers.has(Offer::Fen) || self.dice.percent(60)) {
            return Some(self.status(line));
        }
        Some(StateCase { line, ask: Ask::Fen })
    }

    /// Hundreds of moves, which may end in a repetition, or be taken back.
    fn long_game(&mut self, line: Line) -> Option<StateCase> {
        const PLIES_TO_REPEAT: usize = 8;
        let mut start = with_clock(line.start, 0);
        if self.dice.percent(50) {
            start = Position { chess960: start.chess960, ..Position::START.parse().ok()? };
        }
        let most_plies = LONGEST_GAME - PLIES_TO_REPEAT;
        let some_plies = most_plies / 6 + self.dice.below(most_plies * 5 / 6);
        let plies = self.dice.pick(&[some_plies, most_plies]);
        let mut walk = Walk::new(Line::loaded(start));
        walk.for_long(self.dice, plies, LAST_CLOCK);
        if self.offers.has(Offer::Repetition) && self.dice.percent(35) {
            walk.out_and_back(self.dice, 1);
            walk.out_and_back(self.dice, 1);
            return Some(self.status(walk.line));
        }
        walk.for_long(self.dice, PLIES_TO_REPEAT, LAST_CLOCK);
        let mut line = walk.line;
        let played = line.steps.len();
        if self.offers.has(Offer::Undo) && played > 0 && self.dice.percent(50) {
            let some = self.dice.below(played);
            line.undo(self.dice.pick(&[1, some, played, played]));
        }
        self.any_question(line)
    }

    fn status(&self, line: Line) -> StateCase {
        StateCase { line, ask: Ask::Status(self.offers.among(Offers::STATUS)) }
    }

    fn any_question(&mut self, line: Line) -> Option<StateCase> {
        let weight = |offer: Offer| match offer {
            Offer::Fen | Offer::Key => 8,
            Offer::Legal | Offer::Repetition => 4,
            Offer::Undo => 0,
            _ => 1,
        };
        let weighted: Vec<_> = self.offers.iter().map(|offer| (offer, weight(offer))).collect();
        let ask = match self.dice.weighted(&weighted)? {
            Offer::Legal => Ask::Legal,
            Offer::Fen => Ask::Fen,
            Offer::Key => Ask::KeyAsLoaded,
            Offer::Captures => Ask::Captures,
            Offer::Accepts => Ask::Accepts(near_misses(self.dice, &line)),
            _ => return Some(self.status(line)),
        };
        Some(StateCase { line, ask })
    }
}
