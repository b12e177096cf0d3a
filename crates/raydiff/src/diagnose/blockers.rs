//! A ray that ends in the wrong place: lone blockers are tried along it to see which are missed.

use raydiff_board::{Bitboard, Board, Color, Square};

use super::{
    Diagnosis, Explanation, capital,
    sliders::{Ask, Seen},
    the,
};
use crate::{
    case::{SlidesCase, blocker},
    geometry::{COMPASS, STEPS, between, direction, ray, ray_ends, rays},
    target::Halt,
    text::join,
};

/// The answer with one blocker of this side, and no other.
fn with_blocker(
    ask: Ask,
    case: &SlidesCase,
    color: Color,
    at: Square,
) -> Result<Option<Seen>, Halt> {
    let mut board = Board::default();
    board.put(at, blocker(at, color));
    ask(&case.on(board))
}

/// The answer is right for some other occupancy, if each ray runs unbroken from the piece.
fn wrong_entry(case: &SlidesCase, seen: &Seen) -> Option<Explanation> {
    let reached =
        |to: Square| (between(seen.square, to) & !seen.got.squares & !seen.friends).is_empty();
    let plausible = (seen.got.squares & !rays(seen.slider, seen.square)).is_empty()
        && seen.got.squares.iter().all(reached);
    let why = format!(
        "The answer for {} would be right with the blockers elsewhere, and most blockers are seen where they are.",
        the(case.board(), seen.square)
    );
    plausible.then(|| Diagnosis::WrongEntry.because(why))
}

pub(super) fn past_blocker(
    ask: Ask,
    case: &SlidesCase,
    seen: &Seen,
    to: Square,
) -> Result<Option<Explanation>, Halt> {
    let (from, ends) = (case.square(), ray_ends(case.slider(), case.square()));
    let Some(passed) = case.others().first().filter(|_| case.others().len() == 1) else {
        return Ok(wrong_entry(case, seen));
    };
    // Which lone blockers of this ray are passed? A short ray says too little, so a long one is asked.
    let step = STEPS[direction(from, to)];
    let origin = ray(from, (-step.0, -step.1))
        .last()
        .filter(|_| ray(from, step).count() < 3)
        .unwrap_or(from);
    let long = SlidesCase::new(Board::default(), origin, case.slider(), case.color());
    let side = case.board().get(passed).map_or(!case.color(), |piece| piece.color);
    let (mut blockers, mut wrong, mut ignored) = (0, 0, Bitboard::EMPTY);
    let end = ray(origin, step).last().unwrap_or(to);
    for at in between(origin, end) {
        blockers += 1;
        let alone = with_blocker(ask, &long, side, at)?;
        wrong += u32::from(alone.as_ref().is_some_and(|seen| seen.got.squares != seen.right()));
        if alone.is_some_and(|seen| seen.got.squares.has(end)) {
            ignored |= at.bit();
        }
    }
    let piece = capital(&the(case.board(), from));
    let last_but_one = passed.offset(step.0, step.1).is_some_and(|next| ends.has(next));
    Ok(if ignored.len() == blockers {
        Some(Diagnosis::Jumps.because(format!(
            "{piece} goes on past the piece on {passed}, as it does past any on that ray."
        )))
    } else if ignored == passed.bit()
        && wrong == 1
        && last_but_one
        && is_always_ignored(ask, case, to)?
    {
        Some(Diagnosis::MaskTooShort.because(format!("{piece} never sees a piece on {passed}, one square from the edge, and sees the nearer ones.")))
    } else {
        wrong_entry(case, seen)
    })
}

/// Whether the ray reaches `to` whatever stands on the other rays, which a collision would not do.
fn is_always_ignored(ask: Ask, case: &SlidesCase, to: Square) -> Result<bool, Halt> {
    let from = case.square();
    for at in (rays(case.slider(), from) & !between(from, to) & !to.bit()).iter().step_by(2) {
        let mut board = *case.board();
        board.put(at, blocker(at, !case.color()));
        if ask(&case.on(board))?.is_some_and(|seen| !seen.got.squares.has(to)) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn cut_short(
    ask: Ask,
    case: &SlidesCase,
    seen: &Seen,
    to: Square,
) -> Result<Option<Explanation>, Halt> {
    let (from, others, way) = (case.square(), case.others(), direction(case.square(), to));
    let (piece, line) =
        (capital(&the(case.board(), from)), ray(from, STEPS[way]).collect::<Bitboard>());
    if others.is_empty() {
        // A loop's bound does not heal when a piece stands on another ray; a table's index does.
        for at in rays(case.slider(), from) & !line {
            if with_blocker(ask, case, !case.color(), at)?
                .is_some_and(|seen| seen.got.squares.has(to))
            {
                return Ok(wrong_entry(case, seen));
            }
        }
        return on_empty_board(ask, case, seen, to);
    }
    if others == to.bit() {
        let mut never = true;
        for at in line {
            never &= with_blocker(ask, case, !case.color(), at)?
                .is_none_or(|seen| seen.got.squares & line == between(from, at));
        }
        if never {
            return Ok(Some(Diagnosis::CaptureMissing.because(format!(
                "{piece} stops before the piece on {to}, and cannot capture it."
            ))));
        }
    }
    if (others & line).is_empty() && (seen.got.squares & line).is_empty() {
        let why = format!(
            "{piece} loses its whole ray to the {} when a piece stands on {}, on another ray.",
            COMPASS[way],
            join(others, " and ")
        );
        return Ok(Some(Diagnosis::EndsOtherRays.because(why)));
    }
    Ok(wrong_entry(case, seen))
}

fn on_empty_board(
    ask: Ask,
    case: &SlidesCase,
    seen: &Seen,
    to: Square,
) -> Result<Option<Explanation>, Halt> {
    let (from, way) = (case.square(), direction(case.square(), to));
    let lost = |seen: &Seen| {
        ray(seen.square, STEPS[way]).map(|at| !seen.got.squares.has(at)).collect::<Vec<_>>()
    };
    // On a ray of one square, the first square, the last and the whole are the same.
    let centre = SlidesCase::new(Board::default(), Square::at(3, 3), case.slider(), case.color());
    let telling = if lost(seen).len() > 1 { Some(seen.clone()) } else { ask(&centre)? };
    // No loop's bound is to blame where the longer ray from the square behind gets there.
    let behind = from
        .offset(-STEPS[way].0, -STEPS[way].1)
        .map(|at| SlidesCase::new(Board::default(), at, case.slider(), case.color()));
    let only_here = behind
        .map(|behind| ask(&behind))
        .transpose()?
        .flatten()
        .is_some_and(|seen| seen.got.squares.has(to));
    let (piece, compass) = (capital(&the(case.board(), from)), COMPASS[way]);
    Ok(Some(match &telling.as_ref().map(lost).unwrap_or_default()[..] {
        lost @ [_, ..] if !lost.contains(&false) => {
            Diagnosis::DirectionMissing.because(format!("{piece} has no move to the {compass}."))
        }
        [true, rest @ ..] if !rest.contains(&true) => Diagnosis::FirstSquareSkipped
            .because(format!("{piece} skips its first square to the {compass}.")),
        [rest @ .., true] if !rest.contains(&true) => Diagnosis::EdgesMissing
            .because(format!("{piece} stops one square short of the edge, to the {compass}.")),
        _ if only_here => return Ok(wrong_entry(case, seen)),
        _ => Diagnosis::RayCutShort
            .because(format!("{piece} does not reach {to}, on a board that holds nothing else.")),
    }))
}
