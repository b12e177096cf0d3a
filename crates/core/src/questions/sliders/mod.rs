//! The two questions about one rook, bishop or queen: what it attacks, and where it may move.
//!
//! `attacks.rs` and `slides.rs` each implement one question. They share all the other files.

mod attacks;
pub(crate) mod case;
mod compare;
pub(crate) mod draw;
mod fields;
mod grouping;
pub(crate) mod move_set;
mod slides;
pub(crate) mod table;
#[cfg(test)]
pub(crate) mod test_cases;

pub use case::{AttacksCase, SlidesCase};
pub use draw::sweep::on_ray_occupancies;
pub use move_set::MoveSet;
