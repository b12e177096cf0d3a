//! Tests a guess at a bug: it must predict the target's answers on a fixed set of boards.

use raydiff_board::{Bitboard, Board, Square};
use raydiff_cases::sliders::case::{SlidesCase, blocker};
use raydiff_question::{dice::Dice, error::Halt, geometry::rays};

use super::observation::{Ask, Observation};

/// How many boards a prediction is tried on. It must hold on all that the target answers.
const BOARDS: u64 = 16;
/// On how many of them it must also differ from the correct answer.
const MIN_WRONG_BOARDS: u32 = 2;

/// The squares that a target with some bug would list.
pub type Predict<'a> = dyn Fn(&Observation) -> Bitboard + 'a;

/// The boards on which a prediction is tried: the slider of `like`, among a few blockers.
pub fn trial_boards(like: &SlidesCase) -> impl Iterator<Item = SlidesCase> {
    (0..BOARDS).map(|number| trial_board(like, number))
}

fn trial_board(like: &SlidesCase, number: u64) -> SlidesCase {
    let mut dice = Dice::new(0, 0, number);
    let slider_square = Square::new(dice.word() as u8);
    let on_rays = rays(like.slider(), slider_square);
    let anywhere = Bitboard::FULL;
    let mut board = Board::default();
    for area in [on_rays, on_rays, on_rays, anywhere, anywhere, anywhere] {
        if let Some(square) = dice.square(area) {
            board.put(square, blocker(square, dice.color()));
        }
    }
    SlidesCase::new(board, slider_square, like.slider(), like.color())
}

/// Whether the target answers as predicted on all these boards, and wrongly on some.
pub fn holds_on(
    ask: &mut Ask,
    boards: impl Iterator<Item = SlidesCase>,
    predict: &Predict,
) -> Result<bool, Halt> {
    let mut wrong_boards = 0;
    for board in boards {
        let Some(seen) = ask(&board)? else { continue };
        let predicted = predict(&seen);
        if predicted != seen.destinations() {
            return Ok(false);
        }
        if predicted != seen.right() {
            wrong_boards += 1;
        }
    }
    Ok(wrong_boards >= MIN_WRONG_BOARDS)
}
