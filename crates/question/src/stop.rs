//! The flag that asks every thread to finish.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A flag that one thread raises and other threads poll. Clones share the same flag.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<AtomicBool>>,
}

impl Stop {
    /// Creates a child flag, which counts as raised whenever this flag is raised. Raising the child
    /// does not affect this flag.
    pub fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(Arc::clone(&self.own)) }
    }

    /// Raises this flag, and returns whether it was already raised.
    pub fn raise(&self) -> bool {
        self.own.swap(true, Ordering::Relaxed)
    }

    /// Whether this flag or its parent was raised.
    pub fn is_raised(&self) -> bool {
        self.own.load(Ordering::Relaxed) || self.is_interrupted()
    }

    /// Whether the parent flag was raised.
    pub fn is_interrupted(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.load(Ordering::Relaxed))
    }
}
