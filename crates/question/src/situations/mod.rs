//! Situations: the ways in which a rule of chess can apply, each with a number and a sentence.
//!
//! They say how much of the rules a run has covered, and which cases are worth asking.

pub mod axes;
pub mod catalogue;
pub mod coverage;
pub mod facts;
pub mod pairs;
pub mod reasons;
pub mod rules;
