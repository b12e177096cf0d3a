//! Everything that a run needs besides its own state.

use std::{num::NonZero, sync::Arc, thread};

use raydiff_cases::{connection::TestedTarget, diagnosed::DiagnosedCase, stream::Stream};
use raydiff_question::{error::Error, stop::Stop};
use raydiff_run::state::Run;

use crate::skip_failing::OnFailure;

/// Stores a run's findings and checkpoints as they occur.
pub trait Recorder: Send + Sync {
    /// Stores the run, in place of its last checkpoint.
    fn checkpoint(&self, run: &Run) -> Result<(), Error>;

    /// Adds a line to the run's log.
    fn log(&self, line: &str);

    /// Stores a case that a target answered wrongly, with the log of requests that led to it, if
    /// given.
    fn save_case(
        &self,
        target: &str,
        diagnosed: &DiagnosedCase,
        conversation: Option<&str>,
    ) -> Result<(), Error>;

    /// Removes a stored case that a better case has replaced.
    fn discard_case(&self, target: &str, diagnosed: &DiagnosedCase);
}

/// Keeps nothing.
struct NoRecorder;

impl Recorder for NoRecorder {
    fn checkpoint(&self, _: &Run) -> Result<(), Error> {
        Ok(())
    }

    fn log(&self, _: &str) {}

    fn save_case(&self, _: &str, _: &DiagnosedCase, _: Option<&str>) -> Result<(), Error> {
        Ok(())
    }

    fn discard_case(&self, _: &str, _: &DiagnosedCase) {}
}

/// How the user wants the work done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Policy {
    /// The number of workers. The default is one for each core.
    pub jobs: Option<NonZero<usize>>,
    /// Whether the first finding ends the run.
    pub fail_fast: bool,
    /// Whether a user's generator is also sent user positions that no game can reach.
    pub no_strict: bool,
}

impl Policy {
    /// The number of workers.
    pub fn workers(self) -> usize {
        self.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}

/// Everything that a run needs besides its own state.
pub struct Plan {
    /// The streams (numbered sequences of cases): one per level, and one for the position sweep.
    pub streams: Vec<Stream>,
    /// In the order of the run's targets.
    pub targets: Vec<TestedTarget>,
    /// A build whose wrong answers are not reported. It is asked only where a target is wrong.
    pub baseline: Option<TestedTarget>,
    /// How the user wants the work done.
    pub policy: Policy,
    /// What is done about a target that keeps crashing.
    pub on_failure: OnFailure,
    /// Where findings and checkpoints go.
    pub recorder: Arc<dyn Recorder>,
    /// The stop flag, a child of the flag that a signal sets. Target processes also obey it.
    pub stop: Stop,
}

impl Plan {
    /// A plan that asks every case on every core, keeps nothing, and is never interrupted.
    pub fn new(mut streams: Vec<Stream>, targets: Vec<TestedTarget>) -> Self {
        for stream in &mut streams {
            let asked = targets.iter().filter(|target| stream.is_for(target));
            stream.offers = asked.map(|target| target.offers).collect();
        }
        Self {
            streams,
            targets,
            baseline: None,
            policy: Policy::default(),
            on_failure: OnFailure::AskAll,
            recorder: Arc::new(NoRecorder),
            stop: Stop::default(),
        }
    }

    /// Turns off deep cases (perft depth above 1) in each stream whose targets run no search.
    pub(crate) fn fit_streams_to_targets(&mut self) {
        for stream in &mut self.streams {
            let searches = |target: &TestedTarget| target.has_own_search && stream.is_for(target);
            stream.is_searched = self.targets.iter().any(searches);
        }
    }

    /// Whether `--fail-fast` has ended the run. Only then may unexamined cases be dropped.
    pub(crate) fn has_failed_fast(&self, run: &Run) -> bool {
        self.policy.fail_fast && run.examined_findings().next().is_some()
    }
}
