//! Looks for a command that shows the engine's FEN or its key, and proves it on easy lines.

use std::time::Duration;

use raydiff_core::{
    error::Halt,
    failure::NoAnswer,
    offers::{Offer, Offers},
    questions::state::Line,
    symptom::FenField,
};

use super::prober::Prober;
use crate::{
    dialect::{
        asking::{MoveStyle, Reset},
        display::Display,
        habits::DISPLAY_COMMANDS,
    },
    output::shown::Shown,
    process::{limits::Silence, running::Process},
    session::Slot,
};

const EASY_START: &str = "4k3/8/8/8/8/2N5/4P3/4K3 w - - 0 1";
/// Two moves of a knight and two of a pawn, so that no key of pawns or of pieces alone passes for
/// the whole. Then the first again.
const EASY_MOVES: [&str; 5] = ["c3d5", "c3b5", "e2e3", "e2e4", "c3d5"];
/// How long an answer is waited for, where the engine says when it is done and where it cannot.
const WAIT_FOR_READY: Duration = Duration::from_secs(2);
const WAIT_FOR_TEXT: Duration = Duration::from_millis(500);

/// The command that shows the most, if any shows something.
///
/// Unless the user wants the `state` level, the search is given up before it costs a wait or a new
/// process, since all that comes of it then is a hint.
pub fn find_display(prober: &mut Prober, is_wanted: bool) -> Result<Option<Display>, Halt> {
    let asking = &prober.dialect.asking;
    let plays_moves = matches!(asking.moves, MoveStyle::AfterFen | MoveStyle::OnePerLine(_));
    if asking.position.is_empty() || !plays_moves || asking.reset == Reset::RunToExit {
        return Ok(None);
    }
    let is_cheap = asking.interface.ready_check.is_some();
    let mut best: Option<Display> = None;
    for command in DISPLAY_COMMANDS {
        if !(is_wanted || is_cheap && prober.session.is_running(Slot::Main)) {
            break;
        }
        let offers = offers_of(prober, command)?;
        if offers.iter().count() > best.map_or(0, |best| best.offers.iter().count()) {
            best = Some(Display { command, offers });
        }
        if offers == BOTH {
            break;
        }
    }
    Ok(best)
}

const BOTH: Offers = Offers::of(&[Offer::Fen, Offer::Key]);

/// Which of the FEN and the key a command prints, such that it follows the position.
fn offers_of(prober: &mut Prober, command: &'static str) -> Result<Offers, Halt> {
    let mut display = Display { command, offers: BOTH };
    let mut keys = Vec::new();
    for mv in EASY_MOVES {
        let line: Line = format!("{EASY_START} moves {mv}").parse().expect("this is well formed");
        let shown = shown_after(prober, display, &line)?;
        let board = shown.fen.as_ref().and_then(|fen| fen.field(FenField::Board));
        if board != Some(&line.end().board.to_string()) {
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
fn shown_after(prober: &mut Prober, display: Display, line: &Line) -> Result<Shown, Halt> {
    let ready_check = prober.dialect.asking.interface.ready_check;
    let wait = if ready_check.is_some() { WAIT_FOR_READY } else { WAIT_FOR_TEXT };
    let exchange = |process: &mut Process| {
        let mut shown = Shown::default();
        match display.listen(process, ready_check, wait, &mut shown) {
            Ok(()) => Ok(shown),
            // It is not yet known how much there is to wait for.
            Err(Silence::TimedOut(_)) if ready_check.is_none() => Ok(shown),
            Err(silence) => Err(process.fail_on_silence(silence)),
        }
    };
    match display.send(&prober.dialect, &mut prober.session, Slot::Main, line, exchange) {
        Ok(shown) => Ok(shown),
        Err(NoAnswer::Failed(_)) => Ok(Shown::default()),
        Err(NoAnswer::Halted(halt)) => Err(halt),
    }
}
