//! Which cases a worker takes next.

use std::ops::Range;

use raydiff_core::{
    run::state::Run,
    stream::{Cursor, Stream},
    verdict::shortfall,
};

/// One level's cases that are not yet handed out.
#[derive(Default)]
struct Queue {
    /// Blocks that are begun, and that no worker is drawing from.
    idle_blocks: Vec<Cursor>,
    /// How many blocks workers are drawing from.
    busy_blocks: usize,
    /// Where the blocks that are not begun start.
    next_number: u64,
    has_no_more_blocks: bool,
    has_begun: bool,
}

/// One queue for each stream, in the same order.
pub struct Schedule(Vec<Queue>);

/// What a worker should do. A stream is named by its place in the plan.
pub enum Task {
    /// Draw from this block, and give it back.
    Draw { stream: usize, cursor: Cursor },
    /// Open this span, draw from it, and give it back.
    Open { stream: usize, span: Range<u64> },
    /// The only cases left are in blocks that others are drawing from.
    Wait,
    /// No case is left.
    Done,
}

impl Schedule {
    pub fn new(streams: &[Stream], run: &mut Run) -> Self {
        let mut queues = Vec::new();
        for stream in streams {
            let progress = run.levels.entry(stream.level).or_default();
            let next_number = progress.done.first_missing();
            queues.push(Queue { next_number, has_begun: progress.cases > 0, ..Queue::default() });
        }
        Self(queues)
    }

    /// The level that has had least time goes first. Once time is up, only one that has had none.
    pub fn next_task(&mut self, streams: &[Stream], run: &mut Run, is_time_up: bool) -> Task {
        let mut order: Vec<usize> = (0..streams.len()).collect();
        if is_time_up {
            order.retain(|&stream| !self.0[stream].has_begun);
        }
        order.retain(|&stream| {
            let is_waiting = run.is_extra(streams[stream].level) && !self.0[stream].has_begun;
            !is_waiting || !is_time_up && has_time_to_spare(run)
        });
        // Times are never negative, so their bits sort as they do.
        let time_spent = |stream: usize| run.levels[&streams[stream].level].seconds.to_bits();
        order.sort_by_key(|&stream| (self.0[stream].has_begun, time_spent(stream)));

        for &stream in &order {
            let queue = &mut self.0[stream];
            let task = if let Some(cursor) = queue.take_lowest_idle_block() {
                Task::Draw { stream, cursor }
            } else if let Some(span) = queue.next_span(&streams[stream], run) {
                Task::Open { stream, span }
            } else {
                continue;
            };
            queue.busy_blocks += 1;
            queue.has_begun = true;
            return task;
        }
        let more_may_come = order.iter().any(|&stream| self.0[stream].busy_blocks > 0);
        if more_may_come { Task::Wait } else { Task::Done }
    }

    pub fn give_back(&mut self, stream: usize, cursor: Cursor) {
        let queue = &mut self.0[stream];
        queue.busy_blocks -= 1;
        if !cursor.span.is_empty() {
            queue.idle_blocks.push(cursor);
        }
    }
}

/// Whether the run would pass if it ended now, and not thinly.
fn has_time_to_spare(run: &Run) -> bool {
    shortfall(&Vec::from_iter(&run.samples())).is_none() && run.findings().next().is_none()
}

impl Queue {
    fn take_lowest_idle_block(&mut self) -> Option<Cursor> {
        let places = 0..self.idle_blocks.len();
        let lowest = places.min_by_key(|&place| self.idle_blocks[place].span.start)?;
        Some(self.idle_blocks.swap_remove(lowest))
    }

    /// The shard's next cases that are not done. Other shards' cases on the way are marked done.
    fn next_span(&mut self, stream: &Stream, run: &mut Run) -> Option<Range<u64>> {
        let shard = run.shard;
        let done = &mut run.levels.entry(stream.level).or_default().done;
        while !self.has_no_more_blocks {
            let span_in = |part| shard.next_span(part, stream.block_size(), self.next_number);
            let Some(span) = stream.parts().iter().find_map(span_in) else { break };
            done.insert(self.next_number..span.start);
            self.next_number = span.end;
            if let Some(gap) = done.first_gap(span) {
                self.next_number = gap.end;
                return Some(gap);
            }
        }
        self.has_no_more_blocks = true;
        None
    }
}
