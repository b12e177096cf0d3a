//! Keeps a record of a command until it has a run, so that `report` knows of one that never got so
//! far.

use std::{path::Path, time::SystemTime};

use raydiff_core::{
    error::{Error, Halt},
    run::{attempt::Attempt, state::Run},
};
use raydiff_store::{
    attempts::{remove_attempt, save_attempt},
    run_folder::millis_since_1970,
};

use crate::request::Request;

/// The stored attempts of one command: one for each target that is a program.
pub struct Attempts<'a> {
    out: Option<&'a Path>,
    all: Vec<Attempt>,
}

impl<'a> Attempts<'a> {
    /// Records that this run's targets are about to be started.
    pub fn begin(request: &'a Request, run: &Run) -> Result<Self, Error> {
        let at = millis_since_1970(SystemTime::now());
        let programs = request.targets.specs.iter().filter(|spec| spec.program().is_some());
        let attempt =
            |target: &str| Attempt { target: target.into(), shard: run.shard, at, error: None };
        let all = programs.map(|program| attempt(&program.name())).collect();
        let attempts = Self { out: request.out.as_deref(), all };
        attempts.save()?;
        Ok(attempts)
    }

    /// Removes the records if the targets were started, and else adds the error to them.
    pub fn end<T>(mut self, outcome: Result<T, Halt>) -> Result<T, Halt> {
        match (&outcome, self.out) {
            (Ok(_), Some(out)) => self.all.iter().for_each(|attempt| remove_attempt(out, attempt)),
            (Err(Halt::Error(error)), _) => {
                for attempt in &mut self.all {
                    attempt.error = error.to_string().lines().next().map(String::from);
                }
                self.save()?;
            }
            _ => {}
        }
        outcome
    }

    fn save(&self) -> Result<(), Error> {
        let Some(out) = self.out else { return Ok(()) };
        self.all.iter().try_for_each(|attempt| save_attempt(out, attempt))
    }
}
