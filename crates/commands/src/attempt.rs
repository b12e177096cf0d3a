//! Records that a command was started, until it has a run. `report` can then show a command that
//! failed before its run began.

use std::{path::Path, time::SystemTime};

use raydiff_connect::TargetSpec;
use raydiff_question::error::{Error, Halt};
use raydiff_run::{attempt::Attempt, shard::Shard, state::Run};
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
    pub(crate) fn begin(request: &'a Request, run: &Run) -> Result<Self, Error> {
        let programs = request.targets.specs.iter().filter(|spec| spec.program().is_some());
        let names: Vec<String> = programs.map(TargetSpec::name).collect();
        let attempts = Self::new(request.out.as_deref(), &names, run.shard);
        attempts.save()?;
        Ok(attempts)
    }

    /// Creates an attempt for each target. Nothing is stored yet.
    pub fn new(out: Option<&'a Path>, targets: &[String], shard: Shard) -> Self {
        let at = millis_since_1970(SystemTime::now());
        let attempt = |target: &String| Attempt { target: target.clone(), shard, at, error: None };
        Self { out, all: targets.iter().map(attempt).collect() }
    }

    /// Removes the records if the targets were started, and else adds the error to them.
    pub(crate) fn end<T>(self, outcome: Result<T, Halt>) -> Result<T, Halt> {
        match (&outcome, self.out) {
            (Ok(_), Some(out)) => self.all.iter().for_each(|attempt| remove_attempt(out, attempt)),
            (Err(Halt::Error(error)), _) => self.fail(error),
            _ => {}
        }
        outcome
    }

    /// Stores why the targets could not be tested. If the error names some targets, the records of
    /// the others are removed.
    pub fn fail(mut self, error: &Error) {
        let cause = error.to_string().lines().next().unwrap_or_default().to_owned();
        let is_named = |attempt: &Attempt| cause.contains(&attempt.target);
        if let (Some(out), true) = (self.out, self.all.iter().any(is_named)) {
            for other in self.all.extract_if(.., |attempt| !is_named(attempt)) {
                remove_attempt(out, &other);
            }
        }
        for attempt in &mut self.all {
            attempt.error = Some(cause.clone());
        }
        // The command ends with the original error, which is more useful than a failure to store
        // it.
        let _ = self.save();
    }

    fn save(&self) -> Result<(), Error> {
        let Some(out) = self.out else { return Ok(()) };
        self.all.iter().try_for_each(|attempt| save_attempt(out, attempt))
    }
}
