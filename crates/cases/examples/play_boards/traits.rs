//! The traits of a board, and what they are worth after other boards have had them.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use raydiff_board::{Bitboard, Role};
use raydiff_cases::play::{
    boards::{Board, Test},
    theme::{Theme, attacker_square},
};
use raydiff_question::{
    diagnosis::Diagnosis,
    geometry::{Event, Lookalike, between, direction},
};

use crate::climb::Goal;

/// One thing that a board tests, and what it is worth the first time.
pub struct Trait {
    key: u64,
    weight: f64,
}

/// How often each trait has been tested.
#[derive(Default)]
pub struct Counts(HashMap<u64, f64>);

impl Counts {
    pub fn worth(&self, traits: &[Trait]) -> f64 {
        let times = |it: &Trait| self.0.get(&it.key).copied().unwrap_or(0.0);
        traits.iter().map(|it| it.weight / (times(it) + 1.0).powi(3)).sum()
    }

    pub fn add(&mut self, traits: &[Trait], times: f64) {
        for it in traits {
            *self.0.entry(it.key).or_default() += times;
        }
    }
}

/// The played move that the move under test depends on most, and how.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct History {
    event: Event,
    lookalike: Option<u8>,
    is_own_move: bool,
    /// Whether it uses the move's first square, its last square, or another that it has changed.
    uses: [bool; 3],
}

/// Finds the last special move, or else the last move, that has changed a square which matters.
pub fn history_of(board: &Board) -> Option<History> {
    let Board { line, mv, .. } = board;
    let end = line.end();
    let mut squares = mv.from.bit() | between(mv.from, mv.to) | mv.to.bit();
    if let (Some(attacker), Some(king)) = (attacker_square(&end, *mv), end.board.king(end.turn)) {
        squares |= attacker.bit() | between(attacker, if king == mv.from { mv.to } else { king });
    }
    let mut found = Vec::new();
    for (ply, played) in line.moves.iter().enumerate() {
        let before = line.after(ply);
        let changed = before.board.occupied() ^ line.after(ply + 1).board.occupied();
        let others = changed & !played.from.bit() & !played.to.bit();
        let lookalike = Lookalike::of(&before, *played).map(|it| it as u8);
        let uses =
            [played.from.bit(), played.to.bit(), others].map(|it: Bitboard| (it & squares).any());
        if uses.contains(&true) {
            let event = Event::of(&before, *played);
            found.push(History { event, lookalike, is_own_move: before.turn == end.turn, uses });
        }
    }
    found.into_iter().max_by_key(|it| it.event.is_special() || it.lookalike.is_some())
}

/// The traits of a board that is built for this goal.
pub fn traits_of(board: &Board, goal: Goal) -> Vec<Trait> {
    let Theme { diagnosis, event, attacker, direction: attack, file, .. } = board.theme();
    let Board { mv, line, test } = board;
    let end = line.end();
    let turn = end.turn;
    let is_played = !line.moves.is_empty();
    let way = direction(mv.from, mv.to);
    let rule = (test, diagnosis as u8);
    // Most bugs are in the special moves.
    let scale = if event.is_special() { 1.0 } else { 0.5 };
    let mut traits = Vec::new();
    let mut add = |weight: f64, key: u64| {
        let key = key_of((traits.len(), key));
        traits.push(Trait { key, weight });
    };
    add(200.0 * scale, key_of(rule));
    add(40.0 * scale, key_of((rule, goal)));
    add(40.0 * scale, key_of((rule, turn)));
    add(40.0 * scale, key_of((rule, kind_of(event))));
    add(30.0 * scale, key_of((rule, attacker)));
    add(10.0 * scale, key_of((rule, is_played)));
    add(8.0 * scale, key_of((rule, event, turn)));
    add(6.0 * scale, key_of((rule, attacker, attack)));
    add(3.0 * scale, key_of((rule, file, way)));
    add(1.2 * scale, key_of((rule, file, turn, is_played)));
    add(6.0, key_of((test, end.board.role_at(mv.from), is_legal(board), step_of(board))));
    add(0.4, key_of((test, end.board.role_at(mv.from), is_legal(board), mv.to)));
    let is_about_rights = matches!(event, Event::Castling(_)) && is_played;
    if is_about_rights && diagnosis != Diagnosis::CastlingOutOfCheck {
        let events = (0..line.moves.len()).map(|ply| Event::of(&line.after(ply), line.moves[ply]));
        let capture =
            events.filter(|it| matches!(it, Event::Capture(_) | Event::Promotion(_, true)));
        add(3.0, key_of((rule, Vec::from_iter(capture.take(1)))));
    } else if let Some(history) = history_of(board) {
        let scale =
            if history.event.is_special() || history.lookalike.is_some() { 1.0 } else { 0.2 };
        add(50.0 * scale, key_of((test, kind_of(history.event), history.uses[2])));
        add(10.0 * scale, key_of((test, history.event, history.lookalike, turn, history.uses[2])));
        add(3.0 * scale, key_of((test, history)));
    }
    traits
}

fn is_legal(board: &Board) -> bool {
    matches!(board.test, Test::Only | Test::Play)
}

/// The kind of move, with no regard to the piece that a pawn promotes to or that moves.
fn kind_of(event: Event) -> Event {
    match event {
        Event::Promotion(_, captures) => Event::Promotion(Role::Queen, captures),
        Event::Quiet(role) if role.slider().is_some() => Event::Quiet(Role::Queen),
        Event::Capture(role) if role.slider().is_some() => Event::Capture(Role::Queen),
        other => other,
    }
}

/// The step of a knight, king or pawn. For a slider: its direction, and whether it goes far.
fn step_of(board: &Board) -> (i8, i8) {
    let (files, ranks) = board.mv.from.delta(board.mv.to);
    let role = board.line.end().board.role_at(board.mv.from);
    if role.and_then(Role::slider).is_none() {
        return (files, ranks);
    }
    let length = if board.mv.from.distance(board.mv.to) == 7 { 7 } else { 1 };
    (files.signum() * length, ranks.signum() * length)
}

fn key_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
