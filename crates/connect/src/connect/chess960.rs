//! Finds out whether an engine plays Chess960, and how it reads and writes castling there.

use raydiff_board::{Bitboard, Move, Position};
use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{error::Halt, geometry::Castle, oracle::Oracle, traits::Judge};

use super::prober::Prober;
use crate::{
    dialect::{
        asking::{MoveStyle, Rights},
        interface::Kind,
        spelling::Spelling,
    },
    output::easy::case,
};

/// Positions in which castling is legal. Neither the king nor its rook is on its square of standard
/// chess, and the king's destination is neither the rook's square nor one step away.
const CASTLING_CASES: [&str; 2] =
    ["1k6/p7/8/8/8/8/P7/1K3R2 w F - 0 1", "3r2k1/7p/8/8/8/8/7P/6K1 b d - 0 1"];

/// How an engine showed that it castles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Castling {
    /// By a divide line with the rook's square or `O-O`, or by a correct total.
    AsUci,
    /// By a divide line with the king's destination.
    ByDestination,
}

/// Finds which notations of castling rights the engine reads: none, if it does not play Chess960.
///
/// An engine that advertises Chess960 is always tested on it, so that the campaign reports wrong
/// castling.
pub fn find_chess960(prober: &mut Prober, is_advertised: bool) -> Result<(), Halt> {
    let mut spellings = Vec::new();
    let mut seen = None;
    for rights in [Rights::Shredder, Rights::XFen] {
        prober.dialect.rights = vec![rights];
        match first_castling(prober, is_advertised)? {
            Some(castling) => {
                spellings.push(rights);
                seen.get_or_insert(castling);
            }
            None => prober.restart(),
        }
    }
    if spellings.is_empty() && is_advertised {
        spellings.push(likeliest_spelling(prober)?);
    }
    prober.dialect.rights = spellings;
    let Some((case, castling)) = seen else { return Ok(()) };
    prober.dialect.answering.notation.names_destination_in_chess960 =
        castling == Castling::ByDestination;
    // UCI specifies how castling is written, so an engine that advertises Chess960 and does not
    // play the move has a bug.
    let asking = &prober.dialect.asking;
    if asking.moves == MoveStyle::NotSent || is_advertised && asking.interface.kind == Kind::Uci {
        return Ok(());
    }
    let castled = LegalCase { depth: 2, ..case.child(moves_of(&case).as_uci) };
    if !prober.plays_moves_of(&castled)? && !plays_king_takes_rook(prober, &castled)? {
        prober.dialect.asking.refused.chess960_castling = !is_advertised;
    }
    Ok(())
}

/// Returns whether an xboard engine that did not play `O-O` plays king-takes-rook. If so, that
/// notation is used from now on.
fn plays_king_takes_rook(prober: &mut Prober, castled: &LegalCase) -> Result<bool, Halt> {
    if prober.dialect.asking.spelling != Spelling::Xboard {
        return Ok(false);
    }
    prober.restart();
    prober.dialect.asking.spelling = Spelling::Uci;
    let plays_it = prober.plays_moves_of(castled)?;
    if !plays_it {
        prober.dialect.asking.spelling = Spelling::Xboard;
    }
    Ok(plays_it)
}

/// Picks the notation of castling rights for an engine that castles wrongly with both: X-FEN only
/// if that alone gives the engine a castling right.
fn likeliest_spelling(prober: &mut Prober) -> Result<Rights, Halt> {
    let case = case(CASTLING_CASES[0], 2);
    let without_right = LegalCase::new(Position { castling: Bitboard::EMPTY, ..case.start }, 2);
    let unread = without_right.right(Oracle::Fast);
    for rights in [Rights::Shredder, Rights::XFen] {
        prober.dialect.rights = vec![rights];
        if prober.answer(&case)?.is_some_and(|answer| !answer.agrees(&unread)) {
            return Ok(rights);
        }
    }
    Ok(Rights::Shredder)
}

/// The first case in which it castles, and how. A bug may keep it from castling in another.
fn first_castling(
    prober: &mut Prober,
    is_advertised: bool,
) -> Result<Option<(LegalCase, Castling)>, Halt> {
    // A row for king-takes-rook settles it, and costs one move list in place of twenty.
    let shallow = case(CASTLING_CASES[0], 1);
    if is_advertised
        && prober.answer(&shallow)?.is_some_and(|answer| answer.lists(moves_of(&shallow).as_uci))
    {
        return Ok(Some((shallow, Castling::AsUci)));
    }
    for text in CASTLING_CASES {
        // At depth 1, a wrong castling move could give the correct total by chance.
        let case = case(text, 2);
        let Some(answer) = prober.answer(&case)? else { return Ok(None) };
        if let Some(castling) = castling_in(&answer, &case) {
            return Ok(Some((case, castling)));
        }
    }
    Ok(None)
}

fn castling_in(answer: &Perft, case: &LegalCase) -> Option<Castling> {
    let moves = moves_of(case);
    let is_right_total = answer.total == case.right(Oracle::Fast).total;
    // A standard-chess engine may move its king to that square too, but then its total is wrong.
    if answer.lists(moves.by_destination) && is_right_total {
        return Some(Castling::ByDestination);
    }
    if answer.lists(moves.as_uci) || (answer.rows.is_none() && is_right_total) {
        return Some(Castling::AsUci);
    }
    None
}

/// The two ways to write the one castling move of a case.
struct CastlingMoves {
    as_uci: Move,
    by_destination: Move,
}

fn moves_of(case: &LegalCase) -> CastlingMoves {
    let king = case.start.board.king(case.start.turn).expect("a case has both kings");
    let rook = case.start.castling.first().expect("each of these cases has a right");
    CastlingMoves {
        as_uci: Move::new(king, rook),
        by_destination: Move::new(king, Castle::new(king, rook).king_to),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_castling_cases_are_strict_chess960_and_castling_is_legal() {
        for text in CASTLING_CASES {
            let case = case(text, 1);
            assert_eq!(case.strict(), Ok(()));
            assert!(case.start.chess960);
            assert!(case.right(Oracle::Naive).lists(moves_of(&case).as_uci), "{text}");
        }
    }
}
