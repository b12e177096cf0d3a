//! Finds out whether an engine has its protocol's command for the start position.

use raydiff_cases::legal::LegalCase;
use raydiff_question::{
    diagnosis::Diagnosis,
    error::Halt,
    failure::{Failure, FindingKind},
};

use super::{
    leftovers::failure_on_last,
    prober::{Prober, is_right},
    refine::MATE,
};
use crate::{
    dialect::{
        asking::{MoveStyle, Reset},
        interface::Kind,
    },
    output::easy::case,
};

/// White has more moves after this opening than at the start, so a total shows whether they were
/// played.
const OPENING: &str = "startpos moves e2e4 e7e5";
/// Black is to move, and has no castling right.
const OTHER_POSITION: &str = "k7/8/8/8/8/8/2PPPP2/6K1 b - - 0 1";

/// Makes raydiff use the command, unless the engine lacks it or it fails to replace another
/// position. The campaign checks whether it sets the correct position.
pub fn find_start_position(prober: &mut Prober) -> Result<(), Halt> {
    let asking = &prober.dialect.asking;
    let interface = &asking.interface;
    let keeps_to_protocol =
        asking.position == interface.position && asking.moves != MoveStyle::NotSent;
    if interface.start_position.is_empty() || !keeps_to_protocol {
        return Ok(());
    }
    // Games have already shown that the command works, where every FEN made the engine crash.
    if asking.uses_start_position {
        return Ok(());
    }
    // The process has been asked about other positions, so it cannot be correct by doing nothing.
    let opening = case(OPENING, 1);
    prober.dialect.asking.uses_start_position = true;
    if prober.is_right(&opening)? {
        return Ok(());
    }
    prober.restart();
    let in_new_process = prober.reply(&opening)?;
    let is_xboard = prober.dialect.asking.interface.kind == Kind::Xboard;
    let is_absent = match in_new_process {
        Ok(answer) if is_right(&answer, &opening) => {
            if needs_new_game_after_mate(prober, &opening)? {
                return Ok(());
            }
            // In xboard the moves are commands of their own, so playing them says nothing of `new`.
            if !is_xboard || replaces_other_position(prober)? {
                return report_leftover(prober, opening);
            }
            true
        }
        // The moves were ignored. The command was ignored too, unless it replaces another position.
        Ok(answer) if is_right(&answer, &opening.prefix(0)) => !replaces_other_position(prober)?,
        Ok(_) => false,
        Err(failure) => failure.kind == FindingKind::Timeout,
    };
    prober.dialect.asking.uses_start_position = !is_absent;
    prober.restart();
    Ok(())
}

/// Returns whether the engine needs `ucinewgame` after a mate, as UCI allows. If so, each case
/// starts with `ucinewgame`.
fn needs_new_game_after_mate(prober: &mut Prober, opening: &LegalCase) -> Result<bool, Halt> {
    let asking = &prober.dialect.asking;
    if asking.reset != Reset::Nothing || asking.interface.kind != Kind::Uci {
        return Ok(false);
    }
    let after_other = [case(OTHER_POSITION, 1), opening.clone()];
    let after_mate = [case(MATE, 1), opening.clone()];
    if failure_on_last(prober, &after_other)?.is_some()
        || failure_on_last(prober, &after_mate)?.is_none()
    {
        return Ok(false);
    }
    prober.dialect.asking.reset = Reset::NewGame;
    let is_cured = failure_on_last(prober, &after_mate)?.is_none();
    if !is_cured {
        prober.dialect.asking.reset = Reset::Nothing;
    }
    Ok(is_cured)
}

fn replaces_other_position(prober: &mut Prober) -> Result<bool, Halt> {
    // A new process has the start position without any command.
    if !prober.dialect.asking.reset.keeps_process() {
        return Ok(false);
    }
    let other = case(OTHER_POSITION, 1);
    prober.answer(&other)?;
    let answer = prober.answer(&case("startpos", 1))?;
    Ok(answer.is_some_and(|answer| !is_right(&answer, &other)))
}

/// Reports a bug if the command is correct in a new process, but wrong after another position.
fn report_leftover(prober: &mut Prober, opening: LegalCase) -> Result<(), Halt> {
    let sequence = [case(OTHER_POSITION, 1), opening.clone()];
    let Some(failure) = failure_on_last(prober, &sequence)? else { return Ok(()) };
    prober.dialect.asking.uses_start_position = false;
    if failure_on_last(prober, &sequence)?.is_some() {
        return Ok(());
    }
    let what = format!(
        "{} when {} follows the position \"{OTHER_POSITION}\". It is correct in a new process, \
         and when the game starts from the FEN",
        failure.what,
        prober.dialect.asking.interface.start_position_name()
    );
    prober.bugs.add(opening, Failure { what, ..failure }.explained_as(Diagnosis::StartposWrong));
    Ok(())
}
