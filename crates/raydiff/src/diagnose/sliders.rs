//! Faults of sliding moves, at any level.

use raydiff_board::{Bitboard, Board, Move, Position, Role, Slider, SliderAttacks, Square};
use raydiff_naive::Naive;

use super::{
    Diagnosis, Explanation,
    blockers::{cut_short, past_blocker},
    capital, models, the,
};
use crate::{
    answer::MoveSet,
    case::{Case, LegalCase, SlidesCase, blocker},
    compare::{Probe, Symptom, Way},
    generate::Dice,
    geometry::{STEPS, attackers, between, directions, rays},
    oracle::legal_moves,
    shrink::shrink_board,
    target::Halt,
    text::join,
};

/// A question about a slider as the target got it, and its answer.
#[derive(Clone)]
pub(super) struct Seen {
    pub slider: Slider,
    pub square: Square,
    pub friends: Bitboard,
    pub enemies: Bitboard,
    pub got: MoveSet,
}

/// Asks about a board, at whatever level the fault was found. Not every board can be asked.
pub(super) type Ask<'a, 'b> = &'a mut (dyn FnMut(&SlidesCase) -> Result<Option<Seen>, Halt> + 'b);

impl Seen {
    fn on(board: &Board, case: &SlidesCase, got: MoveSet) -> Self {
        let (friends, enemies) = (board.color(case.color()), board.color(!case.color()));
        Self { slider: case.slider(), square: case.square(), friends, enemies, got }
    }

    pub fn occupied(&self) -> Bitboard {
        self.friends | self.enemies
    }

    pub fn right(&self) -> Bitboard {
        Naive.attacks(self.slider, self.square, self.occupied()) & !self.friends
    }

    /// Where the listed moves go, wherever they come from.
    pub fn destinations(&self) -> Bitboard {
        self.got.squares | self.got.strays.iter().map(|mv| mv.to).collect()
    }

    fn shows(&self, way: Way, square: Square) -> bool {
        let (listed, right) = (self.got.squares.has(square), self.right().has(square));
        match way {
            Way::Missing => right && !listed,
            Way::Extra => listed && !right,
            Way::Duplicated => self.got.repeated.has(square),
        }
    }
}

pub(super) fn diagnose(
    probe: &mut Probe,
    case: &Case,
    symptom: Symptom,
) -> Result<Explanation, Halt> {
    let ask: Ask = &mut |board| {
        let Case::Attacks(asked) = case else {
            let got = probe.ask(&Case::Slides(*board))?.squares().cloned();
            return Ok(got.map(|got| Seen::on(board.board(), board, got)));
        };
        let attacks = board.as_attacks(asked.occupied.has(asked.square));
        let got = probe.ask(&Case::Attacks(attacks))?.squares().cloned();
        Ok(got.map(|got| Seen {
            friends: Bitboard::EMPTY,
            enemies: attacks.occupied,
            ..Seen::on(board.board(), board, got)
        }))
    };
    let explanation =
        case.slider().map(|board| explain(ask, &board, symptom)).transpose()?.flatten();
    Ok(explanation.unwrap_or_else(|| {
        Diagnosis::Unexplained.because("The answer differs from the reference's.")
    }))
}

/// What the target lists for a slider in a position.
fn listed(probe: &mut Probe, start: Position, case: &SlidesCase) -> Result<Option<Seen>, Halt> {
    // No move at all, not even the king's, is a library's view of a draw and says nothing of rays.
    let perft =
        probe.perft(&LegalCase::new(start, 1))?.filter(|perft| perft.moves().next().is_some());
    let own = |mv: &Move| mv.from == case.square();
    Ok(perft.map(|perft| {
        Seen::on(&start.board, case, MoveSet::from_moves(case.square(), perft.moves().filter(own)))
    }))
}

/// A wrong legal move of a slider, if it is as wrong wherever the kings stand.
pub(super) fn in_legal(
    probe: &mut Probe,
    position: &Position,
    way: Way,
    mv: Move,
) -> Result<Option<Explanation>, Halt> {
    let mut board = position.board;
    for (square, king) in position.board.iter().filter(|(_, piece)| piece.role == Role::King) {
        board.put(square, blocker(square, king.color));
    }
    let Some(case) = SlidesCase::about(board, mv.from) else { return Ok(None) };
    let seen = listed(probe, *position, &case)?;
    if let Some(wrapped) = seen.as_ref().and_then(|seen| wrap(&case, seen, way, mv.to)) {
        return Ok(Some(wrapped));
    }
    let ask: Ask = &mut |case| {
        with_kings(case, position.chess960).map_or(Ok(None), |start| listed(probe, start, case))
    };
    let bare = case.on(Board::default());
    if let Some(seen) = seen.filter(|seen| seen.got.squares != seen.right())
        && let Some(model) = models::fitting(ask, &case, &seen)?
    {
        return Ok(Some(model));
    }
    if is_fickle(ask, &bare)? {
        return Ok(Some(off_ray(&bare)));
    }
    if super::crowding(&LegalCase::new(*position, 1)).is_some() {
        return Ok(None);
    }
    let mut shows = |case: &SlidesCase| Ok(ask(case)?.is_some_and(|seen| seen.shows(way, mv.to)));
    if shows(&case)? {
        let case = shrink_board(case, &mut shows)?;
        return explain(ask, &case, Symptom::Square(way, mv.to));
    }
    Ok(None)
}

/// The board as a strict position whose kings leave the slider alone.
fn with_kings(case: &SlidesCase, chess960: bool) -> Option<Position> {
    let (mut board, us) = (*case.board(), case.color());
    for color in [us, !us] {
        let free = !(board.occupied() | rays(Slider::Queen, case.square()));
        let safe =
            |&square: &Square| attackers(&board, square, !color, board.occupied()).is_empty();
        board.put(free.iter().find(safe)?, Role::King.of(color));
    }
    let position = Position { chess960, ..Position::new(board, us) };
    let moves = || legal_moves(&position).into_iter().filter(|mv| mv.from == case.square()).count();
    let free = || moves() as u32 == Seen::on(&board, case, MoveSet::default()).right().len();
    (raydiff_naive::strict(&position).is_ok() && free()).then_some(position)
}

fn explain(ask: Ask, case: &SlidesCase, symptom: Symptom) -> Result<Option<Explanation>, Halt> {
    let Some(seen) = ask(case)? else { return Ok(None) };
    if let Some(model) = models::fitting(ask, case, &seen)? {
        return Ok(Some(model));
    }
    let (from, piece) = (case.square(), capital(&the(case.board(), case.square())));
    let Symptom::Square(way, to) = symptom else {
        let why = format!(
            "{} cannot be a move of {}.",
            join(&seen.got.strays, ", "),
            the(case.board(), from)
        );
        return Ok(Some(Diagnosis::WrongPiece.because(why)));
    };
    if let Some(wrapped) = wrap(case, &seen, way, to) {
        return Ok(Some(wrapped));
    }
    let on_ray = rays(case.slider(), from).has(to);
    let in_the_way = between(from, to) & case.others();
    let needs_bystander = (case.others() & !rays(case.slider(), from) & !to.bit()).any();
    let explanation = match way {
        Way::Duplicated => {
            Diagnosis::Duplicates.because(format!("{piece} has the move to {to} more than once."))
        }
        Way::Extra if on_ray && in_the_way.is_empty() => Diagnosis::CapturesOwn
            .because(format!("{piece} captures its own side's piece on {to}.")),
        _ if needs_bystander || is_fickle(ask, case)? => off_ray(case),
        _ if (seen.got.squares & !from.bit()).is_empty() && case.others().is_empty() => {
            Diagnosis::RayNeverStarts
                .because(format!("{piece} reaches no square, on a board that holds nothing else."))
        }
        Way::Extra if to == from => {
            Diagnosis::OwnSquareListed.because(format!("{piece} lists its own square."))
        }
        Way::Extra if !on_ray => {
            Diagnosis::ImpossibleMove.because(format!("{piece} shares no line with {to}."))
        }
        Way::Extra => return past_blocker(ask, case, &seen, to),
        Way::Missing => return cut_short(ask, case, &seen, to),
    };
    Ok(Some(explanation))
}

/// A ray that steps by square number and crosses the side on its way to `to`, all of it listed.
fn wrap(case: &SlidesCase, seen: &Seen, way: Way, to: Square) -> Option<Explanation> {
    let along = |(files, ranks): (i8, i8)| {
        let (mut at, mut crossing) = (seen.square, None);
        loop {
            let next = Square::new(
                u8::try_from(at.index() as i8 + 8 * ranks + files).ok().filter(|&n| n < 64)?,
            );
            crossing = crossing.or((at.distance(next) > 1).then_some((at, next)));
            if next == to || !seen.got.squares.has(next) || seen.occupied().has(next) {
                return crossing.filter(|_| next == to);
            }
            at = next;
        }
    };
    let (last, first) = directions(seen.slider)
        .find_map(|way| along(STEPS[way]))
        .filter(|_| way != Way::Missing)?;
    // A square that is wrong for another reason may lie on such a way by chance.
    let surplus = seen.got.squares & !rays(seen.slider, seen.square);
    let why = format!(
        "{} leaves the board at {last} and comes back at {first}.",
        capital(&the(case.board(), seen.square))
    );
    (surplus.any() || seen.got.repeated.has(to) && seen.got.repeated.len() < 3)
        .then(|| Diagnosis::Wraps.because(why))
}

/// Whether the rays change when pieces are added where they cannot matter.
fn is_fickle(ask: Ask, case: &SlidesCase) -> Result<bool, Halt> {
    let on_rays = rays(case.slider(), case.square());
    // An answer that leaves the rays has another fault, which may depend on anything.
    let mut within = |case: &SlidesCase| {
        Ok::<_, Halt>(
            ask(case)?.map(|seen| seen.got.squares).filter(|&got| (got & !on_rays).is_empty()),
        )
    };
    let Some(usual) = within(case)? else { return Ok(false) };
    let (mut dice, mut changes) = (Dice::new(0, 1, 0), 0);
    for _ in 0..16 {
        let mut board = *case.board();
        for _ in 0..3 {
            let free = dice.square(!(on_rays | board.occupied()));
            free.into_iter().for_each(|at| board.put(at, blocker(at, case.color())));
        }
        changes += u32::from(within(&case.on(board))?.is_some_and(|got| got != usual));
    }
    Ok(changes >= 2)
}

fn off_ray(case: &SlidesCase) -> Explanation {
    let why = format!(
        "The answer for {} changes with pieces that stand on none of its rays.",
        the(case.board(), case.square())
    );
    Diagnosis::OffRayMatters.because(why)
}
