//! From a program that has never been run to its proven dialect.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use raydiff_question::{diagnosis::Diagnosis, error::Halt, failure::Failure};

use super::{
    advice,
    chess960::find_chess960,
    display::find_display,
    greeting::offers_chess960,
    leftovers::find_leftovers,
    listen::Patience,
    moves::find_move_style,
    prober::Prober,
    refine::find_notation,
    scout::Scout,
    search::Search,
    start_position::find_start_position,
    trial::{Outcome, Trial},
};
use crate::{
    dialect::{
        asking::{Asking, MoveStyle},
        count::Dialect,
        display::Display,
        interface::{Interface, Kind},
    },
    launch::Launch,
    output::easy,
    timeouts::{time_to_connect, time_to_start},
    wanted::{Wanted, Wish},
};

/// What the user says about an engine.
pub struct Wishes<'a> {
    /// The lines that set their UCI options.
    pub settings: String,
    /// The template of their perft command, if they name one.
    pub perft_command: Option<String>,
    /// What is looked for besides perft.
    pub wanted: Wanted,
    /// Tells them that the engine is slow to start.
    pub tell_of_wait: &'a dyn Fn(),
}

/// An engine that is understood.
pub struct Detected {
    /// How to talk to it.
    pub dialect: Dialect,
    /// Its command that shows the board, if one was seen.
    pub display: Option<Display>,
    /// What it printed when it was greeted.
    pub greeting: Vec<String>,
}

/// Finds the dialect of an engine.
pub fn detect_engine(launch: &Launch, wishes: &Wishes) -> Result<Detected, Halt> {
    let mut scout = Scout::greet(launch, wishes.settings.clone(), wishes.tell_of_wait)?;
    if scout.is_starting() {
        return Err(advice::never_started(launch, &scout.lines).into());
    }
    let mut prober = search_each_interface(launch, wishes.perft_command.as_deref(), &mut scout)?;
    if let Some(crash) = scout.crash_on_new_game.take() {
        let what = format!("{} when it was sent `ucinewgame`, before any position", crash.what);
        let failure = Failure { what, ..crash }.explained_as(Diagnosis::Crash);
        prober.bugs.add(easy::case("startpos", 1), failure);
    }
    find_leftovers(&mut prober)?;
    if is_move_style_a_guess(&prober.dialect.asking) {
        find_move_style(&mut prober)?;
    }
    find_notation(&mut prober)?;
    find_start_position(&mut prober)?;
    let is_advertised = offers_chess960(&scout.lines, prober.dialect.asking.interface.kind);
    let wish = wishes.wanted.chess960;
    if wish == Wish::Required || (wish == Wish::WhereOffered && is_advertised) {
        find_chess960(&mut prober, is_advertised)?;
    }
    let display = find_display(&mut prober, wishes.wanted.state)?;
    let dialect = prober.proven_dialect();
    Ok(Detected { dialect, display, greeting: scout.lines })
}

/// The protocol that an engine speaks, and what it printed when it was greeted.
pub fn greet(
    launch: &Launch,
    settings: &str,
    tell_of_wait: &dyn Fn(),
) -> Result<(Interface, Vec<String>), Halt> {
    let mut scout = Scout::greet(launch, settings.into(), tell_of_wait)?;
    scout.wait_longer(launch.timeout)?;
    Ok((scout.interface(), scout.lines))
}

/// Searches by the interface that the engine has answered, and again if a slow one answers later.
fn search_each_interface(
    launch: &Launch,
    perft_command: Option<&str>,
    scout: &mut Scout,
) -> Result<Prober, Halt> {
    loop {
        let interface = scout.interface();
        let deadline = Instant::now() + time_to_connect(launch.timeout);
        let mut search = Search::new(launch, perft_command, scout, deadline);
        let found = search.run()?;
        let failed = search.into_failed();
        let time_left = deadline.saturating_duration_since(Instant::now());
        scout.wait_longer(if found.is_some() { Duration::ZERO } else { time_left })?;
        if scout.interface() != interface {
            continue;
        }
        return match found {
            Some(working) => Ok(working.prober),
            None => Err(advice::engine_not_understood(launch, &failed).into()),
        };
    }
}

/// UCI says how moves are given, and so does a user who writes placeholders.
fn is_move_style_a_guess(asking: &Asking) -> bool {
    let is_plain_uci =
        asking.interface.kind == Kind::Uci && asking.position == asking.interface.position;
    asking.moves == MoveStyle::AfterFen && !is_plain_uci
}

/// Finds the dialect of a script, whose arguments are known.
pub fn detect_script(
    launch: &Launch,
    asking: &Asking,
    wants_chess960: bool,
) -> Result<Dialect, Halt> {
    let wait = time_to_start(launch.timeout);
    let is_hurried = &AtomicBool::new(false);
    let patience = Patience { when_idle: wait, when_busy: wait, to_start: wait, is_hurried };
    match (Trial { launch, patience, is_second_try: false }).run(asking, &mut None)? {
        Outcome::Works(mut working) => refined(&mut working.prober, wants_chess960),
        Outcome::Fails(miss) => Err(advice::script_not_understood(launch, &miss).into()),
    }
}

fn refined(prober: &mut Prober, wants_chess960: bool) -> Result<Dialect, Halt> {
    find_notation(prober)?;
    if wants_chess960 {
        find_chess960(prober, false)?;
    }
    Ok(prober.proven_dialect())
}
