//! The options of claims and locks.

use flakeline_core::claim::{BeginSettings, ClaimSettings, LockSettings};

use crate::generate::setters;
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

    setters! {
        /// The store's URL. The default is the variable `FLAKELINE_STORE`; one of the two is needed.
        store: &str => store.option = Some(store.into());
        /// Stands in for `FLAKELINE_STORE`, where a runtime keeps its own copy of the environment.
        #[doc(hidden)]
        store_variable: Option<&str> => store.variable = Some(store_variable.unwrap_or("").into());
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
