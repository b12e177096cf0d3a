//! The edits that make a case simpler, and what counts as a step of shrinking.

mod complexity;
mod excerpt;
pub mod passes;
mod replay;
pub mod shorten;
pub mod steps;
#[cfg(test)]
mod tests;
