//! Traces a wrong move to its cause, by asking other built boards about the same rule.
//!
//! A corrupt board, as after a wrong unmake, makes an engine break any rule. So a rule is blamed only
//! if the engine breaks it on other boards too.

use raydiff_board::Role;
use raydiff_cases::{
    legal::LegalCase,
    play::{Ask, PlayCase, boards::cases_like, theme::Theme},
};
use raydiff_question::{
    causes::fault::{Fault, Root},
    diagnosis::Diagnosis,
    error::Halt,
    symptom::{Symptom, Way},
    traits::{Draw, Probe, Question},
};

use crate::edit::Shrunk;

type Found = Result<Option<Root>, Halt>;

/// How many other boards are asked about a rule, at most.
const BOARDS: usize = 5;
/// So many of them must be wrong.
const WRONG_BOARDS: usize = 2;

// The classes of this level's faults. The numbers are stored in runs.
const ATTACK_TEST: u8 = 0;
const NO_RULE: u8 = 1;

/// An experiment has already told the reader, make or the principal variation from the rules.
pub fn found_by_diagnosis(_: &mut dyn Probe<PlayCase>, shrunk: &Shrunk<PlayCase>) -> Found {
    use Diagnosis::*;
    let is_found = matches!(
        shrunk.diagnosis,
        IllegalPv
            | EnPassantUnread
            | EnPassantMade
            | CastlingMade
            | PromotionMade
            | MoveMade
            | EnPassantKept
            | EnPassantNotSet
            | RightLost
            | RightComesBack
            | RightSurvivesKing
            | RightSurvivesRook
            | RightSurvivesCapture
    );
    Ok(is_found.then(|| Root::named(shrunk.diagnosis)))
}

/// A move that the engine does not play may be one that it does not generate.
pub fn in_unplayed_move(probe: &mut dyn Probe<PlayCase>, shrunk: &Shrunk<PlayCase>) -> Found {
    let line = &shrunk.case.line;
    let last = line.moves.last().filter(|_| shrunk.diagnosis == Diagnosis::NotPlayed);
    let Some(&last) = last else { return Ok(None) };
    let before = line.prefix(line.moves.len() - 1);
    let theme = Theme::of(&before, last);
    let boards = boards_like(&before, theme.diagnosis, &theme, |it| it.event == theme.event);
    if !is_wrong_on(probe, boards)? {
        return Ok(Some(Root::named(Diagnosis::NotPlayed)));
    }
    Ok(Some(Root {
        observed: Some(
            "It does not find such a move on other boards, where it is the only one.".into(),
        ),
        look: Some(theme.diagnosis.look().into()),
        ..Root::named(theme.diagnosis)
    }))
}

/// An attack test that misses one kind of piece breaks every rule about checks.
pub fn in_attack_test(probe: &mut dyn Probe<PlayCase>, shrunk: &Shrunk<PlayCase>) -> Found {
    let Symptom::Move(Way::Extra, mv) = shrunk.symptom else { return Ok(None) };
    let line = &shrunk.case.line;
    let theme = Theme::of(line, mv);
    let Some(role) = theme.attacker else { return Ok(None) };
    let king_steps = |is_wanted: &dyn Fn(Option<Role>) -> bool| {
        boards_like(line, Diagnosis::KingIntoCheck, &theme, |it| is_wanted(it.attacker))
    };
    if !is_wrong_on(probe, king_steps(&|attacker| attacker == Some(role)))? {
        return Ok(None);
    }
    // A bishop's or a rook's bug shows with a queen too, and a knight's with no other piece.
    let other = if role == Role::Knight { Role::Rook } else { Role::Knight };
    if is_wrong_on(probe, king_steps(&|attacker| attacker == Some(other)))? {
        return Ok(Some(Root::named(Diagnosis::KingIntoCheck)));
    }
    let name = if role.slider().is_some() { "slider" } else { role.name() };
    let detail = if role.slider().is_some() { Role::Queen } else { role };
    Ok(Some(Root {
        title: Some(format!("an attack by a {name} is missed")),
        observed: Some(format!(
            "On other boards its king steps onto squares that a {role} attacks, and avoids those of \
             a {other}."
        )),
        look: Some(format!("Look at how the attack test finds a {role}.")),
        ..Root::at(Fault::of_question(PlayCase::STREAM, ATTACK_TEST, detail as u8))
    }))
}

/// Blames the rule if other boards confirm it. All wrong moves that none confirm are one cause.
pub fn in_own_rule(probe: &mut dyn Probe<PlayCase>, shrunk: &Shrunk<PlayCase>) -> Found {
    let no_rule = Root::at(Fault::of_question(PlayCase::STREAM, NO_RULE, 0));
    let (line, mv) = match shrunk.symptom {
        Symptom::Move(_, mv) => (&shrunk.case.line, mv),
        Symptom::Failure(_) => return Ok(None),
        _ => return Ok(Some(no_rule)),
    };
    let theme = Theme::of(line, mv);
    let mut boards = boards_like(line, shrunk.diagnosis, &theme, |_| true);
    if matches!(shrunk.case.ask, Ask::Refuse(_)) {
        for case in &mut boards {
            case.ask = case.ask.bait().map_or(case.ask, Ask::Refuse);
        }
    }
    if !is_wrong_on(probe, boards)? {
        return Ok(Some(no_rule));
    }
    let observed = Some("It gets this rule wrong on other boards too.".into());
    Ok(Some(Root { observed, ..Root::named(shrunk.diagnosis) }))
}

/// Built boards about a rule, with the same side to move as at the end of `line`.
fn boards_like(
    line: &LegalCase,
    diagnosis: Diagnosis,
    theme: &Theme,
    is_wanted: impl Fn(&Theme) -> bool,
) -> Vec<PlayCase> {
    let cases = cases_like(diagnosis, theme, line.end().turn).into_iter();
    cases.filter(|(case, theme)| case.line != *line && is_wanted(theme)).map(|it| it.0).collect()
}

/// Whether the engine gets the move under test wrong on enough of the first boards.
fn is_wrong_on(probe: &mut dyn Probe<PlayCase>, boards: Vec<PlayCase>) -> Result<bool, Halt> {
    let offers = probe.offers();
    let mut wrong = 0;
    for case in boards.iter().filter(|case| offers.includes(case.offers_needed())).take(BOARDS) {
        let is_of_its_rule = |symptom: &Symptom| match (*symptom, case.ask.bait()) {
            (Symptom::Move(Way::Extra, mv), Some(bait)) => mv == bait,
            (symptom, bait) => bait.is_none() && matches!(symptom, Symptom::Move(Way::Missing, _)),
        };
        wrong += usize::from(probe.symptoms(case)?.iter().any(is_of_its_rule));
        if wrong == WRONG_BOARDS {
            return Ok(true);
        }
    }
    Ok(false)
}
