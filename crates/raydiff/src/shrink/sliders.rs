//! Shrinking at the two slider levels.

use raydiff_board::{Bitboard, Color, Slider};

use crate::{
    case::{Case, SlidesCase, blocker},
    compare::{Lead, Probe},
    geometry::rays,
    target::Halt,
};

pub(super) fn shrink(probe: &mut Probe, lead: &mut Lead) -> Result<(), Halt> {
    let Some(mut board) = lead.case.slider() else { return Ok(()) };
    // At the `attacks` level, first see whether the slider's own square plays a part.
    let variants: &[_] = match lead.case {
        Case::Attacks(case) if case.occupied.has(case.square) => {
            &[Some(false), Some(true), Some(false)]
        }
        Case::Attacks(_) => &[Some(false)],
        _ => &[None],
    };
    for &own_square in variants {
        let mut shows = |board: &SlidesCase| {
            let case =
                own_square.map_or(Case::Slides(*board), |own| Case::Attacks(board.as_attacks(own)));
            let shown = probe.pieces.contains(&board.slider())
                && probe.symptoms(&case)?.contains(&lead.symptom);
            if shown {
                lead.case = case;
            }
            Ok(shown)
        };
        if shows(&board)? {
            board = shrink_board(board, &mut shows)?;
            if own_square != Some(true) {
                break;
            }
        }
    }
    Ok(())
}

/// The simplest board that single steps reach while `shows` holds.
pub fn shrink_board(
    mut best: SlidesCase,
    shows: &mut dyn FnMut(&SlidesCase) -> Result<bool, Halt>,
) -> Result<SlidesCase, Halt> {
    'improved: loop {
        for candidate in simpler(&best) {
            if candidate != best && shows(&candidate)? {
                best = candidate;
                continue 'improved;
            }
        }
        return Ok(best);
    }
}

/// Each is no less simple than the case, and the boldest come first.
fn simpler(case: &SlidesCase) -> Vec<SlidesCase> {
    let (square, others, color) = (case.square(), case.others(), case.color());
    let without = |squares: Bitboard| {
        let mut board = *case.board();
        board.clear(squares);
        case.on(board)
    };
    let on_rays = rays(case.slider(), square);
    let mut all = vec![without(others), without(!on_rays)];
    if case.slider() == Slider::Queen {
        all.extend(
            [Slider::Rook, Slider::Bishop]
                .map(|slider| SlidesCase::new(*case.board(), square, slider, color)),
        );
    }
    all.extend((others & on_rays).iter().map(|kept| without(!kept.bit())));
    all.extend((0..8).map(|rank| without(Bitboard::rank(rank))));
    all.extend(others.iter().map(|gone| without(gone.bit())));
    if others.len() <= 6 {
        all.extend(others.subsets().filter(|gone| gone.len() > 1).map(without));
    }
    if color == Color::Black {
        all.push(SlidesCase::new(case.board().recolored(), square, case.slider(), Color::White));
    }
    for (at, piece) in case.board().iter().filter(|&(at, _)| at != square) {
        for side in [!color, piece.color] {
            let mut board = *case.board();
            board.put(at, blocker(at, side));
            all.push(case.on(board));
        }
    }
    all
}
