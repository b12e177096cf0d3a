//! The flag that asks every thread to finish.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A flag that one thread raises and others watch. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<AtomicBool>>,
}

impl Stop {
    /// A new flag that counts as raised whenever this one is. Raising it leaves this one alone.
    pub fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(Arc::clone(&self.own)) }
    }

    /// Raises this flag, and says whether it had been raised before.
    pub fn raise(&self) -> bool {
        self.own.swap(true, Ordering::Relaxed)
    }

    /// Whether this flag or its parent was raised.
    pub fn is_raised(&self) -> bool {
        self.own.load(Ordering::Relaxed) || self.is_interrupted()
    }

    /// Whether its parent was raised.
    pub fn is_interrupted(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.load(Ordering::Relaxed))
    }
}
