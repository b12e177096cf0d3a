//! Traces a shrunk case to its root: the lowest layer that is wrong about the same pieces.

mod attack_test;
pub mod castling_rights;
pub mod faults;
mod illegal_moves;
mod imagined;
mod king_safety;
pub mod layers;
pub mod loading;
mod movement;
mod playing;
pub mod searching;
#[cfg(test)]
mod tests;

use raydiff_question::{
    causes::{
        fault::{Fault, Root},
        titles::title,
    },
    diagnosis::Diagnosis,
    error::Halt,
};

/// The root, if an experiment has found one.
type Found = Result<Option<Root>, Halt>;

/// A root with its title, what the experiment showed, and where to look.
fn described(
    fault: impl Into<Fault>,
    title: impl Into<String>,
    observed: impl Into<String>,
    look: impl Into<String>,
) -> Root {
    Root {
        title: Some(title.into()),
        observed: Some(observed.into()),
        look: Some(look.into()),
        ..Root::at(fault.into())
    }
}

/// Marks the case as a side effect of its root, so that a more direct case is shown first.
fn side_effect(root: Root) -> Root {
    Root { is_echo: true, ..root }
}

/// The root of a case that is a side effect of a bug with this diagnosis.
fn side_effect_of(bug: Diagnosis, observed: impl Into<String>) -> Root {
    side_effect(described(Fault::named(bug), title(bug), observed, bug.look()))
}
