//! Catches a panic in a generator under test, so that it is reported as a bug and the run
//! continues.

use std::{
    any::Any,
    cell::RefCell,
    panic::{self, AssertUnwindSafe, PanicHookInfo},
    sync::Once,
};

use crate::failure::{Failure, FindingKind};

thread_local! {
    /// `Some` while a generator runs on this thread. After a panic, holds the panic's source
    /// location.
    static PANIC_PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a generator, and turns its panic into a failure without printing it.
pub fn catch_panic<T>(generator: impl FnOnce() -> T) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    PANIC_PLACE.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(generator));
    let place = PANIC_PLACE.take().unwrap_or_default();
    outcome.map_err(|payload| Failure {
        stderr: format!("{}\n{place}", message_of(&*payload)),
        ..Failure::new(FindingKind::Crash, "panicked")
    })
}

/// Silences the panics of generators. Panics in any other code are printed as usual.
fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info: &PanicHookInfo| {
        let is_in_generator = PANIC_PLACE.with_borrow(Option::is_some);
        if is_in_generator {
            let place = info.location().map(|location| format!("at {location}"));
            PANIC_PLACE.set(Some(place.unwrap_or_default()));
        } else {
            usual_hook(info);
        }
    }));
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or("(no message)")
}
