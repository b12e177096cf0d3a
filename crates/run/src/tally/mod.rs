//! Counts every wrong reply by its signature, and groups the counts into findings.

pub mod counts;
pub mod groups;
pub mod inherited;
#[cfg(any(test, feature = "test-support"))]
#[doc(hidden)]
pub mod samples;
#[cfg(test)]
mod tests;
