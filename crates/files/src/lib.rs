//! Other people's file formats: suites, positions, games and magic numbers in; HTML, JUnit and
//! GitHub's annotations out.
//!
//! Invariant: a reader takes bytes and a writer gives text. Nothing here opens a file.
//!
//! This crate is internal to raydiff and may change in any release.
#![forbid(unsafe_code)]

mod magics;
mod positions;
mod report;

pub use magics::{
    read::read_source,
    source::{BrokenList, Place, Source, SquareNames, TABLE_LENGTH, Table, WidthTable},
};
pub use positions::{
    bounded_perft::nodes_up_to,
    entry::{Count, Entry, LineKind, Played, UnusableLine},
    read::{ReadOptions, read_positions},
    text::unlabelled::Columns,
};
pub use report::{
    github::{annotations, step_summary},
    html::page::html,
    junit::junit,
};
