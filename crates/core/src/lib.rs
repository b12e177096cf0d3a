//! What raydiff knows about chess and about bugs: which cases to ask, what is wrong with an
//! answer, how a case gets simpler, what the mistake is called, and what a run's verdict is.
//!
//! Invariant: nothing here touches a process, a file, the clock or the environment.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

pub mod baseline;
pub mod causes;
pub mod connection;
pub mod diagnosed;
pub mod diagnosis;
pub mod dice;
pub mod error;
pub mod explain;
pub mod explanation;
pub mod failure;
pub mod features;
pub mod fields;
pub mod function_target;
pub mod geometry;
pub mod novelty;
pub mod offers;
pub mod oracle;
pub mod panics;
pub mod probe;
pub mod question;
pub mod questions;
pub mod report;
pub mod run;
pub mod signature;
pub mod situations;
pub mod source;
pub mod stop;
pub mod stream;
pub mod symptom;
pub mod tally;
pub mod text;
pub mod trace;
pub mod verdict;
