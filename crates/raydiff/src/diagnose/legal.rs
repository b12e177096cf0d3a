//! Faults at the `legal` level.

use raydiff_board::{Move, Role};
use raydiff_naive::Game;

use super::{Diagnosis, Explanation, infer, rules, sliders, state, suspects};
use crate::{
    case::LegalCase,
    compare::{Probe, Symptom, Way, lags},
    generate::{before_double_step, flipped},
    target::Halt,
};

/// Beyond what any rule needs, so that a shrunk case keeps so many only to fill a list.
const MANY_PIECES: u32 = 8;
const MANY_MOVES: usize = 60;

/// The diagnosis of a shrunk case that is still crowded with pieces or moves.
pub fn crowding(case: &LegalCase) -> Option<Explanation> {
    let end = case.end();
    let (pieces, moves) =
        (end.board.color(end.turn).len(), Game::from(&end).pseudo_legal_moves().len());
    if moves > MANY_MOVES && pieces > 3 && moves > 6 * pieces as usize {
        let why = format!(
            "It is wrong only with many moves: {} has {} here, and without any one piece it is right.",
            end.turn,
            crate::oracle::nodes(&end, 1)
        );
        Some(Diagnosis::MoveListOverflow.because(why))
    } else {
        let why = format!(
            "It is wrong only with many movable pieces: {} has {pieces} pieces here, and without any one of them it is right.",
            end.turn
        );
        (pieces >= MANY_PIECES).then(|| Diagnosis::ManyPieces.because(why))
    }
}

pub(super) fn diagnose(
    probe: &mut Probe,
    case: &LegalCase,
    symptom: Symptom,
) -> Result<Explanation, Halt> {
    // Shrinking resets a clock that does not matter, and one that does is no rule's fault.
    if case.start.halfmove > 0
        && symptom != Symptom::NoMovesWhenDrawn
        && probe.perft(case)?.is_some_and(|got| got.total == 0)
    {
        return Ok(no_moves(case));
    }
    if let Symptom::Move(Way::Missing, mv) = symptom
        && case.moves.is_empty()
        && let Some(phantom) = suspects::phantom_check(probe, &case.start, mv)?
    {
        return Ok(phantom);
    }
    if let Symptom::Move(way, mv) = symptom
        && let Some(of_rays) = of_slider(probe, case, way, mv)?
    {
        return Ok(of_rays);
    }
    if let Some(crowded) = crowding(case) {
        return Ok(crowded);
    }
    let mut explanation = match symptom {
        Symptom::Move(way, mv) => wrong_move(probe, case, way, mv)?,
        Symptom::Total(way) => wrong_total(probe, case, way)?,
        Symptom::NoMovesWhenDrawn => return drawn(probe, case),
        Symptom::NoMoves if case.moves.is_empty() => no_moves(case),
        Symptom::NoMoves => state::after_moves(case, None),
        Symptom::WrongSide => wrong_side(probe, case)?,
        _ => state::in_tree(probe, case)?,
    };
    let twin = flipped(case.clone());
    if probe.legal(&twin)?.is_empty() {
        explanation.why += " With the colours exchanged, the target is right.";
    }
    Ok(explanation)
}

/// A slider's fault keeps the name that it has at the slider levels.
fn of_slider(
    probe: &mut Probe,
    case: &LegalCase,
    way: Way,
    mv: Move,
) -> Result<Option<Explanation>, Halt> {
    use Diagnosis::{
        CapturesOwn, Duplicates, ImpossibleMove, Jumps, OwnSquareListed, SliderMissing,
    };
    let of_rays = [SliderMissing, ImpossibleMove, Jumps, CapturesOwn, OwnSquareListed, Duplicates];
    let ours = case.moves.is_empty() && case.start.board.color(case.start.turn).has(mv.from);
    if ours && of_rays.contains(&rules::explain(&case.start, way, mv).diagnosis) {
        return sliders::in_legal(probe, &case.start, way, mv);
    }
    Ok(None)
}

fn wrong_move(
    probe: &mut Probe,
    case: &LegalCase,
    way: Way,
    mv: Move,
) -> Result<Explanation, Halt> {
    if !case.moves.is_empty() {
        return Ok(state::after_moves(case, Some((way, mv))));
    }
    let position = &case.start;
    let by_rule = rules::explain(position, way, mv);
    match by_rule.diagnosis {
        Diagnosis::EnPassantMissing => {
            let played = before_double_step(position).filter(|played| played.strict().is_ok());
            let Some(played) = played else { return Ok(by_rule) };
            let why = format!(
                "{mv} takes en passant. The target finds it after playing {}, but not from the FEN.",
                played.moves[0]
            );
            Ok(if probe.legal(&played)?.is_empty() {
                Diagnosis::EnPassantUnread.because(why)
            } else {
                by_rule
            })
        }
        Diagnosis::UnderpromotionMissing => {
            let queening = Move { promotion: Some(Role::Queen), ..mv };
            let all_gone = probe.legal(case)?.contains(&Symptom::Move(way, queening));
            Ok(if all_gone { rules::explain(position, way, queening) } else { by_rule })
        }
        _ if way == Way::Missing => suspects::named(probe, position, mv, by_rule),
        _ => Ok(by_rule),
    }
}

fn wrong_total(probe: &mut Probe, case: &LegalCase, way: Way) -> Result<Explanation, Halt> {
    let right = probe.right(case).total;
    let got = probe.perft(case)?.unwrap_or_else(|| probe.right(case));
    let counts = format!("The target counts {} moves, and there are {right}.", got.total);
    if got.rows.is_some() {
        return Ok(Diagnosis::WrongTotal.because(counts));
    }
    let mut moves = infer::wrong_moves(probe, case, way)?;
    moves.sort_by_key(|mv| mv.promotion != Some(Role::Queen));
    let explanation = match moves.first() {
        Some(&mv) => wrong_move(probe, case, way, mv)?,
        None if !case.moves.is_empty() => state::after_moves(case, None),
        None if way == Way::Missing => return Ok(Diagnosis::TooFewMoves.because(counts)),
        None => return Ok(Diagnosis::TooManyMoves.because(counts)),
    };
    let how = if moves.is_empty() { "" } else { " The move is inferred from its totals." };
    let why = format!("{} {counts}{how}", explanation.why);
    Ok(Explanation {
        why,
        inferred: moves.into_iter().map(|mv| (way, mv)).collect(),
        ..explanation
    })
}

fn no_moves(case: &LegalCase) -> Explanation {
    let clock = match case.start.halfmove {
        0 => String::new(),
        plies => format!(
            " It needs the halfmove clock, which is {plies}: the fifty-move rule takes 100, and perft ignores it."
        ),
    };
    Diagnosis::NoMoves.because(format!("The target lists no move at all.{clock}"))
}

fn wrong_side(probe: &mut Probe, case: &LegalCase) -> Result<Explanation, Halt> {
    let (turn, lags) = (case.end().turn, probe.perft(case)?.is_some_and(|got| lags(case, &got)));
    Ok(match case.moves.last().filter(|_| lags) {
        Some(mv) => Diagnosis::NotPlayed
            .because(format!("After {mv} the target lists the moves of the position before it.")),
        None => Diagnosis::WrongSide
            .because(format!("{turn} is to move, and the target lists {}'s moves.", !turn)),
    })
}

fn drawn(probe: &mut Probe, case: &LegalCase) -> Result<Explanation, Halt> {
    // A target that never lists a move must not pass for one that knows about draws.
    let alive = LegalCase::new("4k3/pp6/8/8/8/8/PP6/4K3 w".parse().expect("it is valid"), 1);
    let alive = if case.end().turn == alive.start.turn { alive } else { flipped(alive) };
    Ok(if probe.perft(&alive)?.is_some_and(|got| got.total > 0) {
        Diagnosis::NoMovesWhenDrawn.because("The game is drawn here, and the target lists no move.")
    } else {
        Diagnosis::Unexplained.because("The target lists no move, here or with pawns on the board.")
    })
}
