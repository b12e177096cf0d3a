//! A panic in a generator is a finding, not the end of the run.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use super::{Asked, Trouble};
use crate::answer::{Failure, Kind};

thread_local! {
    /// While a generator runs on this thread: where its panic was raised.
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a generator, quietly. Panics elsewhere are printed as ever.
pub fn guarded(work: impl FnOnce()) -> Asked {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let at = || info.location().map(|at| format!("at {at}")).unwrap_or_default();
            if PLACE.with_borrow_mut(|place| place.as_mut().map(|place| *place = at()).is_none()) {
                usual(info);
            }
        }));
    });
    PLACE.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let place = PLACE.take().unwrap_or_default();
    outcome.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("(no message)");
        let stderr = format!("{message}\n{place}");
        Trouble::Failed(Failure { stderr, ..Failure::new(Kind::Crash, "panicked") })
    })
}
