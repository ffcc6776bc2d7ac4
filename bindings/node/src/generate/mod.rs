//! Generators, which only the addon has. The package does the waiting, between polls.

// napi's macro takes a bare `&mut` for a class, and one in parentheses for a slice.
#![allow(unused_parens)]

pub mod clock;
pub mod fast_path;
pub mod slots;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use flakeline::{IdOptions, Layout, ManualClock, SegmentOptions};
use flakeline_bridge::generator::{self, Generator, Pending, Stat};
use flakeline_js::error::Result;
use flakeline_js::id::field_value;
use napi::Either;
use napi::bindgen_prelude::{BigInt, External};
use napi_derive::napi;

use crate::options::{Pairs, from_pairs, saturate};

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

/// Checks an ID generator's options. Nothing is leased until the first poll.
#[napi(catch_unwind)]
pub fn generator_ids(
    layout: String,
    options: Pairs,
    store_variable: Option<String>,
    slots: Option<(BigInt, BigInt)>,
    fields: Vec<(String, f64)>,
    clock: Option<&External<ManualClock>>,
) -> Result<External<Handle>> {
    let mut options = from_pairs::<IdOptions>(&options)?.store_variable(store_variable.as_deref());
    if let Some((first, last)) = &slots {
        options = options.slots(saturate(first)..=saturate(last));
    }
    for (name, value) in fields {
        options = options.field(&name, field_value(value));
    }
    if let Some(clock) = clock {
        options = options.clock(ManualClock::clone(clock));
    }
    Ok(handle(Generator::ids(&Layout::parse(layout)?, options)?))
}

/// Checks a segment generator's options. Nothing is reserved until the first poll.
#[napi(catch_unwind)]
pub fn generator_segments(
    name: String,
    options: Pairs,
    store_variable: Option<String>,
) -> Result<External<Handle>> {
    let options = from_pairs::<SegmentOptions>(&options)?.store_variable(store_variable.as_deref());
    Ok(handle(Generator::segments(&name, options)?))
}

/// Fills what it can of `out`. Returns nothing once that is full, or else the ms to pause for.
#[napi(catch_unwind)]
pub fn generator_poll(
    handle: &External<Handle>,
    call: i64,
    out: (&mut [u64]),
) -> Result<Option<f64>> {
    let mut pending = handle.waiting.borrow_mut().remove(&call).unwrap_or_default();
    if handle.generator.poll(&mut pending, out)? {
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
    Ok(flakeline_core::generate::check_take(saturate(&count))? as f64)
}

/// Numbers, or an error's code, by name.
type Named = Vec<(&'static str, Option<Either<u64, &'static str>>)>;

/// The table's stats, and the failed calls by code.
#[napi(catch_unwind)]
pub fn generator_stats(handle: &External<Handle>) -> (Named, Named) {
    let stats = handle.generator.stats();
    let named = generator::stats(&stats).map(|(name, stat)| match stat {
        Stat::Code(code) => (name, code.map(|code| Either::B(code.as_str()))),
        _ => (name, stat.number().map(Either::A)),
    });
    let failures = stats.failures.iter().map(|(code, &n)| (code.as_str(), Some(Either::A(n))));
    (named.into(), failures.collect())
}
