//! Which cases a worker takes next.

use std::ops::Range;

use raydiff_cases::{
    stream::{Cursor, Stream},
    with_question,
};
use raydiff_question::traits::Draw;
use raydiff_run::state::Run;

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
            let progress = run.progress_mut(stream);
            let next_number = progress.done.first_missing();
            queues.push(Queue { next_number, has_begun: progress.cases > 0, ..Queue::default() });
        }
        Self(queues)
    }

    /// The most urgent stream goes first, and of those the one that has had least time. Once time
    /// is up, only a level that has had no case gets a turn.
    pub fn next_task(&mut self, streams: &[Stream], run: &mut Run, is_time_up: bool) -> Task {
        let mut order: Vec<usize> = (0..streams.len()).collect();
        if is_time_up {
            order.retain(|&stream| !self.0[stream].has_begun && !run.is_extra(&streams[stream]));
        }
        let seconds = |stream: usize| run.progress(&streams[stream]).seconds;
        order
            .retain(|&stream| streams[stream].max_seconds.is_none_or(|max| seconds(stream) <= max));
        // Times are never negative, so their bits sort as they do.
        order
            .sort_by_key(|&stream| (Urgency::of(&streams[stream], run), seconds(stream).to_bits()));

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

/// How much the next cases of a stream are likely to find, the most first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// Its first cases, which show the common bugs.
    FirstCases,
    /// Too few cases so far for a pass that is not thin.
    Thin,
    /// Any more.
    Enough,
}

impl Urgency {
    fn of(stream: &Stream, run: &Run) -> Self {
        let cases = run.progress(stream).cases;
        let (first, enough) = with_question!(stream.level, Q => (Q::FIRST_CASES, Q::ENOUGH_CASES));
        if cases < first {
            Self::FirstCases
        } else if cases < enough && !run.is_extra(stream) {
            Self::Thin
        } else {
            Self::Enough
        }
    }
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
        let done = &mut run.progress_mut(stream).done;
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
