//! Lamport and hybrid clocks. A clock's whole state is its last stamp.

use std::ffi::c_char;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use flakeline::glue::{Owner, PerProcess};
use flakeline::{HybridStamp, LamportStamp, Result};
use flakeline_bridge::clock::Stamp;
use flakeline_core::clock::HybridLimits;

use crate::Status;
use crate::boundary::{optional, sized, string, usable, value, write_result};
use crate::error::flakeline_error;
use crate::manual_clock::{flakeline_manual_clock, source};
use crate::options::flakeline_optional;
use crate::stamp::{flakeline_hybrid_stamp, flakeline_lamport_stamp};

/// A Lamport clock. Threads may share one. A forked child gets `FLAKELINE_CLOCK_FORKED`.
#[repr(C)]
pub struct flakeline_lamport_clock {
    /// Private.
    last: flakeline_lamport_stamp,
    /// Private.
    owner: u64,
    /// Private.
    max_jump: flakeline_optional,
}

/// A Lamport clock's options. A member left at zero takes its default.
#[repr(C)]
pub struct flakeline_lamport_options {
    /// `sizeof(flakeline_lamport_options)`.
    pub size: usize,
    /// How far ahead of this clock's counter a remote one may be. The default is 2^48.
    pub max_jump: flakeline_optional,
    /// Every stamp will come after this one.
    pub start: *const flakeline_lamport_stamp,
}

/// A hybrid logical clock. Threads may share one. A forked child gets `FLAKELINE_CLOCK_FORKED`.
#[repr(C)]
pub struct flakeline_hybrid_clock {
    /// Private.
    last: flakeline_hybrid_stamp,
    /// Private.
    owner: u64,
    /// Private.
    max_offset_ms: flakeline_optional,
    /// Private.
    max_lead_ms: flakeline_optional,
    /// Private.
    clock: *const flakeline_manual_clock,
}

/// A hybrid clock's options. A member left at zero takes its default.
#[repr(C)]
pub struct flakeline_hybrid_options {
    /// `sizeof(flakeline_hybrid_options)`.
    pub size: usize,
    /// Whether `max_offset_ms` replaces the default, 500.
    pub has_max_offset: bool,
    /// How far ahead of the wall clock a remote stamp may be.
    pub max_offset_ms: u64,
    /// Every stamp will come after this one.
    pub start: *const flakeline_hybrid_stamp,
    /// Read instead of the system's clock. It must outlive the hybrid clock.
    pub clock: *const flakeline_manual_clock,
    /// How far ahead of the wall clock this clock may be and still make stamps. The default is
    /// 60,000, or the maximum offset if that is more.
    pub max_lead_ms: flakeline_optional,
}

const DEFAULTS: flakeline_hybrid_options = flakeline_hybrid_options {
    size: size_of::<flakeline_hybrid_options>(),
    has_max_offset: false,
    max_offset_ms: 0,
    start: ptr::null(),
    clock: ptr::null(),
    max_lead_ms: flakeline_optional { value: 0, set: false },
};

/// Locks the clock at an address. The locks live here, because a mutex inside the clock would need
/// destroying on some systems and would make it unsafe to copy. A forked child makes its own, since
/// a thread that it does not have may hold its parent's.
fn lock<T>(clock: *mut T, owner: u64) -> Result<MutexGuard<'static, ()>> {
    static LOCKS: PerProcess<[Mutex<()>; 61]> = PerProcess::new();
    Owner(owner).check()?;
    let locks = LOCKS.get_or_init(|| [const { Mutex::new(()) }; 61]);
    Ok(locks[clock.addr() % locks.len()].lock().unwrap_or_else(PoisonError::into_inner))
}

unsafe fn step_lamport(
    clock: *mut flakeline_lamport_clock,
    remote: Option<LamportStamp>,
) -> Result<flakeline_lamport_stamp> {
    usable(clock)?;
    // SAFETY: the header's rules. Only `last` changes, and the lock keeps other threads out of it.
    unsafe {
        let _held = lock(clock, (*clock).owner)?;
        let stamp = (*clock).last.checked()?.next(remote.as_ref(), 0, (*clock).max_jump.get()?)?;
        (*clock).last = stamp.into();
        Ok(stamp.into())
    }
}

unsafe fn step_hybrid(
    clock: *mut flakeline_hybrid_clock,
    remote: Option<HybridStamp>,
) -> Result<flakeline_hybrid_stamp> {
    usable(clock)?;
    // SAFETY: as in `step_lamport`.
    unsafe {
        let _held = lock(clock, (*clock).owner)?;
        let last = (*clock).last.checked()?;
        let limits = HybridLimits {
            max_offset_ms: (*clock).max_offset_ms.get()?,
            max_lead_ms: (*clock).max_lead_ms.get()?,
        };
        let stamp = last.next(remote.as_ref(), source((*clock).clock)?.unix_ms(), limits)?;
        (*clock).last = stamp.into();
        Ok(stamp.into())
    }
}

/// Starts a Lamport clock for a node. Its stamps all come after `start`, unless that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_init(
    node: *const c_char,
    node_length: usize,
    start: *const flakeline_lamport_stamp,
    out: *mut flakeline_lamport_clock,
    error: *mut flakeline_error,
) -> Status {
    let size = size_of::<flakeline_lamport_options>();
    let options = flakeline_lamport_options { size, max_jump: None.into(), start };
    // SAFETY: the header's rules.
    unsafe { flakeline_lamport_init_with(node, node_length, &options, out, error) }
}

/// As `flakeline_lamport_init`, with options, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_init_with(
    node: *const c_char,
    node_length: usize,
    options: *const flakeline_lamport_options,
    out: *mut flakeline_lamport_clock,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let (start, max_jump) = match sized(options)? {
                Some(given) => (optional(given.start)?, given.max_jump.get()?),
                None => (None, None),
            };
            let start = start.map(flakeline_lamport_stamp::checked).transpose()?;
            Ok(flakeline_lamport_clock {
                last: LamportStamp::initial(string(node, node_length)?, start.as_ref())?.into(),
                owner: Owner::current().0,
                max_jump: max_jump.into(),
            })
        })
    }
}

/// Stamps a local event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_tick(
    clock: *mut flakeline_lamport_clock,
    out: *mut flakeline_lamport_stamp,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || step_lamport(clock, None)) }
}

/// Stamps the receipt of another clock's stamp. One that is too far ahead is refused and changes
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_observe(
    clock: *mut flakeline_lamport_clock,
    remote: *const flakeline_lamport_stamp,
    out: *mut flakeline_lamport_stamp,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || step_lamport(clock, Some(value(remote)?.checked()?))) }
}

/// Starts a hybrid clock for a node. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_hybrid_init(
    node: *const c_char,
    node_length: usize,
    options: *const flakeline_hybrid_options,
    out: *mut flakeline_hybrid_clock,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let given = sized(options)?.unwrap_or(&DEFAULTS);
            let start = optional(given.start)?.map(flakeline_hybrid_stamp::checked).transpose()?;
            Ok(flakeline_hybrid_clock {
                last: HybridStamp::initial(string(node, node_length)?, start.as_ref())?.into(),
                owner: Owner::current().0,
                max_offset_ms: given.has_max_offset.then_some(given.max_offset_ms).into(),
                max_lead_ms: given.max_lead_ms.get()?.into(),
                clock: given.clock,
            })
        })
    }
}

/// Stamps a local event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_hybrid_tick(
    clock: *mut flakeline_hybrid_clock,
    out: *mut flakeline_hybrid_stamp,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || step_hybrid(clock, None)) }
}

/// Stamps the receipt of another clock's stamp. One that is too far ahead is refused and changes
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_hybrid_observe(
    clock: *mut flakeline_hybrid_clock,
    remote: *const flakeline_hybrid_stamp,
    out: *mut flakeline_hybrid_stamp,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || step_hybrid(clock, Some(value(remote)?.checked()?))) }
}
