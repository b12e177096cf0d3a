//! Skeletons: the few pieces that bring one rule into play for White.

use raydiff_board::{
    Bitboard,
    Color::{Black, White},
    Move, Role, Square,
};

use super::sketch::Sketch;
use crate::geometry::{STEPS, between, direction, origins, ray};

/// Adds a skeleton, or as much of it as fits.
pub type Family = fn(&mut Sketch) -> Option<()>;

/// Each family with its weight.
pub const FAMILIES: [(Family, usize); 8] = [
    (|_| Some(()), 2),
    (pins_and_checks, 6),
    (double_check, 2),
    (king_steps, 3),
    (castling, 6),
    (en_passant, 7),
    (promotion, 3),
    (pawn_steps, 2),
];

fn pins_and_checks(sketch: &mut Sketch) -> Option<()> {
    let king = sketch.king(White, Bitboard::FULL)?;
    for _ in 0..sketch.dice.pick(&[1, 1, 2, 2, 3]) {
        let step = sketch.dice.pick(&STEPS);
        let Some(slider) = sketch.slider_behind(Black, king, step) else { continue };
        let line = between(king, slider);
        sketch.reserved &= !line;
        for _ in 0..sketch.dice.pick(&[0, 1, 1, 1, 1, 2]) {
            let color = sketch.dice.pick(&[White, White, White, White, Black]);
            let blocker = sketch.put_any(color, line);
            // Something for the pinned piece to be tempted by.
            if let Some(blocker) = blocker.filter(|_| sketch.dice.percent(30)) {
                sketch.put_any(Black, origins(Role::King, White, blocker, line));
            }
        }
        sketch.reserved |= line;
        defend(sketch, line | slider.bit());
    }
    if sketch.dice.percent(30) {
        let checker = sketch.aim(Black, king)?;
        defend(sketch, between(king, checker) | checker.bit());
    }
    Some(())
}

/// Now and then, a white piece that can go to one of these squares.
fn defend(sketch: &mut Sketch, squares: Bitboard) -> Option<Square> {
    let goal = sketch.dice.square(squares)?;
    match sketch.dice.below(6) {
        0 | 1 => sketch.aim(White, goal),
        2 => {
            let back = if goal.rank() == 3 { sketch.dice.pick(&[-1, -2, -2]) } else { -1 };
            sketch.put(White, Role::Pawn, goal.offset(0, back)?.bit())
        }
        _ => None,
    }
}

fn double_check(sketch: &mut Sketch) -> Option<()> {
    let king = sketch.king(White, Bitboard::FULL)?;
    let step = sketch.dice.pick(&STEPS);
    let slider = sketch.slider_behind(Black, king, step)?;
    // The second checker has just come off the first one's line.
    let left = sketch.dice.square(between(king, slider))?;
    let role = sketch.dice.pick(&[Role::Pawn, Role::Knight, Role::Bishop, Role::Rook]);
    let reached = origins(role, White, left, sketch.occupied())
        | left.offset(0, -1).map_or(Bitboard::EMPTY, Square::bit);
    let second =
        sketch.put(Black, role, reached & origins(role, Black, king, sketch.occupied()))?;
    for checker in [slider, second, slider] {
        defend(sketch, between(king, checker) | checker.bit());
    }
    Some(())
}

fn king_steps(sketch: &mut Sketch) -> Option<()> {
    let among = if sketch.dice.percent(50) { Bitboard::EDGES } else { Bitboard::FULL };
    let king = sketch.king(White, among)?;
    for _ in 0..=sketch.dice.below(3) {
        let goal = sketch.dice.square(origins(Role::King, White, king, among))?;
        if sketch.dice.percent(30) {
            sketch.put_any(Black, goal.bit());
        }
        sketch.reserved |= goal.bit();
        sketch.aim(Black, goal);
    }
    Some(())
}

fn castling(sketch: &mut Sketch) -> Option<()> {
    let files = sketch.home_files();
    let mut room = sketch.castlers(White, files);
    if sketch.dice.percent(35) {
        room |= sketch.castlers(Black, files);
    }
    let home = Bitboard::rank(0);
    if sketch.dice.percent(35) {
        let (color, among) = (sketch.dice.color(), sketch.dice.pick(&[room & home, home]));
        sketch.put_any(color, among);
    }
    sketch.reserved |= room;
    for _ in 0..sketch.dice.pick(&[0, 1, 1, 1, 1, 2]) {
        let square = sketch.dice.square(home)?;
        sketch.aim(Black, square);
    }
    Some(())
}

/// Castlers, with pieces ready to capture a rook at home and to take its place.
pub fn rights_at_stake(sketch: &mut Sketch) -> Option<()> {
    let files = sketch.home_files();
    let mut room = sketch.castlers(White, files);
    if sketch.dice.percent(50) {
        room |= sketch.castlers(Black, files);
    }
    sketch.reserved |= room;
    for corner in sketch.position.board.role(Role::Rook) {
        let owner = sketch.position.board.get(corner)?.color;
        if sketch.dice.percent(40) {
            sketch.aim(!owner, corner);
        }
        if sketch.dice.percent(45) {
            let spare = sketch.put(owner, Role::Rook, Bitboard::file(corner.file()))?;
            sketch.reserved |= between(spare, corner);
        }
    }
    Some(())
}

fn en_passant(sketch: &mut Sketch) -> Option<()> {
    let victim = sketch.put(Black, Role::Pawn, Bitboard::rank(4))?;
    let (over, origin) = (victim.offset(0, 1)?, victim.offset(0, 2)?);
    sketch.position.en_passant = Some(over);
    sketch.reserved |= over.bit() | origin.bit();
    let beside = origins(Role::Pawn, White, over, Bitboard::EMPTY);
    // Pawns across the edge of the board, and a rank too far, must not take.
    let across = Bitboard::file(7 - victim.file())
        & (Bitboard::rank(3) | Bitboard::rank(4) | Bitboard::rank(5));
    let decoys = if matches!(victim.file(), 0 | 7) {
        across
    } else {
        origins(Role::King, White, over, beside)
    };
    let among = sketch.dice.pick(&[beside, beside, beside, beside, beside, beside, decoys]);
    let taker = sketch.put(White, Role::Pawn, among)?;
    if sketch.dice.percent(25) {
        sketch.put(White, Role::Pawn, beside);
    }
    if sketch.dice.percent(25) {
        sketch.aim(White, over);
    }
    match sketch.dice.below(10) {
        0 | 1 => {}
        2 | 3 => drop(sketch.king(White, origins(Role::Pawn, White, victim, beside))),
        choice => {
            // The king and a slider face each other through one of the squares that change.
            let pivot =
                if choice < 8 { taker } else { sketch.dice.pick(&[victim, over, origin, origin]) };
            let (rank, any) = (sketch.dice.pick(&[STEPS[2], STEPS[6]]), sketch.dice.pick(&STEPS));
            let step = if choice == 4 { rank } else { any };
            let king = sketch.king(White, ray(pivot, step).collect())?;
            sketch.reserved |= between(king, pivot);
            let slider = sketch.slider_behind(Black, pivot, STEPS[direction(king, pivot)])?;
            if sketch.dice.percent(15) {
                sketch.reserved &= !between(king, slider) | over.bit() | origin.bit();
                let color = sketch.dice.color();
                sketch.put_any(color, between(king, slider));
            }
        }
    }
    Some(())
}

/// A piece ready for a plain move that has the squares of a special one. Gives that move.
pub fn lookalike(sketch: &mut Sketch) -> Option<Move> {
    let (from, to) = match sketch.dice.below(3) {
        0 => {
            en_passant(sketch);
            let over = sketch.position.en_passant?;
            return Some(Move::new(sketch.aim(White, over)?, over));
        }
        1 => {
            let (rank, file) = (sketch.dice.pick(&[0, 0, 7]), sketch.dice.pick(&[2, 6]));
            if sketch.dice.percent(50) {
                let color = if rank == 0 { White } else { Black };
                sketch.put(
                    color,
                    Role::Rook,
                    Square::at(if file == 2 { 0 } else { 7 }, rank).bit(),
                );
            }
            (Square::at(4, rank), Square::at(file, rank))
        }
        _ => {
            let from = sketch.dice.square(Bitboard::rank(1))?;
            let over = from.offset(0, 1)?;
            sketch.put(Black, Role::Pawn, origins(Role::Pawn, Black, over, Bitboard::EMPTY));
            (from, from.offset(0, 2)?)
        }
    };
    let role = sketch.dice.pick(&[Role::Rook, Role::Queen]);
    sketch.put(White, role, from.bit())?;
    sketch.reserved |= between(from, to) | to.bit();
    Some(Move::new(from, to))
}

fn promotion(sketch: &mut Sketch) -> Option<()> {
    if sketch.dice.percent(20) {
        let files = sketch.home_files();
        sketch.castlers(Black, files);
    }
    for _ in 0..sketch.dice.pick(&[1, 1, 1, 2, 3, 8]) {
        let pawn = sketch.put(White, Role::Pawn, Bitboard::rank(6))?;
        let ahead = origins(Role::King, White, pawn, Bitboard::EMPTY) & Bitboard::rank(7);
        for _ in 0..sketch.dice.below(3) {
            let (color, among) = (
                sketch.dice.pick(&[Black, Black, Black, White]),
                sketch.dice.pick(&[ahead, ahead, Bitboard::EDGES]),
            );
            sketch.put_any(color, among);
        }
        if sketch.dice.percent(40) {
            let pivot = sketch.dice.square(ahead | pawn.bit())?;
            let step = sketch.dice.pick(&STEPS);
            if let Some(king) = sketch.put(White, Role::King, ray(pivot, step).collect()) {
                sketch.slider_behind(Black, pivot, STEPS[direction(king, pivot)]);
            }
        }
    }
    Some(())
}

fn pawn_steps(sketch: &mut Sketch) -> Option<()> {
    let rims = Bitboard::file(0) | Bitboard::file(7);
    for _ in 0..=sketch.dice.below(4) {
        let among = sketch.dice.pick(&[Bitboard::rank(1), Bitboard::rank(1), rims, Bitboard::FULL]);
        let pawn = sketch.put(White, Role::Pawn, among)?;
        // By number, so that a rim pawn's neighbours include those across the edge.
        let near = Bitboard(0x1_0380 << pawn.index());
        let color = sketch.dice.pick(&[Black, Black, White]);
        sketch.put_any(color, near);
    }
    Some(())
}
