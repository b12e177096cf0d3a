//! One thread of a run.

use std::time::{Duration, Instant};

use super::{
    MAX_NOTES, Shared,
    caution::Caution,
    hold::{Heard, Round, Seat},
    schedule::Turn,
};
use crate::{
    Error,
    answer::Kind,
    case::Level,
    compare::Probe,
    examine::{Specimen, examine},
    generate::{Batch, Given},
    oracle::Oracle,
    store::write_atomically,
    tally::{Exemplar, Key, Tally},
    target::{Halt, Question, Standing},
    text::{printable, thousands},
};

/// The time that a batch should take: long enough to be cheap, short enough for the clock.
const BATCH_TIME: Duration = Duration::from_millis(40);
/// By level. A legal case is large, and small batches of them keep the peak of memory steady.
const MAX_BATCH: [u64; 3] = [4096, 2048, 64];
/// The largest tree on which the reference is asked to confirm that a file is wrong.
const CONFIRMABLE: u64 = 20_000_000;

pub(super) struct Worker<'a> {
    shared: &'a Shared,
    seats: Vec<Seat<'a>>,
    /// By stream.
    batch_sizes: Vec<u64>,
    started: Instant,
    examining: Duration,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        let plan = &shared.plan;
        let seats = plan.subjects.iter().enumerate().map(|(place, subject)| Seat {
            place,
            subject,
            target: (subject.connect)(),
            cautions: Level::ALL.map(|_| Caution::new(plan.tolerance)),
        });
        Self {
            shared,
            seats: seats.collect(),
            batch_sizes: vec![1; plan.streams.len()],
            started: Instant::now(),
            examining: Duration::ZERO,
        }
    }

    pub fn work(&mut self) -> Result<(), Halt> {
        let (shared, mut batch) = (self.shared, Batch::default());
        while !shared.plan.stop.is_raised() {
            let (started, streams) = (Instant::now(), &shared.plan.streams);
            let turn = {
                let state = &mut *shared.state();
                state.schedule.next(streams, &mut state.run, shared.is_over())
            };
            let (place, mut cursor) = match turn {
                Turn::Draw(place, cursor) => (place, cursor),
                Turn::Open(place, span) => (place, streams[place].open(span)?),
                Turn::Wait => {
                    std::thread::sleep(Duration::from_micros(200));
                    continue;
                }
                Turn::Done => break,
            };
            streams[place].draw(&mut cursor, self.batch_sizes[place], &mut batch)?;
            shared.state().schedule.give_back(place, cursor);
            match streams[place].level {
                Level::Attacks => self.hold(Level::Attacks, &batch.attacks, &batch, started)?,
                Level::Slides => self.hold(Level::Slides, &batch.slides, &batch, started)?,
                Level::Legal => self.hold(Level::Legal, &batch.legal, &batch, started)?,
            }
            let size = &mut self.batch_sizes[place];
            *size = if started.elapsed() < BATCH_TIME {
                (*size * 2).min(MAX_BATCH[streams[place].level as usize])
            } else if started.elapsed() > 4 * BATCH_TIME {
                size.div_ceil(4)
            } else {
                *size
            };
            self.examine_waiting()?;
        }
        self.examine_waiting()
    }

    /// Our own generators are always held against naive. For others a fast one stands in.
    fn oracle(&self, level: Level) -> Oracle {
        let ours = |seat: &Seat| {
            matches!(seat.subject.standing, Standing::Reference | Standing::Ours)
                && seat.subject.levels.contains(&level)
        };
        if self.seats.iter().any(ours) { Oracle::Naive } else { Oracle::Fast }
    }

    fn hold<Q: Question>(
        &mut self,
        level: Level,
        cases: &[Q],
        batch: &Batch,
        mut started: Instant,
    ) -> Result<(), Halt> {
        let (shared, oracle) = (self.shared, self.oracle(level));
        let right: Vec<_> = cases.iter().map(|case| case.right(oracle)).collect();
        batch.given.iter().zip(&right).for_each(|(given, right)| {
            self.check_claim(given, Q::answer(right).perft().map(|perft| perft.total), oracle)
        });
        let (mut at, mut replies) = (0, Vec::with_capacity(cases.len()));
        while at < cases.len() && (at == 0 || !shared.is_over()) {
            let given = batch.given.get(at..).unwrap_or_default();
            let mut round = Round {
                level,
                oracle,
                first: batch.first + at as u64,
                cases: &cases[at..],
                right: &right[at..],
                given,
            };
            // naive is the oracle itself, except at `slides`, where its validator answers.
            let is_asked = |seat: &&mut Seat| {
                seat.subject.levels.contains(&level)
                    && (seat.subject.standing != Standing::Reference || level == Level::Slides)
            };
            let mut heard = Vec::new();
            for seat in self.seats.iter_mut().filter(is_asked) {
                let from_seat = seat.ask(shared, &round, &mut replies)?;
                round.cases = &round.cases[..from_seat.done];
                heard.push((seat.place, from_seat));
            }
            let (done, mut tally) = (round.cases.len(), Tally::default());
            for (place, heard) in &heard {
                self.seats[*place].tally(shared, &round, heard, done, &mut tally)?;
            }
            self.commit(
                &round,
                &heard,
                tally,
                batch.situations.get(at..).unwrap_or_default(),
                std::mem::replace(&mut started, Instant::now()),
            );
            at += done;
        }
        Ok(())
    }

    /// Counts a round and its wrong answers in one step, so that no checkpoint sees half of it.
    fn commit<Q: Question>(
        &self,
        round: &Round<Q>,
        heard: &[(usize, Heard)],
        tally: Tally,
        situations: &[Vec<crate::generate::Situation>],
        started: Instant,
    ) {
        let (run, done) = (&mut self.shared.state().run, round.cases.len());
        if self.shared.plan.stop.is_raised() && self.shared.plan.fails_fast(run) {
            // Its cases could take the place of the one that was shrunk.
            return;
        }
        let skipped_by_all =
            |place: &usize| heard.iter().all(|(_, heard)| heard.skipped.contains_key(place));
        let unasked = heard.first().map_or(done, |(_, heard)| {
            heard
                .skipped
                .range(..done)
                .map(|skip| skip.0)
                .filter(|place| skipped_by_all(place))
                .count()
        });
        for (place, heard) in heard {
            let progress = &mut run.targets[*place];
            progress.compared += (done - heard.skipped.range(..done).count()) as u64;
            for (case, why) in heard.skipped.range(..done) {
                *progress.skipped.entry(why.clone()).or_default() += 1;
                let note = round.given.get(*case).map(|given| {
                    format!(
                        "{}: skipped for {}: {why}",
                        given.origin,
                        printable(&run.identity.targets[*place])
                    )
                });
                if let Some(note) =
                    note.filter(|note| run.notes.len() < MAX_NOTES && !run.notes.contains(note))
                {
                    run.notes.push(note);
                }
            }
        }
        for seat in self.seats.iter().filter(|seat| {
            seat.subject.standing == Standing::Reference && round.level != Level::Slides
        }) {
            run.targets[seat.place].compared += (done - unasked) as u64;
        }
        for (_, situations) in
            situations.iter().enumerate().take(done).filter(|(place, _)| !skipped_by_all(place))
        {
            run.coverage.add(situations);
        }
        let progress = run.levels.entry(round.level).or_default();
        progress.done.insert(round.first..round.first + done as u64);
        progress.cases += (done - unasked) as u64;
        progress.seconds += started.elapsed().as_secs_f64();
        run.tally.merge(tally);
    }

    /// Says so where a file's count is not ours.
    fn check_claim(&self, given: &Given, total: Option<u64>, oracle: Oracle) {
        let (Some(claim), Some(total), Some(case)) = (given.claim, total, given.case.legal())
        else {
            return;
        };
        if claim == total {
            return;
        }
        let other = if oracle == Oracle::Fast && total <= CONFIRMABLE {
            Oracle::Naive
        } else {
            Oracle::Fast
        };
        // Where ours differ from each other, the comparison of the targets reports that.
        if other == oracle || other.legal(case).total == total {
            let ours = if other == oracle {
                "raydiff counts"
            } else {
                "both of raydiff's generators count"
            };
            let (claim, total) = (thousands(claim), thousands(total));
            let errors = &mut self.shared.state().errors;
            if errors.len() < MAX_NOTES {
                errors.push(Error::Input(format!(
                    "{}: the file is wrong: it gives {claim} at depth {}, and {ours} {total}",
                    given.origin, case.depth
                )));
            }
        }
    }

    /// Saves and examines the kept cases. On a clock, second opinions get half the time at most.
    fn examine_waiting(&mut self) -> Result<(), Halt> {
        let shared = self.shared;
        loop {
            let pressed = shared.deadline.is_some()
                && (shared.is_over() || self.examining * 2 > self.started.elapsed());
            let closed = shared.plan.stop.is_raised()
                || shared.closing.is_some_and(|end| Instant::now() > end);
            let claimed = if closed { None } else { shared.state().run.tally.claim(pressed) };
            let Some((key, exemplar)) = claimed else { return Ok(()) };
            let started = Instant::now();
            self.examine(key, exemplar)?;
            self.examining += started.elapsed();
        }
    }

    fn examine(&mut self, key: Key, exemplar: Exemplar) -> Result<(), Halt> {
        let (shared, oracle) = (self.shared, self.oracle(key.level));
        let Exemplar { number, lead, asked, specimen: unshrunk, conversation, .. } = exemplar;
        let (seat, mut specimen, cases) =
            (&mut self.seats[key.target], unshrunk.clone(), shared.plan.cases.as_ref());
        let name = &seat.subject.name;
        cases.map(|cases| cases.save(name, &unshrunk)).transpose()?;

        let mut probe = Probe::new(&mut *seat.target, oracle, &shared.plan.stop);
        probe.deadline = shared.closing;
        probe.pieces = shared.plan.streams.first().map_or(probe.pieces, |stream| &stream.pieces);
        let is_news =
            |result: &Specimen| shared.state().run.tally.would_show(key.target, number, result);
        let outcome = examine(&mut probe, (&lead, asked.as_ref()), &mut specimen, is_news);
        let (is_best, ends_run) = {
            let run = &mut shared.state().run;
            run.tally.settle(key, number, specimen.clone());
            let is_best = run.tally.would_show(key.target, number, &specimen);
            let ends_run = shared.plan.fails_fast(run);
            if ends_run {
                // Under the lock, so that no round is counted between the finding and the stop.
                shared.plan.stop.raise();
            }
            (is_best, ends_run)
        };
        if let Some(cases) = cases {
            let is_dropped = ends_run && !specimen.shrunk;
            if is_best && !is_dropped {
                let path = cases.save(name, &specimen)?;
                if let Some(conversation) =
                    conversation.filter(|text| specimen.kind == Kind::Flaky && !text.is_empty())
                {
                    write_atomically(
                        &path.with_extension("log"),
                        crate::text::printable_lines(&conversation).as_bytes(),
                    )?;
                }
            }
            if specimen.shrunk || is_dropped || specimen.case != unshrunk.case {
                cases.retire(name, &unshrunk);
            }
        }
        // Running out of time for this case is no reason to drop the rest.
        outcome.or_else(|halt| if matches!(halt, Halt::Stopped) { Ok(()) } else { Err(halt) })
    }
}
