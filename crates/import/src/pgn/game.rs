//! One game while its moves are read: the main line, and the variations that are open.

use std::mem;

use raydiff_board::{Color, Position};

use crate::{
    entry::{Entry, Played, UnusableLine},
    notation::resolve,
    play::Moves,
};

/// The most variations that may be open, one inside another.
const MAX_NESTING: usize = 100;

/// A main line or a variation.
struct Branch {
    moves: Moves,
    /// The line of the file on which it starts.
    line: u64,
    /// The number of moves up to the first position that is not shared with the outer branch.
    first_new: usize,
    /// The position in which a side has just passed.
    before_pass: Option<Position>,
    /// The move that could not be played. All later moves of the branch are skipped.
    cut_short: Option<UnusableLine>,
}

impl Branch {
    fn new(moves: Moves, line: u64, first_new: usize) -> Self {
        Self { moves, line, first_new, before_pass: None, cut_short: None }
    }
}

/// A game whose start is playable.
pub struct Game {
    number: u64,
    /// The branch that moves are added to.
    current: Branch,
    /// The branches that contain the current branch, main line first.
    outer: Vec<Branch>,
    /// How many unplayable variations are open.
    skipped_variations: u64,
}

impl Game {
    /// The game with this `number` in its file, which starts on `line`.
    pub fn new(number: u64, line: u64, start: Position) -> Self {
        let current = Branch::new(Moves::new(start), line, 0);
        Self { number, current, outer: Vec::new(), skipped_variations: 0 }
    }

    pub fn is_in_variation(&self) -> bool {
        !self.outer.is_empty() || self.skipped_variations > 0
    }

    /// Whether White's first move can no longer come.
    pub fn is_past_first_move(&self) -> bool {
        self.current.moves.end.fullmove > 1 || self.current.cut_short.is_some()
    }

    /// Whether only White's first move was played, and this word is not a legal reply.
    pub fn is_no_first_reply(&self, word: &str) -> bool {
        let moves = &self.current.moves;
        moves.played.len() == 1 && !self.is_in_variation() && resolve(&moves.end, word).is_err()
    }

    fn can_go_on(&self) -> bool {
        self.skipped_variations == 0 && self.current.cut_short.is_none()
    }

    fn problem(&self, line: u64, cause: &str) -> UnusableLine {
        UnusableLine::faulty(line, format!("game {}: {cause}", self.number))
    }

    /// Plays a move, or ends the branch there if the move cannot be played.
    pub fn play(&mut self, word: &str, line: u64) {
        if self.can_go_on()
            && let Err(cause) = self.current.moves.play(word)
        {
            self.current.cut_short = Some(self.problem(line, &cause));
        }
    }

    /// Plays a null move. No target can be sent a null move here, so the moves so far are returned,
    /// and the next moves start from a FEN.
    pub fn pass(&mut self, line: u64) -> Option<Entry> {
        if !self.can_go_on() {
            return None;
        }
        let before = self.current.moves.end;
        let mut after = Position { turn: !before.turn, en_passant: None, ..before };
        after.halfmove = before.halfmove.saturating_add(1);
        if after.turn == Color::White {
            after.fullmove = before.fullmove.saturating_add(1);
        }
        if raydiff_naive::playable(&after).is_err() {
            let cause =
                format!("{} passes in check in {before}", self.current.moves.numbered("--"));
            self.current.cut_short = Some(self.problem(line, &cause));
            return None;
        }
        let so_far = self.entry();
        self.current =
            Branch { before_pass: Some(before), ..Branch::new(Moves::new(after), line, 0) };
        so_far
    }

    /// Starts a variation in place of the last move. An error says why it is skipped.
    pub fn open_variation(&mut self, line: u64) -> Result<(), UnusableLine> {
        let could_go_on = self.can_go_on();
        let before_pass = self.current.before_pass.map(Moves::new);
        match self.current.moves.without_last().or(before_pass) {
            Some(moves) if could_go_on && self.outer.len() < MAX_NESTING => {
                let first_new = moves.played.len() + 1;
                let variation = Branch::new(moves, line, first_new);
                self.outer.push(mem::replace(&mut self.current, variation));
                return Ok(());
            }
            _ => self.skipped_variations += 1,
        }
        if !could_go_on {
            // The move that ended the branch has already been reported.
            return Ok(());
        }
        if self.outer.len() == MAX_NESTING {
            let cause = format!("variations lie deeper than the limit of {MAX_NESTING}");
            return Err(self.problem(line, &cause));
        }
        Err(self.problem(line, "a variation has no move before it"))
    }

    /// Ends the innermost variation, if one is open, and returns its moves.
    pub fn close_variation(&mut self) -> Option<Entry> {
        if self.skipped_variations > 0 {
            self.skipped_variations -= 1;
            return None;
        }
        let entry = self.entry();
        self.current = self.outer.pop()?;
        entry
    }

    /// Returns the complaint for a game that ends with a variation still open.
    pub fn unclosed_variation(&self) -> UnusableLine {
        self.problem(self.current.line, "a variation is never closed")
    }

    /// Returns the current branch as an entry, or `None` if it has nothing to add.
    pub fn entry(&self) -> Option<Entry> {
        let Branch { moves, line, first_new, cut_short, .. } = &self.current;
        if *first_new > moves.played.len() && cut_short.is_none() {
            return None;
        }
        let played = Played {
            illegal_move: None,
            moves: moves.played.clone(),
            first_new: *first_new,
            game: Some(self.number),
            is_variation: !self.outer.is_empty(),
            is_other_game: false,
            cut_short: cut_short.clone(),
        };
        let start = Entry::of_fen(*line, &moves.start.to_string(), moves.start.chess960).ok()?;
        Some(Entry { played, ..start })
    }
}
