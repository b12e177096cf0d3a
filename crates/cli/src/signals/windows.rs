//! Ctrl-C and Ctrl-Break on Windows.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use raydiff_question::stop::Stop;
use signal_hook::{
    consts::{SIGBREAK, SIGINT},
    flag,
};

use super::reaction::{LAST_RESORT, OnSignal, status};

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Raises `stop` at the first Ctrl-C or Ctrl-Break, and exits at the second.
pub fn watch(stop: &Stop, on_signal: OnSignal) -> io::Result<()> {
    let exits_at_once = on_signal == OnSignal::ExitAtOnce;
    let was_pressed = Arc::new(AtomicBool::new(exits_at_once));
    for signal in [SIGINT, SIGBREAK] {
        flag::register_conditional_shutdown(signal, status().into(), Arc::clone(&was_pressed))?;
        flag::register(signal, Arc::clone(&was_pressed))?;
    }
    if exits_at_once {
        return Ok(());
    }
    let stop = stop.clone();
    thread::Builder::new().spawn(move || {
        while !was_pressed.load(Ordering::Relaxed) {
            thread::sleep(LOOK_EVERY);
        }
        stop.raise();
        thread::sleep(LAST_RESORT);
        std::process::exit(status().into());
    })?;
    Ok(())
}
