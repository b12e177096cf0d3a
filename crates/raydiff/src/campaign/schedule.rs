//! Which cases a worker takes next.

use std::ops::Range;

use crate::{
    generate::{Cursor, Stream},
    store::{Run, Shard},
};

/// One level's cases that are not yet handed out.
#[derive(Default)]
struct Lane {
    /// Blocks that are begun, and that no worker is drawing from.
    idle: Vec<Cursor>,
    /// How many blocks workers are drawing from.
    lent: usize,
    /// Where the blocks that are not begun start.
    next: u64,
    exhausted: bool,
    begun: bool,
}

pub(super) struct Schedule(Vec<Lane>);

/// What a worker should do.
pub(super) enum Turn {
    /// Draw from this block of this stream, and give it back.
    Draw(usize, Cursor),
    /// Open this span of this stream, draw from it, and give it back.
    Open(usize, Range<u64>),
    /// The only cases left are in blocks that others are drawing from.
    Wait,
    Done,
}

/// The shard's first cases at or after `from` that lie in one block of `part`.
///
/// Shards take whole blocks in turn. What is left after the last full round is divided evenly, so
/// that a short campaign still gives each shard something to compare.
fn owned(part: &Range<u64>, block: u64, shard: Shard, from: u64) -> Option<Range<u64>> {
    let (length, at) = (part.end - part.start, from.saturating_sub(part.start));
    let (round, place) = (block * shard.of, shard.number - 1);
    let tail = length - length % round;
    let in_round =
        |start: u64| start.saturating_add(place * block)..start.saturating_add((place + 1) * block);
    let this_round = at - at % round;
    let rounds = [this_round, this_round.saturating_add(round)]
        .into_iter()
        .filter(|&start| start < tail)
        .map(in_round);
    let share = |place: u64| tail + (length - tail) * place / shard.of;
    let span = rounds
        .chain(Some(share(place)..share(place + 1)))
        .find(|span| span.end > at.max(span.start))?;
    let start = span.start.max(at);
    Some(
        part.start + start
            ..part.start + span.end.min((start - start % block).saturating_add(block)),
    )
}

impl Schedule {
    pub fn new(streams: &[Stream], run: &mut Run) -> Self {
        let lane = |stream: &Stream| {
            let progress = run.levels.entry(stream.level).or_default();
            Lane { next: progress.done.frontier(), begun: progress.cases > 0, ..Lane::default() }
        };
        Self(streams.iter().map(lane).collect())
    }

    /// The level that has had least time goes first. Once time is up, only one that has had none.
    pub fn next(&mut self, streams: &[Stream], run: &mut Run, time_is_up: bool) -> Turn {
        let mut order: Vec<usize> =
            (0..streams.len()).filter(|&place| !(time_is_up && self.0[place].begun)).collect();
        let key = |place: usize| {
            (self.0[place].begun, run.levels[&streams[place].level].seconds.to_bits())
        };
        order.sort_by_key(|&place| key(place));
        for &place in &order {
            let lane = &mut self.0[place];
            let lowest = (0..lane.idle.len()).min_by_key(|&n| lane.idle[n].span.start);
            let turn = match lowest {
                Some(n) => Turn::Draw(place, lane.idle.swap_remove(n)),
                None => match lane.next_span(&streams[place], run) {
                    Some(span) => Turn::Open(place, span),
                    None => continue,
                },
            };
            (lane.lent, lane.begun) = (lane.lent + 1, true);
            return turn;
        }
        if order.iter().any(|&place| self.0[place].lent > 0) { Turn::Wait } else { Turn::Done }
    }

    pub fn give_back(&mut self, place: usize, cursor: Cursor) {
        self.0[place].lent -= 1;
        self.0[place].idle.extend(Some(cursor).filter(|cursor| !cursor.span.is_empty()));
    }
}

impl Lane {
    fn next_span(&mut self, stream: &Stream, run: &mut Run) -> Option<Range<u64>> {
        let (shard, done) = (run.shard, &mut run.levels.entry(stream.level).or_default().done);
        while !self.exhausted {
            let span = stream
                .parts()
                .iter()
                .find_map(|part| owned(part, stream.block(), shard, self.next));
            let Some(span) = span else { break };
            done.insert(self.next..span.start);
            let gap = done.first_gap(span.clone());
            self.next = gap.as_ref().map_or(span.end, |gap| gap.end);
            if gap.is_some() {
                return gap;
            }
        }
        self.exhausted = true;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_any_number_of_cases_evenly_and_whole() {
        for (length, of) in (0..90).flat_map(|length| (1..6).map(move |of| (length, of))) {
            let (part, mut all) = (3..3 + length, Vec::new());
            for number in 1..=of {
                let (mut from, before) = (0, all.len() as u64);
                while let Some(span) = owned(&part, 7, Shard { number, of }, from) {
                    assert_eq!((span.start - 3) / 7, (span.end - 4) / 7, "one block at a time");
                    from = span.end;
                    all.extend(span);
                }
                assert!((all.len() as u64 - before).abs_diff(length / of) <= 1);
            }
            all.sort_unstable();
            assert_eq!(all, part.collect::<Vec<_>>());
        }
    }
}
