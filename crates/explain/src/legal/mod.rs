//! Shrinking and explaining at the `legal` level. Start from the table in `edits.rs`.

mod boards;
mod diagnose;
mod edits;
mod parents;
mod reading;
pub mod roots;
pub mod shrink;
mod table_faults;
#[cfg(test)]
mod table_tests;
#[cfg(test)]
mod test_diagnoses;
mod trigger;
mod vary;
mod wrong_move;
