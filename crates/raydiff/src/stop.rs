//! The flag that asks every thread to finish.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<AtomicBool>>,
}

impl Stop {
    /// A flag that is up when this one is, and that can be raised without it.
    pub fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(Arc::clone(&self.own)) }
    }

    /// Raises it, and says whether it was up already.
    pub fn raise(&self) -> bool {
        self.own.swap(true, Ordering::Relaxed)
    }

    /// Whether it is up.
    pub fn is_raised(&self) -> bool {
        self.own.load(Ordering::Relaxed) || self.is_interrupted()
    }

    /// Whether it is up because its parent is.
    pub fn is_interrupted(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.load(Ordering::Relaxed))
    }
}
