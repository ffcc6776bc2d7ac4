//! A copy of the package's `ManualClock`, which a generator's own thread can read.

use std::time::Duration;

use flakeline::ManualClock;
use napi::bindgen_prelude::{BigInt, External};
use napi_derive::napi;

use crate::options::saturate;

/// A clock whose readings are both 0.
#[napi(catch_unwind)]
pub fn clock_new() -> External<ManualClock> {
    External::new(ManualClock::new(0))
}

/// Steps the wall clock alone.
#[napi(catch_unwind)]
pub fn clock_set(clock: &External<ManualClock>, unix_ms: f64) {
    clock.set(unix_ms as i64);
}

/// Lets time pass, after which the wall clock reads `unix_ms`.
#[napi(catch_unwind)]
pub fn clock_advance(clock: &External<ManualClock>, by_ns: BigInt, unix_ms: f64) {
    clock.advance(Duration::from_nanos(saturate(&by_ns)));
    clock.set(unix_ms as i64);
}
