//! Generators, which only the addon has. The package does the waiting, between polls.

// napi's macro takes a bare `&mut` for a class, and one in parentheses for a slice.
#![allow(unused_parens)]

pub mod clock;
pub mod options;
pub mod quick;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Duration;

use flakeline::glue::{Generator, Pending};
use flakeline::{GenerateError, Layout, ManualClock};
use napi::Result;
use napi::bindgen_prelude::{BigInt, External};
use napi_derive::napi;

use self::options::{IdSettings, SegmentSettings};
use crate::glue::error::Details;

/// A generator of either kind. Node drops it, and so closes it, when its thread ends.
pub struct Handle {
    generator: Rc<Generator>,
    /// The calls that are between polls, by the package's number for each. They are kept here
    /// because no finalizer runs inside a synchronous loop.
    waiting: RefCell<BTreeMap<i64, Pending>>,
}

fn handle(generator: Generator) -> External<Handle> {
    External::new(Handle { generator: generator.into(), waiting: RefCell::default() })
}

fn failure(error: impl Into<GenerateError>) -> napi::Error {
    let error = error.into();
    napi::Error::from_reason(format!("{}{error}", Details(error.error())))
}

/// A value that does not fit becomes one that the core refuses.
fn saturate(value: &BigInt) -> u64 {
    let (_, value, fits) = value.get_u64();
    if fits { value } else { u64::MAX }
}

/// Checks an ID generator's options. Nothing is leased until the first poll.
#[napi(catch_unwind)]
pub fn generator_ids(
    layout: String,
    settings: IdSettings,
    clock: Option<&External<ManualClock>>,
) -> Result<External<Handle>> {
    let layout = Layout::parse(layout).map_err(failure)?;
    let options = settings.into_options(clock.map(AsRef::as_ref)).map_err(failure)?;
    Generator::ids(&layout, options).map(handle).map_err(failure)
}

/// Checks a segment generator's options. Nothing is reserved until the first poll.
#[napi(catch_unwind)]
pub fn generator_segments(name: String, settings: SegmentSettings) -> Result<External<Handle>> {
    Generator::segments(&name, settings.into_options()).map(handle).map_err(failure)
}

/// Fills what it can of `out`. Returns nothing once that is full, or else the ms to pause for.
#[napi(catch_unwind)]
pub fn generator_poll(
    handle: &External<Handle>,
    call: i64,
    out: (&mut [u64]),
) -> Result<Option<f64>> {
    let mut pending = handle.waiting.borrow_mut().remove(&call).unwrap_or_default();
    if handle.generator.poll(&mut pending, out).map_err(failure)? {
        return Ok(None);
    }
    handle.waiting.borrow_mut().insert(call, pending);
    Ok(Some(pending.pause().as_secs_f64() * 1000.0))
}

/// Blocks until a call's next poll is worth making, for 20 ms at most.
#[napi(catch_unwind)]
pub fn generator_wait(handle: &External<Handle>, call: i64) {
    if let Some(pending) = handle.waiting.borrow().get(&call) {
        handle.generator.wait(pending);
    }
}

/// Forgets a call that will not be polled again.
#[napi(catch_unwind)]
pub fn generator_abandon(handle: &External<Handle>, call: i64) {
    handle.waiting.borrow_mut().remove(&call);
}

/// Stops issuing and gives the slot back. Returns whether that is over, as it is after blocking.
#[napi(catch_unwind)]
pub fn generator_close(handle: &External<Handle>, block: bool) -> bool {
    handle.generator.close_within(if block { Duration::MAX } else { Duration::ZERO })
}

/// Checks how many values one call asks for.
#[napi(catch_unwind)]
pub fn check_take(count: BigInt) -> Result<f64> {
    Ok(flakeline_core::generate::check_take(saturate(&count)).map_err(failure)? as f64)
}

/// See [`flakeline::Stats`].
#[napi(object, object_from_js = false)]
#[allow(missing_docs)]
pub struct Stats {
    pub issued: f64,
    pub rollbacks: f64,
    pub max_rollback_ms: f64,
    pub waited_ms: f64,
    pub sequence_peak: f64,
    pub sequence_exhaustions: f64,
    pub lease_renewals: f64,
    pub lease_conflicts: f64,
    pub lease_losses: f64,
    pub renewal_failures: f64,
    pub last_error: Option<String>,
    pub headroom_ms: Option<f64>,
    pub failures: HashMap<String, f64>,
    pub slot: Option<u64>,
}

/// Counts since opening.
#[napi(catch_unwind)]
pub fn generator_stats(handle: &External<Handle>) -> Stats {
    let stats = handle.generator.stats();
    Stats {
        issued: stats.issued as f64,
        rollbacks: stats.rollbacks as f64,
        max_rollback_ms: stats.max_rollback_ms as f64,
        waited_ms: stats.waited_ms as f64,
        sequence_peak: stats.sequence_peak as f64,
        sequence_exhaustions: stats.sequence_exhaustions as f64,
        lease_renewals: stats.lease_renewals as f64,
        lease_conflicts: stats.lease_conflicts as f64,
        lease_losses: stats.lease_losses as f64,
        renewal_failures: stats.renewal_failures as f64,
        last_error: stats.last_error.map(|code| code.to_string()),
        headroom_ms: stats.headroom_ms.map(|ms| ms as f64),
        failures: stats.failures.iter().map(|(code, &n)| (code.to_string(), n as f64)).collect(),
        slot: stats.slot,
    }
}
