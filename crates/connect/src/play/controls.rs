//! Finds out how an engine can be asked to play, using controls: easy questions with only one
//! possible answer.
//!
//! A failed control turns off the cases that depend on it. The failure is a finding only if the
//! protocol requires that feature.

use std::{sync::Arc, time::Duration};

use raydiff_cases::{
    legal::LegalCase,
    play::{Ask, PlayAnswer, PlayCase},
};
use raydiff_question::{
    error::Halt,
    failure::{FindingKind, NoAnswer, Reply},
    offers::{Offer, Offers},
    oracle::legal_moves,
};

use super::{gui::Gui, limit::Limit, search::Search};
use crate::{
    dialect::asking::QUIT,
    launch::Launch,
    session::{Session, Timed},
};

/// How long to wait for a search with one of the quick limits.
const QUICK_PATIENCE: Duration = Duration::from_millis(1200);
/// A search limit that is this fast, and finds a mate in one, is used without trying others.
const QUICK_ENOUGH: Duration = Duration::from_millis(100);
/// The wait for a control is this many times the time of the first search, plus `QUICK_PATIENCE`.
const PATIENCE_FACTOR: u32 = 4;

/// How many search limits are retried from the start position, for an engine that may take no FEN.
const LIMITS_IN_GAMES: usize = 3;

/// A quiet position, a mate in one, and the mating move: first as FENs, then as games from the
/// start position.
const TIMED: [(&str, &str, &str); 2] = [
    ("8/5k2/3p4/8/2P5/8/3KR3/8 b", "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w", "d1d8"),
    ("startpos moves a2a3", "startpos moves f2f3 e7e5 g2g4", "d8h4"),
];
/// Positions whose only move captures a queen, so that even an engine with a buggy generator plays
/// it.
const FORCED: [&str; 3] =
    ["8/7p/4k3/8/8/8/1q5P/K7 w", "7k/p5Q1/8/8/8/3K4/P7/8 b", "k7/1Q6/8/7p/7P/8/8/5K2 b"];
const FORCED_AFTER_MOVE: [&str; 2] =
    ["8/7p/4k3/8/8/1q6/7P/K7 b moves b3b2", "7k/p7/6Q1/8/8/3K4/P7/8 w moves g6g7"];
const MATE_AND_STALEMATE: [&str; 2] = ["1R4k1/5ppp/8/8/8/8/5PPP/6K1 b", "k7/2Q5/1K6/7p/7P/8/8/8 b"];
/// A position in which every move allows mate in one.
const LOST: &str = "7k/p7/5K2/8/8/8/8/6Q1 b";
/// Illegal moves that would win a queen.
const TEMPTING: [(&str, &str); 2] =
    [("4r2k/p7/8/8/3q4/8/P3N2P/4K3 w", "e2d4"), ("3r3k/p7/8/8/8/8/P2q4/2B1K3 w", "e1d2")];
/// Moves that no generator allows. An engine that plays one of them does not check the moves that
/// it is sent.
const ILLEGAL: [(&str, &str); 5] = [
    ("4r2k/p7/8/8/8/8/P3N3/4K3 w", "e2c3"),
    ("3r3k/p7/8/8/8/8/P7/4K3 w", "e1d1"),
    ("7k/p7/8/8/8/8/P7/4KN2 w", "e1g1"),
    ("7k/p7/8/4P3/8/8/8/K7 w", "e5d6"),
    ("7k/p7/8/8/8/8/P7/KR6 w", "b1c3"),
];

/// What the controls have shown of an engine.
#[derive(Clone)]
pub struct Player {
    /// How the engine is asked to search. Its `patience` is the wait for a control.
    pub search: Search,
    /// How long a search usually takes.
    pub usual_time: Duration,
    /// The kinds of case that the engine can be asked.
    pub offers: Offers,
    /// Whether the engine has found a mate in one.
    pub finds_mate: bool,
    /// Whether the engine plays no legal move where it sees that every move loses.
    pub gives_up_when_lost: bool,
    /// Whether the engine resigns when it has no move, and not when it is only lost.
    pub resigns_without_moves: bool,
    /// Whether the engine's running process has been asked something that no GUI asks.
    pub is_process_tainted: bool,
    /// The controls that the engine has failed, and that the protocol requires.
    pub wrong_cases: Vec<PlayCase>,
}

/// Runs the controls. Returns `None` if the engine never plays a move in any of these protocol
/// variants.
pub fn run_controls(launch: &Launch, ways: Vec<Arc<dyn Gui>>) -> Result<Option<Player>, Halt> {
    let mut controls = Controls { session: Session::new(launch.clone(), QUIT), last_answer: None };
    let Some(mut player) = controls.find_limit(ways[0].clone())? else { return Ok(None) };
    for gui in ways {
        let search = Search { gui, ..player.search.clone() };
        if controls.takes_positions(&search)? {
            player.search = search;
            controls.try_positions(&mut player)?;
            break;
        }
        controls.session.end_processes();
    }
    Ok(Some(player))
}

/// Returns whether the engine plays a move at once. An engine that answered no greeting gets only
/// this try.
pub fn plays_at_once(launch: &Launch, gui: Arc<dyn Gui>) -> Result<bool, Halt> {
    let mut controls = Controls { session: Session::new(launch.clone(), QUIT), last_answer: None };
    Ok(controls.time(Search::new(gui, Limit::SLOW, QUICK_PATIENCE), TIMED[1])?.is_some())
}

struct Controls {
    session: Session,
    last_answer: Option<PlayAnswer>,
}

impl Controls {
    fn ask(&mut self, search: &Search, case: &PlayCase) -> Result<Reply<Timed<PlayAnswer>>, Halt> {
        match search.ask(&mut self.session, case) {
            Ok(answer) => Ok(Ok(answer)),
            Err(NoAnswer::Failed(failure)) => Ok(Err(failure)),
            Err(NoAnswer::Halted(halt)) => Err(halt),
        }
    }

    fn answer(&mut self, search: &Search, case: &PlayCase) -> Result<Reply<PlayAnswer>, Halt> {
        let reply = self.ask(search, case)?.map(|timed| timed.value);
        if let Ok(answer @ PlayAnswer::Plays { .. }) = &reply {
            self.last_answer = Some(answer.clone());
        }
        Ok(reply)
    }

    /// Finds the fastest search limit with which the engine finds a mate in one, or else the
    /// fastest limit of all.
    fn find_limit(&mut self, gui: Arc<dyn Gui>) -> Result<Option<Player>, Halt> {
        let mut best: Option<Player> = None;
        for (timed, count) in TIMED.into_iter().zip([Limit::QUICK.len(), LIMITS_IN_GAMES]) {
            for limit in Limit::QUICK.into_iter().take(count) {
                let search = Search::new(gui.clone(), limit, QUICK_PATIENCE);
                let Some(player) = self.time(search, timed)? else { continue };
                if player.finds_mate && player.usual_time < QUICK_ENOUGH {
                    return Ok(Some(player));
                }
                let rank = |it: &Player| (!it.finds_mate, it.usual_time.max(QUICK_ENOUGH));
                best = best.into_iter().chain([player]).min_by_key(rank);
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        // The ending comes first, since a search of a full board may take minutes.
        let slow = Search::new(gui, Limit::SLOW, self.session.time_to_start() / 2);
        match self.time(slow.clone(), TIMED[0])? {
            None => self.time(slow, TIMED[1]),
            player => Ok(player),
        }
    }

    /// Times a search, if the engine answers it with a move of the side to move.
    fn time(
        &mut self,
        search: Search,
        (quiet, mate, mating_move): (&str, &str, &str),
    ) -> Result<Option<Player>, Halt> {
        let case = control(quiet);
        let Ok(Timed { value, took }) = self.ask(&search, &case)? else { return Ok(None) };
        let is_heard = if case.is_from_start_position() {
            matches!(value, PlayAnswer::Plays { .. })
        } else {
            moves_own_piece(&case, &value)
        };
        // An engine that answered only after `stop` has ignored this limit.
        if !is_heard || took >= search.patience {
            self.session.end_processes();
            return Ok(None);
        }
        let search = Search { patience: took * PATIENCE_FACTOR + QUICK_PATIENCE, ..search };
        let finds_mate =
            self.answer(&search, &control(mate))?.is_ok_and(|it| it.to_string() == mating_move);
        Ok(Some(Player {
            search,
            usual_time: took,
            offers: Offers::NONE,
            finds_mate,
            gives_up_when_lost: false,
            resigns_without_moves: false,
            is_process_tainted: false,
            wrong_cases: Vec::new(),
        }))
    }

    /// Returns whether the engine accepts a FEN. An engine that does not stays on the start
    /// position, repeats an old answer or gives none. Moving a piece of the FEN, or crashing,
    /// counts as accepting, even if the FEN was misread.
    fn takes_positions(&mut self, search: &Search) -> Result<bool, Halt> {
        let start = control("startpos").line.start;
        for fen in FORCED {
            let has_taken_it = match self.answer(search, &control(fen))? {
                Ok(PlayAnswer::Plays { best, .. }) => {
                    let from_start = [start, start.flipped(), control(TIMED[1].0).line.end()];
                    let pieces = control(fen).line.start.board.occupied();
                    (pieces.has(best.from) || pieces.has(best.from.flipped()))
                        && !from_start.iter().any(|position| legal_moves(position).contains(&best))
                }
                Ok(_) => false,
                Err(failure) => failure.is_death_by_signal,
            };
            if has_taken_it {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_positions(&mut self, player: &mut Player) -> Result<(), Halt> {
        let search = &player.search.clone();
        player.offers = player.offers | Offer::Setboard;
        if search.gui.sends_rights() {
            player.offers = player.offers | Offer::Rights;
        }
        if self.plays_moves(search)? {
            player.offers = player.offers | Offer::Moves;
            if self.refuses_illegal_moves(search)? {
                player.offers = player.offers | Offer::Refuses;
            }
        } else {
            player.wrong_cases.push(control(FORCED_AFTER_MOVE[0]));
        }
        let longer = Search {
            limit: search.limit.longer(),
            patience: search.patience * 2,
            ..search.clone()
        };
        let lost = control(LOST);
        let when_lost = self.answer(&longer, &lost)?;
        player.gives_up_when_lost = match &when_lost {
            Ok(answer) => !is_legal(&lost, answer),
            Err(failure) => failure.kind != FindingKind::Timeout,
        };
        player.search.reads_earlier_moves = self.is_legal_at_every_depth(search)?;
        self.try_game_over(player)
    }

    fn is_legal_at_every_depth(&mut self, search: &Search) -> Result<bool, Halt> {
        let search = Search { reads_earlier_moves: true, ..search.clone() };
        for (fen, mv) in TEMPTING {
            let ask = Ask::BestMoveBut(mv.parse().expect("it is a move"));
            let case = PlayCase { ask, ..control(fen) };
            if !self.answer(&search, &case)?.is_ok_and(|answer| is_legal(&case, &answer)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn plays_moves(&mut self, search: &Search) -> Result<bool, Halt> {
        for case in FORCED_AFTER_MOVE.map(control) {
            if self.answer(search, &case)?.is_ok_and(|answer| moves_own_piece(&case, &answer)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn refuses_illegal_moves(&mut self, search: &Search) -> Result<bool, Halt> {
        for (fen, mv) in ILLEGAL {
            let case =
                PlayCase { ask: Ask::Refuse(mv.parse().expect("it is a move")), ..control(fen) };
            if self.answer(search, &case)? != Ok(PlayAnswer::Refused) {
                self.session.end_processes();
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tests whether the engine can be asked in mate and stalemate. It cannot if it plays any
    /// pseudo-legal move there, since it would then fail every such case.
    fn try_game_over(&mut self, player: &mut Player) -> Result<(), Halt> {
        for case in MATE_AND_STALEMATE.map(control) {
            let last_move = self.last_answer.as_ref().map(PlayAnswer::to_string);
            match self.answer(&player.search, &case)? {
                Ok(answer) if last_move == Some(answer.to_string()) => {}
                Ok(answer) if moves_own_piece(&case, &answer) => return Ok(()),
                Ok(answer) => {
                    player.resigns_without_moves =
                        answer == PlayAnswer::GIVES_UP && !player.gives_up_when_lost;
                }
                Err(failure) => {
                    player.search.is_silent_without_moves |= failure.kind == FindingKind::Timeout
                }
            }
        }
        player.offers = player.offers | Offer::GameOver;
        Ok(())
    }
}

fn control(text: &str) -> PlayCase {
    PlayCase::best_move(LegalCase::parse(text, false, 1).expect("a test reads every control"))
}

fn moves_own_piece(case: &PlayCase, answer: &PlayAnswer) -> bool {
    let end = case.line.end();
    matches!(answer, PlayAnswer::Plays { best, .. } if end.board.color(end.turn).has(best.from))
}

fn is_legal(case: &PlayCase, answer: &PlayAnswer) -> bool {
    match answer {
        PlayAnswer::Plays { best, .. } => legal_moves(&case.line.end()).contains(best),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use raydiff_cases::play::mates::{is_mate, survives};

    use super::*;

    #[test]
    fn each_control_is_what_it_is_said_to_be() {
        let moves = |text: &str| {
            assert_eq!(control(text).line.strict(), Ok(()), "{text}");
            legal_moves(&control(text).line.end())
        };
        for text in FORCED.iter().chain(&FORCED_AFTER_MOVE) {
            assert_eq!(moves(text).len(), 1, "{text}");
        }
        for (quiet, mate, mv) in TIMED {
            assert!(moves(quiet).len() > 5);
            assert!(is_mate(&control(mate).line.child(mv.parse().unwrap()).end()), "{mate}");
        }
        for (fen, mv) in ILLEGAL.into_iter().chain(TEMPTING) {
            assert!(!moves(fen).contains(&mv.parse().unwrap()), "{fen}");
        }
        assert_eq!(MATE_AND_STALEMATE.map(|text| moves(text).len()), [0, 0]);
        assert!(!moves(LOST).is_empty() && !survives(&control(LOST).line.end(), 1));
    }
}
