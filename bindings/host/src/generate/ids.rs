//! The generator of Snowflake IDs.

use std::time::Duration;

use flakeline_core::generate::{Cursor, Issuer, Plan, Slots};

use super::engine::Parts;
use super::{Generator, IdOptions, Result, Stats};
use crate::store::{Origin, Scope};
use crate::{Encoding, ErrorCode, Id, IdText, Layout, format_id};

/// Issues IDs that never repeat within one pool of one store, whatever the clocks do.
///
/// Share one between threads. In a forked child it takes a lease of its own, or fails. Dropping it
/// closes it.
///
/// ```
/// use flakeline::{IdGenerator, IdOptions};
///
/// let ids = IdGenerator::open(&"twitter".parse()?, IdOptions::new().store("memory:").slot(7))?;
/// assert!(ids.next()? < ids.next()?);
/// # Ok::<(), flakeline::GenerateError>(())
/// ```
#[derive(Debug)]
pub struct IdGenerator(Generator);

impl IdGenerator {
    /// Leases a slot, and waits until the clock is past its last holder's ceiling.
    pub fn open(layout: &Layout, options: IdOptions) -> Result<Self> {
        Generator::ids(layout, options)?.opened().map(Self)
    }

    /// The next ID. It waits if this tick's sequence has run out.
    #[inline]
    pub fn next(&self) -> Result<Id> {
        self.0.next().map(Id)
    }

    /// The next ID, as decimal text.
    #[inline]
    pub fn next_text(&self) -> Result<IdText> {
        self.next().map(|id| format_id(id, Encoding::Decimal))
    }

    /// The next `count` IDs, at most 10,000,000: all of them, or an error and none.
    pub fn take(&self, count: usize) -> Result<Vec<Id>> {
        self.0.take(count)
    }

    /// Counts since opening, or since a fork.
    pub fn stats(&self) -> Stats {
        self.0.stats()
    }

    /// Stops issuing and frees the slot. If the store does not answer in time, the lease expires.
    pub fn close(&self) {
        self.0.close();
    }
}

impl Generator {
    /// Checks the options of an ID generator. Nothing is leased until the first poll.
    pub fn ids(layout: &Layout, options: IdOptions) -> Result<Self> {
        let (address, origin) = options.store.resolve()?;
        let plan = options.with_slots(|slots| {
            let plan = Plan::new(layout, slots, options.settings, address.is_networked())?;
            let unbounded =
                matches!(slots, Slots::Any) && address.is_file() && layout.capacity().slots > 1;
            if origin == Origin::Default && options.slot.is_none() {
                Err(ErrorCode::StoreRequired.into())
            } else if unbounded {
                Err(ErrorCode::SlotRequired.into())
            } else {
                Ok(plan)
            }
        })?;
        let scope =
            Scope::pool(plan.spaces(), options.pool.as_deref(), options.settings.timeout_ms)?;
        let pool = options.pool.map(|name| format!(" --pool {name}")).unwrap_or_default();
        let advice = format!(
            "`flakeline slots --store URL --layout {layout}{pool}` shows the ceilings. Adding `--repair SLOT` lowers \
             one to the present, and IDs will repeat if any were really issued with those later times"
        );
        Self::new(options.clock.clone(), advice, move || {
            let (shift, bits) = plan.spaces().sequence();
            Ok(Parts {
                decider: Box::new(Issuer::new(plan)),
                cursor: Cursor::new(shift, bits),
                store: address.open(&scope)?,
                clock: options.clock.clone(),
                heartbeat: address
                    .is_networked()
                    .then(|| Duration::from_millis(plan.renewal_interval_ms()) / 8),
                timeout: scope.timeout,
            })
        })
    }
}
