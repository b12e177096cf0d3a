//! What UCI and xboard must each provide, so that one conversation serves both.

use raydiff_cases::legal::LegalCase;

use super::limit::Limit;
use crate::dialect::interface::ReadyCheck;

/// The lines of one protocol, as one engine wants them.
pub trait Gui: Send + Sync {
    /// Its name, for the user.
    fn name(&self) -> &'static str;
    /// The first lines for a new process, and the word that ends its reply if there is one.
    fn hello(&self) -> (&'static str, Option<&'static str>);
    /// The lines that follow that reply. They turn the opening book and pondering off.
    fn settings(&self) -> String;
    /// How the engine is asked whether it has dealt with all lines so far.
    fn ready_check(&self) -> Option<ReadyCheck>;
    /// The lines that start a new game.
    fn new_game(&self) -> &'static str;
    /// The lines that set up a position and play its moves. The last move may be illegal.
    fn position(&self, line: &LegalCase) -> String;
    /// Whether those lines carry castling rights and an en passant square.
    fn sends_rights(&self) -> bool;
    /// Whether one process can play more than one game.
    fn is_reusable(&self) -> bool {
        true
    }
    /// Whether a promotion without a letter is one to a queen.
    fn implies_queen(&self) -> bool;
    /// The lines that start a search.
    fn go(&self, limit: Limit) -> String;
    /// The line that ends a search.
    fn stop(&self) -> &'static str;
    /// What a line of output says, given as its words.
    fn read<'a>(&self, words: &'a [&'a str]) -> Said<'a>;
}

/// What one line of an engine says.
#[derive(Debug, PartialEq, Eq)]
pub enum Said<'a> {
    /// Its move, and the reply that it would ponder on. The first may be any word.
    BestMove(&'a str, Option<&'a str>),
    /// The words of a principal variation.
    Pv(&'a [&'a str]),
    /// That the game has ended by mate or stalemate. Its own move may still follow.
    NoMove,
    /// That it resigns or claims a draw. Its own move may still follow.
    GivesUp,
    /// Anything else.
    Nothing,
}
