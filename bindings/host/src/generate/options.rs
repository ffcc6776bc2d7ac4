//! How a generator is opened.

use std::sync::Arc;

use flakeline_core::generate::{SegmentSettings, Settings, Slots};

use crate::store::StoreUrl;
use crate::{Error, ErrorCode, OnRollback, Result, TimeSource};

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

/// The options of [`IdGenerator::open`](crate::IdGenerator::open).
#[derive(Clone, Debug, Default)]
pub struct IdOptions {
    pub(super) slot: Option<u64>,
    slots: Option<(u64, u64)>,
    fields: Vec<(String, u64)>,
    pub(super) store: StoreUrl,
    pub(super) pool: Option<String>,
    pub(super) clock: Option<Arc<dyn TimeSource>>,
    pub(super) settings: Settings,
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
        /// What to do when the clock steps back by more than `max_wait_ms`. The default is to refuse.
        on_rollback: OnRollback => settings.on_rollback = on_rollback;
        /// The largest step back that is simply waited out. The default is 5.
        max_wait_ms: u64 => settings.max_wait_ms = max_wait_ms;
        /// How far ahead of the clock [`OnRollback::Hold`] may count. The default is 60,000.
        max_lead_ms: u64 => settings.max_lead_ms = max_lead_ms;
        /// How far ahead of the store's clock the wall clock may be. The default is 60,000.
        max_skew_ms: u64 => settings.max_skew_ms = max_skew_ms;
        /// How far ahead each renewal reserves: 10,000 by default, or 2,000 for files.
        window_ms: u64 => settings.window_ms = Some(window_ms);
        /// How long a server keeps the slot of a holder that has gone silent. The default is 20,000.
        lease_ms: u64 => settings.lease_ms = lease_ms;
        /// The limit on one connection attempt or request. The default is 3,000.
        timeout_ms: u64 => settings.timeout_ms = timeout_ms;
        /// How long to wait for a slot and its floor. The default is the lease, the window and a tick.
        open_timeout_ms: u64 => settings.open_timeout_ms = Some(open_timeout_ms);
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
    pub(super) settings: SegmentSettings,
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
        /// No number is below this. It raises a counter and never lowers one. The default is 1.
        start: u64 => settings.start = start;
        /// The first and smallest size of a block. The default is 1,000.
        step: u64 => settings.step = step;
        /// The size up to which blocks grow with the rate. The default is 1,000,000.
        max_step: u64 => settings.max_step = Some(max_step);
        /// The limit on one connection attempt or request. The default is 3,000.
        timeout_ms: u64 => settings.timeout_ms = timeout_ms;
    }
}
