//! Names a bug of sliding moves, by asking the target about boards like the one that shows it.
//!
//! `explain.rs` is the way in. The `legal` question uses these files too.

mod cut_short;
pub mod explain;
pub mod models;
mod numbering;
pub mod observation;
pub mod off_ray;
mod past_blocker;
mod prediction;
pub mod table_faults;
#[cfg(test)]
mod tests;
pub mod wrap;
mod wrong_entry;
