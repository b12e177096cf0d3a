//! Faults that bend every answer in one way. Each is a prediction that many boards must bear out.

use raydiff_board::{Bitboard, Board, Slider, Square};

use super::{
    Diagnosis, Explanation,
    sliders::{Ask, Seen},
};
use crate::{
    case::{SlidesCase, blocker},
    generate::Dice,
    geometry::{STEPS, directions, ray, ray_ends, rays},
    target::Halt,
};

/// How many boards a prediction is tried on. It must hold on all, and differ from right on some.
const BOARDS: u64 = 16;

type Symmetry = fn(Square) -> Square;
const SYMMETRIES: [(Symmetry, &str); 7] = [
    (Square::flipped, "ranks reversed (a1 for a8)"),
    (Square::mirrored, "files reversed (a1 for h1)"),
    (Square::transposed, "rows and columns swapped (b1 for a2)"),
    (|square| square.flipped().mirrored(), "the board turned round (a1 for h8)"),
    (|square| square.flipped().transposed(), "the board turned a quarter (a1 for h1, h1 for h8)"),
    (|square| square.mirrored().transposed(), "the board turned a quarter (a1 for a8, a8 for h8)"),
    (
        |square| square.flipped().mirrored().transposed(),
        "rows and columns swapped and reversed (a1 for h8)",
    ),
];

type Bit = fn(Square) -> Bitboard;
/// `1 << square` in 32 bits: as x86 does it, signed and unsigned, and with the bit lost.
const NARROW: [Bit; 3] = [
    |square| Bitboard((1_i32 << (square.index() % 32)) as u64),
    |square| Bitboard(1 << (square.index() % 32)),
    |square| square.bit() & Bitboard(u32::MAX.into()),
];

/// The squares reached if each ray skips so many squares, reads with `test` and writes with `mark`.
fn walk(seen: &Seen, skip: usize, test: Bit, mark: Bit) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    for way in directions(seen.slider) {
        for square in ray(seen.square, STEPS[way]).skip(skip) {
            reached |= mark(square);
            if (test(square) & seen.occupied()).any() {
                break;
            }
        }
    }
    reached & !seen.friends
}

type Path = fn(Square, Square, i8) -> Option<Square>;
/// The square that a diagonal's path test looks at after so many steps, got wrong in three ways.
const PATHS: [Path; 3] = [
    |from, to, n| Square::at(from.file().min(to.file()), from.rank().min(to.rank())).offset(n, n),
    |from, to, n| from.offset(-n * from.delta(to).0.signum(), n * from.delta(to).1.signum()),
    |from, to, n| from.offset(n * from.delta(to).0.signum(), -n * from.delta(to).1.signum()),
];

fn by_path(seen: &Seen, path: Path) -> Bitboard {
    let (from, diagonals) =
        (seen.square, rays(Slider::Bishop, seen.square) & rays(seen.slider, seen.square));
    let clear = |&to: &Square| {
        (1..from.distance(to) as i8)
            .filter_map(|n| path(from, to, n))
            .all(|at| !seen.occupied().has(at))
    };
    (seen.right() & !diagonals | diagonals.iter().filter(clear).collect()) & !seen.friends
}

/// A board with a few blockers on the rays, and a like slider on each square that `twins` gives.
fn board(like: &SlidesCase, number: u64, twins: Option<Symmetry>) -> SlidesCase {
    let mut dice = Dice::new(0, 0, number);
    let square = Square::new(dice.word() as u8);
    let on_rays = rays(like.slider(), square);
    let mut board = Board::default();
    for among in [on_rays, on_rays, on_rays, Bitboard::FULL, Bitboard::FULL, Bitboard::FULL] {
        dice.square(among).into_iter().for_each(|at| board.put(at, blocker(at, dice.color())));
    }
    // A target that looks for the piece on the wrong square must find one there.
    for twin in twins.into_iter().flat_map(|turn| [turn(square), turn(turn(turn(square)))]) {
        board.put(twin, like.slider().role().of(like.color()));
    }
    SlidesCase::new(board, square, like.slider(), like.color())
}

fn holds(
    ask: Ask,
    like: &SlidesCase,
    twins: Option<Symmetry>,
    predict: &dyn Fn(&Seen) -> Bitboard,
) -> Result<bool, Halt> {
    let mut telling = 0;
    for number in 0..BOARDS {
        let Some(seen) = ask(&board(like, number, twins))? else { continue };
        if predict(&seen) != seen.destinations() {
            return Ok(false);
        }
        telling += u32::from(predict(&seen) != seen.right());
    }
    Ok(telling >= 2)
}

/// The model that predicts this answer and those about other boards, if there is one.
pub(super) fn fitting(
    ask: Ask,
    case: &SlidesCase,
    seen: &Seen,
) -> Result<Option<Explanation>, Halt> {
    for (turn, words) in SYMMETRIES {
        let turned = |seen: &Seen| Seen {
            friends: seen.friends.map(turn),
            enemies: seen.enemies.map(turn),
            ..seen.clone()
        };
        let square = |seen: &Seen| Seen { square: turn(seen.square), ..seen.clone() }.right();
        let (answer, pieces) =
            (|seen: &Seen| seen.right().map(turn), |seen: &Seen| turned(seen).right());
        for (predict, what) in [
            (&square as &dyn Fn(&Seen) -> _, "slider's square"),
            (&answer, "answer"),
            (&pieces, "board"),
        ] {
            if holds(ask, case, Some(turn), predict)? {
                let why = format!(
                    "The square numbering differs: on every board tried, the {what} is taken with {words}."
                );
                return Ok(Some(Diagnosis::Numbering.because(why)));
            }
        }
    }
    let mut fits = |predict: &dyn Fn(&Seen) -> Bitboard| {
        Ok::<_, Halt>(predict(seen) == seen.destinations() && holds(ask, case, None, predict)?)
    };
    if fits(&|seen| walk(seen, 1, Square::bit, Square::bit))? {
        return Ok(Some(
            Diagnosis::FirstSquareSkipped.because("Every ray starts two squares from the piece."),
        ));
    }
    if fits(&|seen| seen.right() & !ray_ends(seen.slider, seen.square))? {
        return Ok(Some(
            Diagnosis::EdgesMissing.because("Every ray stops one square short of the edge."),
        ));
    }
    for bit in NARROW {
        for (test, mark) in [(bit, bit), (Square::bit, bit), (bit, Square::bit)] {
            if fits(&|seen| walk(seen, 0, test, mark))? {
                let why = "Every answer is what a 32-bit shift gives: the squares from a5 up are lost, or land four ranks lower.";
                return Ok(Some(Diagnosis::NarrowShift.because(why)));
            }
        }
    }
    for path in PATHS {
        if fits(&|seen| by_path(seen, path))? {
            let why = "A diagonal move is allowed or refused by the pieces on the opposite diagonal, not by those in its way.";
            return Ok(Some(Diagnosis::WrongDiagonal.because(why)));
        }
    }
    Ok(None)
}
