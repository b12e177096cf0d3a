//! Perft with a transposition table, which stores the node counts of subtrees.

pub(crate) mod key;
pub(crate) mod table;
pub(crate) mod walk;
