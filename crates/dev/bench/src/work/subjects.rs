//! The faulty engines on which work is measured.

use std::path::Path;

use clap::ValueEnum;
use raydiff_mailbox::Bug;
use raydiff_mutants::Mutant;

use crate::real_bugs;

/// Where a faulty engine comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Origin {
    /// Our own mutants
    Mutants,
    /// The planted bugs of the second engine
    Mailbox,
    /// Published releases with a known fault
    Real,
}

/// One faulty UCI engine.
pub struct Subject {
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Whether its fault shows in Chess960 only.
    pub chess960: bool,
}

/// Each mutant, served by this `raydiff` binary.
pub fn mutants(raydiff: &Path) -> Vec<Subject> {
    let subject = |mutant: &Mutant| Subject {
        name: mutant.name().to_owned(),
        command: vec![text(raydiff), "serve".into(), format!("--target=mutant:{}", mutant.name())],
        chess960: mutant.is_chess960(),
    };
    Mutant::ALL.iter().map(subject).collect()
}

/// This `mailbox` binary with each of its bugs.
pub fn mailbox_bugs(mailbox: &Path) -> Vec<Subject> {
    let subject = |bug: &Bug| Subject {
        name: bug.name().to_owned(),
        command: vec![text(mailbox), bug.name().to_owned()],
        chess960: false,
    };
    Bug::ALL.iter().map(subject).collect()
}

/// Each faulty release that is installed in this folder.
pub fn releases(folder: &Path) -> Vec<Subject> {
    let subject = |name: &str| Subject {
        name: name.to_owned(),
        command: vec![text(&folder.join("bin").join(name))],
        chess960: real_bugs::needs_chess960(name),
    };
    real_bugs::faulty_releases().map(subject).collect()
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
