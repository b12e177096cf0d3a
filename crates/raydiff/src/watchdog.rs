//! Notices a call of a user's function that does not return. A thread cannot be stopped, so all
//! that can be done is to name its case.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use raydiff_cases::registry::Case;

/// Watches the pulses of all threads. Clones share them.
#[derive(Clone, Default)]
pub struct Watchdog(Arc<Mutex<Vec<Pulse>>>);

/// The signs of life of one thread.
#[derive(Clone, Default)]
pub struct Pulse(Arc<Mutex<Call>>);

#[derive(Default)]
struct Call {
    /// The case that is being answered, if one is.
    case: Option<Case>,
    /// When the watchdog first looked after the last sign of life. The clock is left to it, since
    /// reading it takes longer than many calls do.
    quiet_since: Option<Instant>,
}

impl Watchdog {
    /// A pulse for one more thread.
    pub fn new_pulse(&self) -> Pulse {
        let pulse = Pulse::default();
        locked(&self.0).push(pulse.clone());
        pulse
    }

    /// The case of a call that has shown no sign of life for so long. Call it often.
    pub fn stuck_for(&self, timeout: Duration) -> Option<Case> {
        for pulse in locked(&self.0).iter() {
            let mut call = locked(&pulse.0);
            if call.case.is_some()
                && call.quiet_since.get_or_insert_with(Instant::now).elapsed() > timeout
            {
                return call.case.clone();
            }
        }
        None
    }
}

impl Pulse {
    /// Answers a case, in the watchdog's sight.
    pub fn during<T>(&self, case: Case, answer: impl FnOnce() -> T) -> T {
        *locked(&self.0) = Call { case: Some(case), quiet_since: None };
        let _until_return_or_panic = Answering(self);
        answer()
    }

    /// Shows that a long answer is getting on.
    pub fn beat(&self) {
        locked(&self.0).quiet_since = None;
    }
}

/// Ends a pulse's call when it is dropped.
struct Answering<'a>(&'a Pulse);

impl Drop for Answering<'_> {
    fn drop(&mut self) {
        locked(&self.0.0).case = None;
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
