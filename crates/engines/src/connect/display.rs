//! Looks for a command that shows the engine's FEN or its key, and proves it on easy lines.

use std::time::Duration;

use raydiff_core::{
    error::Halt,
    failure::NoAnswer,
    offers::{Offer, Offers},
    questions::state::Line,
};

use super::prober::Prober;
use crate::{
    dialect::{
        display::{Display, OWN_PROCESS, Waits},
        habits::DISPLAY_COMMANDS,
        interface::Kind,
    },
    output::shown::Shown,
    process::running::Process,
    session::Slot,
};

const EASY_START: &str = "4k3/8/8/8/8/2N5/4P3/4K3 w - - 0 1";
/// Two moves of a knight and two of a pawn, so that no key of pawns or of pieces alone passes for
/// the whole. Then the first again.
const EASY_MOVES: [&str; 5] = ["c3d5", "c3b5", "e2e3", "e2e4", "c3d5"];
/// How long an engine is listened to, where the user wants the `state` level.
const PATIENT: Waits =
    Waits { for_ready: Duration::from_secs(3), for_text: Duration::from_millis(500) };
/// And where all that comes of it is a hint.
const BRIEF: Waits =
    Waits { for_ready: Duration::from_millis(500), for_text: Duration::from_millis(10) };

const BOTH: Offers = Offers::of(&[Offer::Fen, Offer::Key]);

/// The command that shows the most, if any shows something.
///
/// Where the user wants the `state` level, it is proved in a process like those of the run. For a
/// hint no process is started, and the search ends with the one that is running.
pub fn find_display(prober: &mut Prober, is_wanted: bool) -> Result<Option<Display>, Halt> {
    if prober.dialect.asking.interface.kind == Kind::Arguments {
        return Ok(None);
    }
    let mut best: Option<Display> = None;
    for command in DISPLAY_COMMANDS {
        if !is_wanted && !prober.session.is_running(Slot::Main) {
            break;
        }
        let offers = offers_of(prober, command, is_wanted)?;
        if offers.iter().count() > best.map_or(0, |best| best.offers.iter().count()) {
            best = Some(Display { command, offers });
        }
        if offers == BOTH {
            break;
        }
    }
    Ok(best)
}

/// Which of the FEN and the key a command prints, such that it follows the position.
fn offers_of(prober: &mut Prober, command: &'static str, is_wanted: bool) -> Result<Offers, Halt> {
    let mut display = Display { command, offers: BOTH };
    let mut keys = Vec::new();
    for mv in EASY_MOVES {
        let line: Line = format!("{EASY_START} moves {mv}").parse().expect("this is well formed");
        let shown = shown_after(prober, display, &line, is_wanted)?;
        // The other fields are left for the cases to judge.
        let board_and_side = format!("{} b ", line.end().board);
        if !shown.fen.as_ref().is_some_and(|fen| fen.text().starts_with(&board_and_side)) {
            display.offers = display.offers.without(Offer::Fen.into());
        }
        match shown.key {
            Some(key) => keys.push(key),
            None => display.offers = display.offers.without(Offer::Key.into()),
        }
        if display.offers.is_empty() {
            return Ok(Offers::NONE);
        }
    }
    let key_follows = match keys.as_slice() {
        [knight, other_knight, pawn, other_pawn, again] => {
            knight != other_knight && pawn != other_pawn && knight == again
        }
        _ => false,
    };
    Ok(if key_follows { display.offers } else { display.offers.without(Offer::Key.into()) })
}

/// What the engine shows after a line. It is nothing if the engine fails.
fn shown_after(
    prober: &mut Prober,
    display: Display,
    line: &Line,
    is_wanted: bool,
) -> Result<Shown, Halt> {
    let ready_check = prober.dialect.asking.interface.ready_check;
    let slot = if is_wanted { OWN_PROCESS } else { Slot::Main };
    let waits = if is_wanted { PATIENT } else { BRIEF };
    let exchange = |process: &mut Process| {
        let heard = display.listen(process, ready_check, waits);
        heard.map_err(|silence| process.fail_on_silence(silence))
    };
    match display.send(&prober.dialect, &mut prober.session, slot, line, exchange) {
        Ok(shown) => Ok(shown),
        Err(NoAnswer::Failed(_)) => Ok(Shown::default()),
        Err(NoAnswer::Halted(halt)) => Err(halt),
    }
}
