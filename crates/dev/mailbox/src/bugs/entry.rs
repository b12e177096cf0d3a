//! The description of a planted bug.

use super::kinds::Bug;

/// The description of one planted bug.
pub struct Entry {
    pub bug: Bug,
    pub name: &'static str,
    pub function: &'static str,
    pub summary: &'static str,
}
