//! A target that is right about everything but the cases that a test names.
//!
//! Every case starts from [`KINGS`], and is named by its moves and its depth: `a1a2 h8h7 @2`.
//! A case that starts from any other FEN is named `loaded @1`.

use raydiff_question::{failure::Reply, text::strings, traits::Probe};

use crate::legal::{
    case::LegalCase,
    perft::Perft,
    test_targets::{case, crash, mv, right, total_only, with, with_probe, without},
};

/// White's moves are a1b1, a1a2 and a1b2, in the order of rows. Black's are h8g7, h8h7 and h8g8.
const KINGS: &str = "7k/8/8/8/8/8/8/K7 w - - 0 1";

/// One thing that the target does to the right answer.
#[derive(Clone, Copy)]
pub enum Fault {
    /// It leaves out the rows of these moves.
    Loses(&'static str),
    /// It adds a row for this move.
    Adds(&'static str),
    /// It counts a leaf too many under each of these moves.
    Overcounts(&'static str),
    /// Its total is one more than the sum of its rows.
    Misadds,
    /// It gives no rows.
    GivesTotal,
    /// It gives no answer.
    Crashes,
}

/// The faults of a target, each with the name of the case that it spoils.
pub struct Script<'a> {
    faults: &'a [(&'a str, Fault)],
    gives_rows: bool,
}

/// What came of some work against a scripted target.
pub struct Outcome<T> {
    /// What the work returned.
    pub result: T,
    /// The names of the cases that the target was asked, in order.
    pub asked: Vec<String>,
}

impl<'a> Script<'a> {
    /// A target that gives a row for each move.
    pub fn rows(faults: &'a [(&'a str, Fault)]) -> Self {
        Self { faults, gives_rows: true }
    }

    /// A target that gives totals only.
    pub fn totals(faults: &'a [(&'a str, Fault)]) -> Self {
        Self { faults, gives_rows: false }
    }

    /// Runs `work` with a probe of this target.
    pub fn run<T>(&self, work: impl FnOnce(&mut dyn Probe<LegalCase>) -> T) -> Outcome<T> {
        let mut asked = Vec::new();
        let target = |case: &LegalCase| {
            asked.push(name_of(case));
            self.reply(case)
        };
        let result = with_probe(target, work);
        Outcome { result, asked }
    }

    fn reply(&self, case: &LegalCase) -> Reply<Perft> {
        let mut perft = right(case);
        for &(name, fault) in self.faults {
            if name == name_of(case) {
                perft = fault.spoil(perft)?;
            }
        }
        if self.gives_rows { Ok(perft) } else { Ok(total_only(perft.total)) }
    }
}

impl Fault {
    fn spoil(self, perft: Perft) -> Reply<Perft> {
        match self {
            Self::Loses(moves) => Ok(moves.split(' ').map(mv).fold(perft, without)),
            Self::Adds(added) => Ok(with(perft, mv(added))),
            Self::Overcounts(moves) => {
                let mut rows = perft.rows.unwrap();
                for (listed, leaves) in &mut rows {
                    *leaves += u64::from(moves.contains(&listed.to_string()));
                }
                Ok(Perft::divided(rows))
            }
            Self::Misadds => Ok(Perft { total: perft.total + 1, ..perft }),
            Self::GivesTotal => Ok(total_only(perft.total)),
            Self::Crashes => crash(),
        }
    }
}

/// The case that has this name.
pub fn named(name: &str) -> LegalCase {
    let (moves, depth) = name.split_once('@').unwrap();
    case(&format!("{KINGS} moves {moves}"), depth.parse().unwrap())
}

/// The name of this case.
pub fn name_of(case: &LegalCase) -> String {
    let mut words = strings(&case.moves);
    if case.start.to_string() != KINGS {
        words.insert(0, "loaded".into());
    }
    words.push(format!("@{}", case.depth));
    words.join(" ")
}
