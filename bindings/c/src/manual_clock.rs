//! A clock for tests, in memory that the caller owns.

use std::time::Duration;

use flakeline::glue::Readings;
use flakeline::{ErrorCode, Result, SystemClock, TimeSource};

use crate::Status;
use crate::boundary::{call, optional, value, write_result};
use crate::error::flakeline_error;

/// A clock for tests, which moves only when told to. Start one as `{.unix_ms = …}`. After that,
/// use only the calls, which are atomic.
#[repr(C)]
pub struct flakeline_manual_clock {
    /// The wall clock.
    pub unix_ms: i64,
    /// The monotonic clock.
    pub monotonic_ns: u64,
}

const _: () = assert!(size_of::<Readings>() == size_of::<flakeline_manual_clock>());

/// A clock that C has promised to keep until the generator that reads it is freed.
#[derive(Debug)]
pub(crate) struct BorrowedClock(pub &'static Readings);

impl TimeSource for BorrowedClock {
    fn unix_ms(&self) -> i64 {
        self.0.unix_ms()
    }

    fn monotonic(&self) -> Duration {
        self.0.monotonic()
    }
}

/// The manual clock, or the system's for NULL.
pub(crate) unsafe fn source<'a>(
    clock: *const flakeline_manual_clock,
) -> Result<&'a dyn TimeSource> {
    // SAFETY: the header's rules, and atomics have the layout of their integers.
    Ok(match unsafe { optional(clock.cast::<Readings>()) }? {
        Some(readings) => readings,
        None => &SystemClock,
    })
}

/// Reads the wall clock of `clock`, or the system's for NULL, in Unix milliseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_now(
    clock: *const flakeline_manual_clock,
    out: *mut i64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Ok(source(clock)?.unix_ms())) }
}

/// Steps the wall clock alone, either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_manual_clock_set(
    clock: *mut flakeline_manual_clock,
    unix_ms: i64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules, and atomics have the layout of their integers.
    unsafe { call(error, || value(clock.cast::<Readings>()).map(|it| it.set(unix_ms))) }
}

/// Lets time pass on both clocks. Parts of a millisecond add up. A negative time is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_manual_clock_advance(
    clock: *mut flakeline_manual_clock,
    nanoseconds: i64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules, and atomics have the layout of their integers.
    unsafe {
        call(error, || -> Result<()> {
            let by = nanoseconds.try_into().or(Err(ErrorCode::ArgumentInvalid))?;
            value(clock.cast::<Readings>())?.advance(by);
            Ok(())
        })
    }
}
