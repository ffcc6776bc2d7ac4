//! Looking at a pool, and repairing it.

use flakeline_core::generate::Spaces;

use super::{GenerateError, IdOptions, Result};
use crate::store::{Local, Scope, Store, ignore_sigpipe};
use crate::{Error, ErrorCode, Layout, SystemClock, Timestamp};

/// One record of a pool.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SlotStatus {
    /// The slot.
    pub slot: u64,
    /// The `clock_sequence` value, or 0 if the layout has no such field. Each has its own record.
    pub clock_sequence: u64,
    /// The host and process that hold it, if any do.
    pub holder: Option<String>,
    /// When the lease runs out, by the store's clock. A file's lock lasts as long as its process.
    pub expires_at: Option<Timestamp>,
    /// No ID of this slot has a later time.
    pub ceiling: Option<Timestamp>,
    /// Why the record cannot be read, if it cannot. Generators leave such a slot alone.
    pub damage: Option<GenerateError>,
}

/// Runs on a thread of its own, as a generator's store does: the caller's may belong to an async
/// runtime, or be killed by SIGPIPE.
fn with_store<T: Send>(
    spaces: &Spaces,
    options: &IdOptions,
    work: impl FnOnce(&mut dyn Store, Local) -> Result<T> + Send,
) -> Result<T> {
    let scope = Scope::pool(spaces, options.pool.as_deref(), options.settings.timeout_ms)?;
    let clock = options.clock.as_deref().unwrap_or(&SystemClock);
    let local = Local { wall_ms: clock.unix_ms(), monotonic: clock.monotonic() };
    let mut store = options.store.resolve()?.0.open(&scope)?;
    std::thread::scope(|threads| {
        let thread = threads.spawn(move || {
            ignore_sigpipe();
            work(&mut *store, local)
        });
        thread.join().unwrap_or_else(|_| Err(ErrorCode::Internal.into()))
    })
}

/// Every slot that has been used in the store and pool that `options` name.
pub fn list_slots(layout: &Layout, options: &IdOptions) -> Result<Vec<SlotStatus>> {
    let spaces = Spaces::of(layout)?;
    let listing = with_store(&spaces, options, |store, local| store.list(local))?;
    let statuses = listing.entries.into_iter().map(|entry| {
        let (slot, clock_sequence) = spaces.split(entry.seen.space);
        let held = entry.seen.alive_ms.is_some();
        SlotStatus {
            slot,
            clock_sequence,
            holder: held.then_some(entry.holder),
            expires_at: entry
                .expires_ms
                .filter(|_| held)
                .and_then(|ms| Timestamp::from_unix_ms(ms).ok()),
            ceiling: Timestamp::from_unix_ms(entry.seen.ceiling_ms)
                .ok()
                .filter(|&time| time >= layout.epoch()),
            damage: entry.damage,
        }
    });
    let mut statuses: Vec<_> = statuses.collect();
    statuses.sort_by_key(|status| (status.slot, status.clock_sequence));
    Ok(statuses)
}

/// Sets a free slot's ceiling to the store's present, replacing damaged state too.
///
/// This steps outside the promise: IDs that were really issued with later times will be issued again.
pub fn repair_slot(
    layout: &Layout,
    options: &IdOptions,
    slot: u64,
    clock_sequence: u64,
) -> Result<()> {
    let spaces = Spaces::of(layout)?;
    let space = spaces.join(slot, clock_sequence)?;
    if with_store(&spaces, options, |store, local| store.repair(space, local))? {
        Ok(())
    } else {
        Err(Error::new(ErrorCode::SlotBusy).note("only a free slot can be repaired").into())
    }
}
