//! How a generator is opened.

use std::sync::Arc;

use flakeline_core::generate::{SegmentSettings, Settings, Slots};

use crate::store::StoreUrl;
use crate::{Error, ErrorCode, Result, TimeSource};

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty => $($place:ident).+ = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.$($place).+ = $value;
            self
        }
    )*};
}
pub(crate) use setters;

/// The options of [`IdGenerator::open`](crate::IdGenerator::open).
#[derive(Clone, Debug, Default)]
pub struct IdOptions {
    pub(super) slot: Option<u64>,
    slots: Option<(u64, u64)>,
    fields: Vec<(String, u64)>,
    pub(super) store: StoreUrl,
    pub(super) pool: Option<String>,
    pub(super) clock: Option<Arc<dyn TimeSource>>,
    pub(crate) settings: Settings,
}

impl IdOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Leases only this slot.
        slot: u64 => slot = Some(slot);
        /// Leases only a slot in this range.
        slots: std::ops::RangeInclusive<u64> => slots = Some(slots.into_inner());
        /// The store's URL. The default is the variable `FLAKELINE_STORE`. With neither, only a
        /// single `slot` opens, on files in the user's state folder.
        store: &str => store.option = Some(store.into());
        /// Stands in for `FLAKELINE_STORE`, where a runtime keeps its own copy of the environment.
        #[doc(hidden)]
        store_variable: Option<&str> => store.variable = Some(store_variable.unwrap_or("").into());
        /// The pool's name. By default all layouts that can make the same IDs share one pool.
        pool: &str => pool = Some(pool.into());
        /// Reads this clock instead of the system's.
        clock: impl TimeSource + 'static => clock = Some(Arc::new(clock));
    }

    /// Leases only a slot in which this field has this value. Call it once for each such field.
    #[must_use]
    pub fn field(mut self, name: &str, value: u64) -> Self {
        self.fields.push((name.into(), value));
        self
    }

    pub(super) fn with_slots<T>(&self, then: impl FnOnce(Slots<'_>) -> Result<T>) -> Result<T> {
        let fields: Vec<_> =
            self.fields.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        then(match (self.slot, self.slots, fields.is_empty()) {
            (None, None, true) => Slots::Any,
            (Some(slot), None, true) => Slots::Range(slot, slot),
            (None, Some((first, last)), true) => Slots::Range(first, last),
            (None, None, false) => Slots::Fields(&fields),
            _ => return Err(Error::new(ErrorCode::SlotInvalid).note("more than one was given")),
        })
    }
}

/// The options of [`SegmentGenerator::open`](crate::SegmentGenerator::open).
#[derive(Clone, Debug, Default)]
pub struct SegmentOptions {
    pub(super) store: StoreUrl,
    pub(crate) settings: SegmentSettings,
}

impl SegmentOptions {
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
