//! Counts every wrong reply by its signature, and groups the counts into findings.

pub mod counts;
pub mod groups;
pub mod inherited;
#[cfg(test)]
pub(crate) mod tests;
