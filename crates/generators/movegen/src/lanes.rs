//! Counts the moves of many children of one node at once, a child to each vector lane.
//!
//! [`count_lane`] has no branch and no table look-up, so the compiler turns the loop over it into
//! vector code. Rays come from Kogge-Stone fills. In one direction the rays of different sliders
//! never overlap, since each stops at the next slider, so one popcount counts them all.

use raydiff_board::{Bitboard, Role, SliderAttacks};

use crate::{
    generate::Sink,
    masks::{castling_path, castling_room, en_passant_takers},
    state::{Kind, State, Step},
    tables::{ahead, ahead_east, ahead_west, around, knight_attacks, pawn_attacks},
};

/// The most children that are held. Only a composed position has more.
const CAPACITY: usize = 256;

const A: u64 = Bitboard::file(0).0;
const H: u64 = Bitboard::file(7).0;

/// One array for each set that differs between siblings.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Sets([[u64; CAPACITY]; 7]);

impl Sets {
    pub const EMPTY: Self = Self([[0; CAPACITY]; 7]);
}

/// What siblings share: the king of the side that is counted, and what its castling needs.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    king: u64,
    steps: u64,
    knight_checks: u64,
    /// For each right: its rook, the squares that must be empty, and those that must be safe.
    castling: [[u64; 3]; 2],
}

impl Shared {
    /// For the children of this node, unless a Chess960 rook there might shield its king.
    #[inline(always)]
    pub fn new(parent: &State) -> Option<Self> {
        let (king, rooks) = (parent.their_king, parent.castling & parent.them);
        let mut castling = [[0; 3]; 2];
        for (needs, rook) in castling.iter_mut().zip(rooks) {
            *needs = [rook.bit().0, castling_room(king, rook).0, castling_path(king, rook).0];
        }
        let (steps, knight_checks) = (around(king).king.0, around(king).knight.0);
        (rooks.0 & !(A | H) == 0).then_some(Self {
            king: king.bit().0,
            steps,
            knight_checks,
            castling,
        })
    }
}

/// Collects a node's children. En passant is rare, and is counted as they come.
pub(crate) struct Children<'a, S> {
    pub sets: &'a mut Sets,
    pub sliders: S,
    pub len: usize,
    pub en_passant: u64,
}

impl<S: SliderAttacks> Sink for Children<'_, S> {
    #[inline(always)]
    fn take<const WHITE: bool>(&mut self, state: &State, step: Step) {
        let child = state.after::<WHITE>(step);
        if matches!(step.kind, Kind::DoubleStep)
            && (around(step.to).king & Bitboard::rank(step.to.rank()) & child.pawns & child.us)
                .any()
        {
            let takers = if WHITE {
                en_passant_takers::<false>(self.sliders, &child)
            } else {
                en_passant_takers::<true>(self.sliders, &child)
            };
            self.en_passant += u64::from(takers.len());
        }
        let sets = [
            child.us,
            child.them,
            child.pawns,
            child.knights,
            child.diagonal,
            child.straight,
            around(child.their_king).king,
        ];
        for (array, set) in self.sets.0.iter_mut().zip(sets) {
            array[self.len % CAPACITY] = set.0;
        }
        self.len += 1;
    }
}

/// The moves of the first `len` children, en passant apart, unless they did not all fit.
///
/// `LANES` is how many sets one vector holds. The loop runs over whole vectors only.
#[inline(always)]
pub(crate) fn count_children<const WHITE: bool, const LANES: usize>(
    sets: &Sets,
    shared: &Shared,
    len: usize,
) -> Option<u64> {
    let (mut total, [us, them, pawns, knights, diagonal, straight, guarded]) = (0, &sets.0);
    for n in 0..len.next_multiple_of(LANES).min(CAPACITY) {
        let moves = count_lane::<WHITE>(
            [us[n], them[n], pawns[n], knights[n], diagonal[n], straight[n], guarded[n]],
            shared,
        );
        total += moves & all_if(n < len);
    }
    (len <= CAPACITY).then_some(total)
}

#[inline(always)]
fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

#[inline(always)]
fn ones(set: u64) -> u64 {
    set.count_ones().into()
}

/// A step of so many square numbers, with the squares on which it can end.
#[derive(Clone, Copy)]
struct Way(i32, u64);

impl Way {
    #[inline(always)]
    fn shift(self, set: u64, steps: i32) -> u64 {
        if self.0 > 0 { set << (self.0 * steps) } else { set >> (-self.0 * steps) }
    }

    #[inline(always)]
    fn step(self, set: u64) -> u64 {
        self.shift(set, 1) & self.1
    }

    /// The rays from these squares, each with its first blocker.
    #[inline(always)]
    fn rays(self, mut from: u64, empty: u64) -> u64 {
        let one = empty & self.1;
        let two = one & self.shift(one, 1);
        let four = two & self.shift(two, 2);
        from |= one & self.shift(from, 1);
        from |= two & self.shift(from, 2);
        from |= four & self.shift(from, 4);
        self.step(from)
    }
}

/// What the enemy's sliders do along one line, in both its directions.
struct Line {
    ways: [Way; 2],
    danger: u64,
    /// The squares between the king and a slider that checks it, and that slider.
    check: u64,
    /// How many check it.
    checks: u64,
    /// The pieces that stand alone between the king and a slider.
    pinned: u64,
}

impl Line {
    #[inline(always)]
    fn new(ways: [Way; 2], king: u64, enemies: u64, empty: u64) -> Self {
        let mut line = Self { ways, danger: 0, check: 0, checks: 0, pinned: 0 };
        line.add(ways[0], ways[1], king, enemies, empty);
        line.add(ways[1], ways[0], king, enemies, empty);
        line
    }

    #[inline(always)]
    fn add(&mut self, way: Way, back: Way, king: u64, enemies: u64, empty: u64) {
        let (attacked, seen) = (way.rays(enemies, empty), back.rays(king, empty));
        let checked = all_if(attacked & king != 0);
        self.danger |= attacked | way.step(king) & checked;
        self.check |= seen & checked;
        self.checks += checked & 1;
        self.pinned |= attacked & seen;
    }

    #[inline(always)]
    fn moves(&self, sliders: u64, pinned: u64, empty: u64, targets: u64) -> u64 {
        let free = sliders & (!pinned | self.pinned);
        ones(self.ways[0].rays(free, empty) & targets)
            + ones(self.ways[1].rays(free, empty) & targets)
    }
}

#[inline(always)]
fn count_lane<const WHITE: bool>(sets: [u64; 7], shared: &Shared) -> u64 {
    let [us, them, pawns, knights, diagonal, straight, guarded] = sets;
    let (king, empty, color) = (shared.king, !(us | them), crate::state::color::<WHITE>());
    let file = Line::new([Way(8, !0), Way(-8, !0)], king, them & straight, empty);
    let rank = Line::new([Way(1, !A), Way(-1, !H)], king, them & straight, empty);
    let rising = Line::new([Way(9, !A), Way(-9, !H)], king, them & diagonal, empty);
    let falling = Line::new([Way(7, !H), Way(-7, !A)], king, them & diagonal, empty);

    let steppers =
        them & (pawn_attacks(color, Bitboard(king)).0 & pawns | shared.knight_checks & knights);
    let checks =
        file.checks + rank.checks + rising.checks + falling.checks + u64::from(steppers != 0);
    let answers = steppers | file.check | rank.check | rising.check | falling.check;
    let targets = !us & (all_if(checks == 0) | answers & all_if(checks == 1));
    let pinned = file.pinned | rank.pinned | rising.pinned | falling.pinned;

    let mut moves = file.moves(us & straight, pinned, empty, targets)
        + rank.moves(us & straight, pinned, empty, targets)
        + rising.moves(us & diagonal, pinned, empty, targets)
        + falling.moves(us & diagonal, pinned, empty, targets);

    let jumpers = us & knights & !pinned;
    let (west, east) = ((jumpers & !A) >> 1, (jumpers & !H) << 1);
    let (far_west, far_east) = ((west & !A) >> 1, (east & !H) << 1);
    for jumps in [
        west << 16,
        west >> 16,
        east << 16,
        east >> 16,
        far_west << 8,
        far_west >> 8,
        far_east << 8,
        far_east >> 8,
    ] {
        moves += ones(jumps & targets);
    }

    let along = |line: &Line| Bitboard(us & pawns & (!pinned | line.pinned));
    let (west_line, east_line) = if WHITE { (&falling, &rising) } else { (&rising, &falling) };
    let single = ahead::<WHITE>(along(&file)).0 & empty;
    let double = ahead::<WHITE>(Bitboard(single) & Bitboard::rank(color.rank(2))).0 & empty;
    let most = (single | double | ahead_west::<WHITE>(along(west_line)).0 & them) & targets;
    let rest = ahead_east::<WHITE>(along(east_line)).0 & them & targets;
    let last = Bitboard::rank(color.rank(7)).0;
    let promotions = ones(most & last | (rest & last).swap_bytes());
    moves += ones(most) + ones(rest) + (Role::PROMOTIONS.len() as u64 - 1) * promotions;

    let danger = guarded
        | pawn_attacks(!color, Bitboard(them & pawns)).0
        | knight_attacks(Bitboard(them & knights)).0
        | file.danger
        | rank.danger
        | rising.danger
        | falling.danger;
    for [rook, room, path] in shared.castling {
        moves += u64::from((rook & us != 0) & (room & !empty | path & danger == 0));
    }
    moves + ones(shared.steps & !us & !danger)
}

#[cfg(test)]
mod tests {
    use raydiff_board::Position;

    use super::*;

    #[test]
    fn more_children_than_are_held_get_no_count() {
        let shared = Shared::new(&State::new(&Position::START.parse().unwrap())).unwrap();
        assert_eq!(count_children::<false, 4>(&Sets::EMPTY, &shared, CAPACITY + 1), None);
    }
}
