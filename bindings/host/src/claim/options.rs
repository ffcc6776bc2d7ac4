//! The options of claims and locks.

use flakeline_core::claim::{BeginSettings, ClaimSettings, LockSettings};

use crate::store::StoreUrl;

/// The options of [`Claims::open`](crate::Claims::open).
#[derive(Clone, Debug, Default)]
pub struct ClaimOptions {
    pub(super) store: StoreUrl,
    pub(crate) settings: ClaimSettings,
}

impl ClaimOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The store's URL. The default is the variable `FLAKELINE_STORE`; one of the two is needed.
    #[must_use]
    pub fn store(mut self, store: &str) -> Self {
        self.store.option = Some(store.into());
        self
    }

    /// Stands in for `FLAKELINE_STORE`, where a runtime keeps its own copy of the environment.
    #[doc(hidden)]
    #[must_use]
    pub fn store_variable(mut self, value: Option<&str>) -> Self {
        self.store.variable = Some(value.unwrap_or("").into());
        self
    }
}

/// The options of [`Claims::begin`](crate::Claims::begin).
#[derive(Clone, Copy, Debug, Default)]
pub struct BeginOptions {
    pub(crate) settings: BeginSettings,
}

impl BeginOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

/// The options of [`Claims::lock`](crate::Claims::lock).
#[derive(Clone, Copy, Debug, Default)]
pub struct LockOptions {
    pub(crate) settings: LockSettings,
}

impl LockOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}
