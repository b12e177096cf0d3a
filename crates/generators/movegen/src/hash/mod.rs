//! Perft that remembers the counts of subtrees, and so counts a transposition once.

pub(crate) mod key;
pub(crate) mod table;
pub(crate) mod walk;
