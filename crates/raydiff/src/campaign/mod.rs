//! Runs the pipeline on every core: draw, ask, compare, tally, save, examine.

mod caution;
mod hold;
mod schedule;
mod worker;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

pub use caution::Tolerance;
use schedule::Schedule;
use worker::Worker;

use crate::{
    Error,
    generate::Stream,
    report::Report,
    stop::Stop,
    store::{Cases, Ending, Run, RunFolder},
    target::{Halt, Subject},
    text::{counted, printable},
};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);
const LOG_EVERY: Duration = Duration::from_secs(60);
/// How long a worker that is deep in a count is waited for, once the run has been stopped.
const LAST_CALL: Duration = Duration::from_secs(2);
/// The most notes and errors about single cases that a run keeps.
const MAX_NOTES: usize = 200;

/// Everything that a run needs.
pub struct Plan {
    /// One for each level.
    pub streams: Vec<Stream>,
    /// In the order of the run's targets.
    pub subjects: Vec<Subject>,
    /// The number of workers.
    pub jobs: usize,
    /// Whether the first finding ends the run.
    pub fail_fast: bool,
    /// Whether a user's generator is given strict positions only.
    pub strict: bool,
    /// What a target that keeps crashing is spared.
    pub tolerance: Tolerance,
    /// Where findings are saved.
    pub cases: Option<Cases>,
    /// Where the run is checkpointed.
    pub folder: Option<RunFolder>,
    /// A child of the flag that a signal raises.
    pub stop: Stop,
}

impl Plan {
    /// Whether the run has the finding that ends it. Only then may unexamined cases be dropped.
    fn fails_fast(&self, run: &Run) -> bool {
        self.fail_fast && run.examined_findings().next().is_some()
    }
}

/// How a run stands, for a progress bar.
#[derive(Clone, Debug)]
pub struct Progress {
    /// Cases compared.
    pub cases: u64,
    /// The time so far, earlier sittings included.
    pub seconds: f64,
    /// The share of the budget that is spent.
    pub fraction: f64,
    /// Findings so far, each as its diagnosis and target.
    pub findings: Vec<String>,
    /// Rule situations tried.
    pub situations: u64,
    /// The seed.
    pub seed: Option<u64>,
}

impl Progress {
    /// In one plain line.
    pub fn heartbeat(&self) -> String {
        let rate = crate::text::thousands((self.cases as f64 / self.seconds.max(1e-3)) as u64);
        let (cases, findings) =
            (counted(self.cases, "case"), counted(self.findings.len() as u64, "finding"));
        let situations = if self.situations > 0 {
            format!(", {}", counted(self.situations, "situation"))
        } else {
            String::new()
        };
        format!("{cases}, {rate}/s{situations}, {findings}")
    }
}

struct State {
    run: Run,
    schedule: Schedule,
    errors: Vec<Error>,
    /// Whether an error has cut the run short.
    failed: bool,
}

struct Shared {
    plan: Plan,
    state: Mutex<State>,
    /// When no more cases are drawn.
    deadline: Option<Instant>,
    /// When shrinking is given up too.
    closing: Option<Instant>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self) -> bool {
        self.plan.stop.is_raised()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn fail(&self, error: Error) {
        let mut state = self.state();
        if !std::mem::replace(&mut state.failed, true) {
            state.errors.push(error);
        }
        self.plan.stop.raise();
    }

    fn checkpoint(&self) {
        let Some(folder) = &self.plan.folder else { return };
        let run = self.state().run.clone();
        folder.save(&run).unwrap_or_else(|error| self.fail(error));
    }

    fn progress(&self, seconds: f64) -> Progress {
        let run = &mut self.state().run;
        run.seconds = seconds;
        run.mark_moment();
        let limits = self.plan.streams.iter().map(|stream| stream.limit.map(|limit| limit as f64));
        let by_cases = limits
            .sum::<Option<f64>>()
            .map(|all| run.cases() as f64 * run.shard.of as f64 / all.max(1.0));
        let by_time = run.budget.seconds.map(|budget| seconds / budget);
        Progress {
            cases: run.cases(),
            seconds,
            fraction: by_cases.unwrap_or(0.0).max(by_time.unwrap_or(0.0)).min(1.0),
            findings: run
                .examined_findings()
                .map(|group| {
                    format!(
                        "{} in {}",
                        group.best.specimen.diagnosis,
                        printable(&run.identity.targets[group.target])
                    )
                })
                .collect(),
            situations: run.coverage.count(),
            seed: run.seed,
        }
    }
}

/// Takes a run to the end of its budget, or until it is stopped.
pub fn execute(plan: Plan, mut run: Run, watch: &mut dyn FnMut(&Progress)) -> Report {
    let (started, before) = (Instant::now(), run.seconds);
    let after =
        |seconds: f64| started.checked_add(Duration::try_from_secs_f64(seconds.max(0.0)).ok()?);
    let deadline = run.budget.seconds.and_then(|budget| after(budget - before));
    let closing = run
        .budget
        .seconds
        .and_then(|budget| after((budget - before).max(0.0) + (budget / 10.0).clamp(1.5, 60.0)));
    run.ending = Ending::Open;
    let schedule = Schedule::new(&plan.streams, &mut run);
    let state = Mutex::new(State { run, schedule, errors: Vec::new(), failed: false });
    let shared = Arc::new(Shared { plan, state, deadline, closing });
    shared.checkpoint();

    // Every worker holds a sender, so the channel closes when the last one has ended.
    let (alive, ended) = std::sync::mpsc::channel::<()>();
    for _ in 0..shared.plan.jobs {
        let (shared, alive) = (Arc::clone(&shared), alive.clone());
        thread::spawn(move || {
            match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                Worker::new(&shared).work()
            })) {
                Ok(Ok(()) | Err(Halt::Stopped)) => {}
                Ok(Err(Halt::Error(error))) => shared.fail(error),
                Err(_) => shared.fail(Error::CouldNotTest(
                    "a worker panicked: that is a bug in raydiff".into(),
                )),
            }
            drop((shared, alive));
        });
    }
    drop(alive);
    let (mut saved, mut logged, mut stopped, mut announced) = (started, started, None, 0);
    loop {
        let progress = shared.progress(before + started.elapsed().as_secs_f64());
        watch(&progress);
        if saved.elapsed() >= CHECKPOINT_EVERY || announced != progress.findings.len() {
            shared.checkpoint();
            saved = Instant::now();
        }
        if let Some(folder) = shared
            .plan
            .folder
            .as_ref()
            .filter(|_| logged.elapsed() >= LOG_EVERY || announced != progress.findings.len())
        {
            folder.log(
                format!("{} {}", progress.heartbeat(), progress.findings.join(", ")).trim_end(),
            );
            logged = Instant::now();
        }
        announced = progress.findings.len();
        stopped = stopped.or(shared.plan.stop.is_raised().then(Instant::now));
        let all_ended = ended.recv_timeout(Duration::from_millis(100))
            == Err(std::sync::mpsc::RecvTimeoutError::Disconnected);
        if all_ended || stopped.is_some_and(|at| at.elapsed() > LAST_CALL) {
            return conclude(&shared, before + started.elapsed().as_secs_f64());
        }
    }
}

fn conclude(shared: &Shared, seconds: f64) -> Report {
    let (plan, interrupted) = (&shared.plan, shared.plan.stop.is_interrupted());
    shared.progress(seconds);
    let mut state = shared.state();
    state.run.ending =
        if interrupted || state.failed { Ending::Interrupted } else { Ending::Finished };
    if plan.fails_fast(&state.run) && state.run.ending == Ending::Finished {
        let entries = &mut state.run.tally.0;
        entries.retain(|_, entry| entry.exemplars.iter().any(|exemplar| exemplar.specimen.shrunk));
    }
    drop(state);
    shared.checkpoint();
    let state = shared.state();
    let mut report = Report::of(&state.run, plan.cases.as_ref());
    report.errors.splice(0..0, state.errors.iter().cloned());
    report.interrupted = interrupted;
    if let Some(folder) = &plan.folder {
        report.folders.push(folder.path.clone());
        folder.log(&format!("\n{}", report.text(false)));
    }
    report
}
