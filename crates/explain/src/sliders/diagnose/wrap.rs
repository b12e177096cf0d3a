//! A ray that steps by square number, leaves the board at one side and comes back at the other.

use raydiff_board::Square;
use raydiff_cases::sliders::case::SlidesCase;
use raydiff_question::{
    diagnosis::Diagnosis,
    explanation::Explanation,
    geometry::{STEPS, Step, directions, rays},
    symptom::Way,
};

use super::observation::{Observation, sentence_about};

/// With more repeated squares than this, a wrap is not taken as the cause.
const MAX_REPEATED: u32 = 2;

/// The step of a ray that crosses the side of the board.
#[derive(Clone, Copy)]
struct Crossing {
    leaves_at: Square,
    returns_at: Square,
}

/// The explanation, if the listed squares lead across the side of the board to the wrong one.
pub fn explain_wrap(
    case: &SlidesCase,
    seen: &Observation,
    way: Way,
    to: Square,
) -> Option<Explanation> {
    if way == Way::Missing {
        return None;
    }
    // A square that is wrong for another reason may lie on such a path by chance.
    let leaves_rays = (seen.got.squares & !rays(seen.slider, seen.square)).any();
    let repeats_few = seen.got.repeated.has(to) && seen.got.repeated.len() <= MAX_REPEATED;
    if !leaves_rays && !repeats_few {
        return None;
    }
    let Crossing { leaves_at, returns_at } =
        directions(seen.slider).find_map(|direction| first_crossing(seen, STEPS[direction], to))?;
    let fault = format!("leaves the board at {leaves_at} and comes back at {returns_at}.");
    Some(Diagnosis::Wraps.because(sentence_about(case, &fault)))
}

/// Where a ray first crosses the side, if it gets to `to` over squares that are listed and empty.
fn first_crossing(seen: &Observation, step: Step, to: Square) -> Option<Crossing> {
    let mut crossing = None;
    let mut at = seen.square;
    loop {
        let next = step_by_number(at, step)?;
        if crossing.is_none() && at.distance(next) > 1 {
            crossing = Some(Crossing { leaves_at: at, returns_at: next });
        }
        if next == to {
            return crossing;
        }
        if !seen.lists(next) || seen.occupied().has(next) {
            return None;
        }
        at = next;
    }
}

/// The next square for a generator that adds to the square's number and tests only for 0 to 63.
fn step_by_number(from: Square, (files, ranks): Step) -> Option<Square> {
    let number = from.index() as i8 + 8 * ranks + files;
    if !(0..64).contains(&number) {
        return None;
    }
    Some(Square::new(number as u8))
}
