//! Experiments that test whether a wrong answer comes from one square's attack table.
//!
//! A bug in a ray loop shows on other squares too, and does not depend on pieces behind a blocker
//! or on other rays. A table is blamed only if the target behaves differently from that.

use std::collections::HashSet;

use raydiff_board::{Bitboard, Slider, Square};
use raydiff_cases::sliders::table::entry::Entry;
use raydiff_question::{
    error::Halt,
    geometry::{STEPS, direction},
};

use super::{
    fault::{Flaw, TableFault},
    reading::{Read, Reading, Setup},
};

/// On how many boards an entry must be wrong.
const WRONG_BOARDS: usize = 3;
/// On how many it may be correct all the same: a king may hide the one square that is wrong.
const RIGHT_BOARDS: usize = 1;
/// One in so many of the squares outside a mask is tried, to see that they do not all matter.
const OUTSIDER_STEP: usize = 3;
/// d4 and e5, from where every ray has at least three squares.
const CENTRES: [Square; 2] = [Square::at(3, 3), Square::at(4, 4)];

/// The bug of the table of a rook or a bishop, if one shows with these squares occupied.
pub fn find(
    read: &mut Read,
    slider: Slider,
    square: Square,
    occupied: Bitboard,
) -> Result<Option<TableFault>, Halt> {
    let entry = Entry::of(slider, square, occupied);
    if let Some(fault) = find_in_entry(read, entry)? {
        return Ok(Some(fault));
    }
    for outsider in occupied & !entry.mask() & !square.bit() {
        if let Some(fault) = find_by_outsider(read, entry, outsider)? {
            return Ok(Some(fault));
        }
    }
    Ok(None)
}

/// The bug that shows in this entry with no other pieces on the board.
pub fn find_in_entry(read: &mut Read, entry: Entry) -> Result<Option<TableFault>, Halt> {
    let Some(readings) = always_wrong(read, Setup::of(entry))? else { return Ok(None) };
    for blocker in entry.blockers & entry.attacks() {
        if is_never_seen(read, entry, blocker)? {
            let holds = Entry { blockers: entry.blockers & !blocker.bit(), ..entry }.attacks();
            return Ok(Some(TableFault { entry, flaw: Flaw::Unseen(blocker), holds: Some(holds) }));
        }
    }
    if !changes_as_no_loop_does(read, entry)? || !is_right_elsewhere(read, Setup::of(entry))? {
        return Ok(None);
    }
    if readings.iter().all(|reading| reading.squares().is_some()) {
        return Ok(Some(TableFault { entry, flaw: Flaw::Entry, holds: listed_squares(&readings) }));
    }
    let holds = answer_behind_totals(read, entry, readings)?;
    Ok(Some(TableFault { entry, flaw: Flaw::EntryByTotals, holds }))
}

/// The bug, if a piece of either side on a square outside the mask makes a correct entry wrong.
fn find_by_outsider(
    read: &mut Read,
    entry: Entry,
    outsider: Square,
) -> Result<Option<TableFault>, Halt> {
    let with_enemy = Setup { outside: outsider.bit(), ..Setup::of(entry) };
    let with_friend = Setup { friends: outsider.bit(), ..with_enemy };
    let Some(readings) = always_wrong(read, with_enemy)? else { return Ok(None) };
    if always_wrong(read, with_friend)?.is_none()
        || !is_right(read, Setup::of(entry))?
        || !is_right_elsewhere(read, with_enemy)?
    {
        return Ok(None);
    }
    // Where the occupancy is not masked at all, other squares matter too.
    let others = !entry.mask() & !entry.square.bit() & !outsider.bit();
    for other in others.iter().step_by(OUTSIDER_STEP) {
        if !is_right(read, Setup { outside: other.bit(), ..Setup::of(entry) })? {
            return Ok(None);
        }
    }
    Ok(Some(TableFault { entry, flaw: Flaw::Outsider(outsider), holds: listed_squares(&readings) }))
}

/// The setups that together show an entry. A total may be correct by chance, so a second setup ends
/// each ray with a piece of the slider's own side.
fn ways_to_ask(read: &mut Read, setup: Setup) -> Result<Vec<Setup>, Halt> {
    let Some(first) = read(setup)? else { return Ok(Vec::new()) };
    if first.squares().is_some() {
        return Ok(vec![setup]);
    }
    Ok(vec![setup, Setup { friends: setup.friends | setup.entry.last_attacked(), ..setup }])
}

/// Whether the target answers as an entry with these attacks would.
fn answers_with(read: &mut Read, setup: Setup, attacks: Bitboard) -> Result<bool, Halt> {
    let ways = ways_to_ask(read, setup)?;
    for &way in &ways {
        if !read(way)?.is_some_and(|reading| reading.fits(attacks)) {
            return Ok(false);
        }
    }
    Ok(!ways.is_empty())
}

fn is_right(read: &mut Read, setup: Setup) -> Result<bool, Halt> {
    answers_with(read, setup, setup.entry.attacks())
}

/// The wrong answers, if the setup is wrong on each of several boards that have it.
fn always_wrong(read: &mut Read, setup: Setup) -> Result<Option<Vec<Reading>>, Halt> {
    for way in ways_to_ask(read, setup)? {
        let mut wrong = Vec::new();
        let mut right = 0;
        while right <= RIGHT_BOARDS {
            let trial = (wrong.len() + right) as u64;
            let Some(reading) = read(Setup { trial, ..way })? else { return Ok(None) };
            if reading.fits(setup.entry.attacks()) {
                right += 1;
            } else {
                wrong.push(reading);
            }
            if wrong.len() == WRONG_BOARDS {
                return Ok(Some(wrong));
            }
        }
    }
    Ok(None)
}

/// Whether the slider overlooks a piece on this square, whatever else it meets, and sees a piece on
/// each other square of its mask.
fn is_never_seen(read: &mut Read, entry: Entry, blocker: Square) -> Result<bool, Halt> {
    let others = (entry.mask() & !blocker.bit()).iter().map(Square::bit);
    for blockers in [Bitboard::EMPTY].into_iter().chain(others) {
        let without = Entry { blockers, ..entry };
        let with = Entry { blockers: blockers | blocker.bit(), ..entry };
        if !answers_with(read, Setup::of(with), without.attacks())?
            || !is_right(read, Setup::of(without))?
        {
            return Ok(false);
        }
    }
    // A loop that passes every piece in this direction would look the same on a short ray.
    let (files, ranks) = STEPS[direction(entry.square, blocker)];
    for centre in CENTRES {
        let next: Bitboard = centre.offset(files, ranks).into_iter().collect();
        let control = Entry::of(entry.slider, centre, next);
        let is_same_question = centre == entry.square && next.has(blocker);
        if !is_same_question && !is_right(read, Setup::of(control))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the mistake changes when a piece is added or removed behind a blocker, or on each of two
/// rays.
fn changes_as_no_loop_does(read: &mut Read, entry: Entry) -> Result<bool, Halt> {
    let Some(usual) = read(Setup::of(entry))? else { return Ok(false) };
    let mut telling_rays = HashSet::new();
    for square in entry.mask() {
        let changed = Entry { blockers: entry.blockers ^ square.bit(), ..entry };
        let Some(reading) = read(Setup::of(changed))? else { continue };
        let is_other_mistake = reading.got != usual.got
            && reading.mistake(changed.attacks()) != usual.mistake(entry.attacks());
        if is_other_mistake || is_right(read, Setup::of(changed))? {
            telling_rays.insert(direction(entry.square, square));
            if !entry.attacks().has(square) || telling_rays.len() > 1 {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether the same pieces are correct when they are all mirrored, or moved a step in any
/// direction.
fn is_right_elsewhere(read: &mut Read, setup: Setup) -> Result<bool, Halt> {
    let mirrors: [fn(Square) -> Square; 3] =
        [Square::mirrored, Square::flipped, Square::transposed];
    let mirrored = mirrors.map(|mirror| moved(setup, |square| Some(mirror(square))));
    let stepped = STEPS.map(|(files, ranks)| moved(setup, |square| square.offset(files, ranks)));
    for elsewhere in mirrored.into_iter().chain(stepped).flatten() {
        if elsewhere.entry.square != setup.entry.square && !is_right(read, elsewhere)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The setup with each piece on another square, if the slider stays on the board.
fn moved(setup: Setup, to: impl Fn(Square) -> Option<Square>) -> Option<Setup> {
    let square = to(setup.entry.square)?;
    let occupied = (setup.entry.blockers | setup.outside).iter().filter_map(&to).collect();
    let entry = Entry::of(setup.entry.slider, square, occupied);
    Some(Setup { outside: occupied & !entry.mask(), ..Setup::of(entry) })
}

/// All that these answers list, if they are lists and one entry would give them all.
fn listed_squares(readings: &[Reading]) -> Option<Bitboard> {
    let mut listed = Bitboard::EMPTY;
    for reading in readings {
        listed |= reading.squares()?;
    }
    readings.iter().all(|reading| reading.fits(listed)).then_some(listed)
}

/// What the entry holds, if the totals fit no square at all, or the answer of just one other
/// occupancy. An own piece on a square lowers the total by one only if the entry contains that
/// square.
fn answer_behind_totals(
    read: &mut Read,
    entry: Entry,
    mut readings: Vec<Reading>,
) -> Result<Option<Bitboard>, Halt> {
    readings.extend(read(Setup::of(entry))?);
    for friend in entry.blockers | (entry.rays() & !entry.mask()) {
        readings.extend(read(Setup { friends: friend.bit(), ..Setup::of(entry) })?);
    }
    let answers = entry.mask().subsets().map(|blockers| Entry { blockers, ..entry }.attacks());
    let mut fitting: HashSet<Bitboard> = answers.chain([Bitboard::EMPTY]).collect();
    fitting.retain(|&answer| readings.iter().all(|reading| reading.fits(answer)));
    if fitting.len() != 1 {
        return Ok(None);
    }
    Ok(fitting.into_iter().next())
}
