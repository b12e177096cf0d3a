//! Locks that stay usable after another thread's panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks the mutex, poisoned or not: processes must be ended after a panic too.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
