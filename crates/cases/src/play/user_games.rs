//! Makes `play` cases of the user's games and positions, for an engine that has no perft.

use raydiff_board::{Move, Role, Square, Wing};
use raydiff_naive::Game;
use raydiff_question::{
    error::Error, geometry::E_FILE, offers::Offers, oracle::legal_moves, traits::Question,
};

use super::{
    boards::cases_like,
    case::{Ask, PlayCase},
    theme::Theme,
};
use crate::{
    legal::LegalCase,
    registry::Registered,
    stream::{GivenCase, GivenCases},
};

/// How many prebuilt boards are asked for each rule.
const BOARDS_PER_RULE: usize = 2;

/// Adds a `play` case for each of the user's `legal` cases. The end of each game comes first.
pub fn add_as_play(
    positions: &dyn GivenCases,
    offers: Offers,
    cases: &mut dyn GivenCases,
) -> Result<(), Error> {
    let line_at = |number: u64| -> Result<Option<(LegalCase, String)>, Error> {
        let GivenCase { case, origin, .. } = positions.get(number)?;
        let line = LegalCase::from_case(&case).filter(|line| !line.start.chess960);
        Ok(line.map(|line| (line.at_depth_one(), origin)))
    };
    for wants_ends in [true, false] {
        for number in 0..positions.count() {
            let Some((line, origin)) = line_at(number)? else { continue };
            let next = if number + 1 < positions.count() { line_at(number + 1)? } else { None };
            let goes_on =
                |next: &LegalCase| next.start == line.start && next.moves.starts_with(&line.moves);
            let is_end = !next.is_some_and(|(next, _)| goes_on(&next));
            if is_end != wants_ends {
                continue;
            }
            let more = if is_end { cases_at_end(&line, offers) } else { Vec::new() };
            for case in [PlayCase::best_move(line)].into_iter().chain(more) {
                cases.add(GivenCase {
                    case: case.into_case(),
                    origin: origin.clone(),
                    claim: None,
                })?;
            }
        }
    }
    Ok(())
}

/// Returns more cases for the position in which a game ended, perhaps by an illegal move.
///
/// A short search need not play that move again. So each move that a buggy engine might play there
/// is also sent to the engine, and its rule is tested on prebuilt boards.
fn cases_at_end(line: &LegalCase, offers: Offers) -> Vec<PlayCase> {
    let turn = line.end().turn;
    let mut cases = Vec::new();
    for bait in tempting_moves(line) {
        cases.push(PlayCase { line: line.clone(), ask: Ask::Refuse(bait) });
        let theme = Theme::of(line, bait);
        let built = cases_like(theme.diagnosis, &theme, turn).into_iter().map(|(case, _)| case);
        for case in built.take(BOARDS_PER_RULE) {
            if !cases.contains(&case) {
                cases.push(case);
            }
        }
    }
    cases.retain(|case| offers.includes(case.offers_needed()));
    cases
}

/// Returns the illegal moves that are pseudo-legal, and illegal castling with the king and rook on
/// their start squares.
fn tempting_moves(line: &LegalCase) -> Vec<Move> {
    let end = line.end();
    let mut moves = Game::from(&end).pseudo_legal_moves();
    let home = Square::at(E_FILE, end.turn.rank(0));
    for (wing, files) in [(Wing::Short, 2), (Wing::Long, -2)] {
        let is_rook_home = end.board.pieces(end.turn, Role::Rook).has(wing.corner(end.turn));
        if is_rook_home && end.board.king(end.turn) == Some(home) {
            moves.extend(home.offset(files, 0).map(|to| Move::new(home, to)));
        }
    }
    let legal = legal_moves(&end);
    moves.retain(|mv| !legal.contains(mv));
    moves
}
