//! What one target was tested for, and what it was not. A pass prints both.

use std::collections::BTreeMap;

use raydiff_board::Position;
use raydiff_cases::registry::Level;
use raydiff_question::{offers::Offers, text::add_new, traits::Question};

/// The subject of the line that says why no Chess960 case was asked.
pub const CHESS960: &str = "Chess960";

/// The gap of a target that is sent each game as its last FEN.
pub const MOVES_NOT_SENT: &str =
    "moves after a position: no way to make the engine play them was found";

/// The cases that one target was asked at one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Asked {
    /// How many they are.
    pub cases: u64,
    /// How many of them are Chess960.
    pub chess960_cases: u64,
    /// Whether one starts from the start position of standard chess.
    pub has_start_position: bool,
    /// The most moves that one has, with any that are taken back.
    pub longest_game: u64,
    /// The depth of the deepest one.
    pub depth: u32,
}

impl Asked {
    /// Counts these cases.
    pub fn count<Q: Question>(&mut self, cases: &[Q]) {
        if !Q::IS_ABOUT_GAMES {
            self.cases += cases.len() as u64;
            return;
        }
        let start_position = Position::START.parse().ok();
        for outline in cases.iter().map(Q::outline) {
            self.add(Self {
                cases: 1,
                chess960_cases: u64::from(outline.start().is_some_and(|start| start.chess960)),
                has_start_position: outline.start() == start_position,
                longest_game: outline.moves() as u64,
                depth: outline.depth(),
            });
        }
    }

    /// Adds other cases of the same level.
    pub fn add(&mut self, more: Self) {
        self.cases += more.cases;
        self.chess960_cases += more.chess960_cases;
        self.has_start_position |= more.has_start_position;
        self.longest_game = self.longest_game.max(more.longest_game);
        self.depth = self.depth.max(more.depth);
    }
}

/// What one target was tested for.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Each level that it is asked at, also before its first case. The sweep through positions
    /// counts under `attacks`.
    pub levels: BTreeMap<Level, Asked>,
    /// Whether its `attacks` cases are those of the sweep through positions.
    pub is_swept_through_positions: bool,
    /// The on-ray occupancies, in words, if it was asked every one.
    pub all_occupancies: Option<String>,
    /// What it is asked at the `state` level.
    pub offers: Offers,
    /// Why it is not asked at a level, or about Chess960. The key is the subject.
    pub left_out: BTreeMap<String, String>,
    /// What else the way of asking it leaves untested, a line each.
    pub gaps: Vec<String>,
    /// Whether it is an adapter of `raydiff init` that calls only the stand-in generator.
    pub is_stand_in: bool,
}

impl Scope {
    /// Adds what the same build was tested for in another run.
    pub fn add(&mut self, more: &Self) {
        for (&level, &asked) in &more.levels {
            self.levels.entry(level).or_default().add(asked);
        }
        self.is_swept_through_positions |= more.is_swept_through_positions;
        self.is_stand_in |= more.is_stand_in;
        self.all_occupancies = self.all_occupancies.take().or(more.all_occupancies.clone());
        self.offers = self.offers.iter().chain(more.offers.iter()).collect();
        self.left_out.extend(more.left_out.clone());
        add_new(&mut self.gaps, more.gaps.iter().cloned());
    }
}
