//! Generators, and the calls that block.

use std::ffi::c_char;

use flakeline::glue::Generator;
use flakeline::{Encoding, Id, format_id};
use flakeline_core::generate::check_take;

use crate::Status;
use crate::boundary::{
    OutputBuffer, StoreResult, call, free_handle, string, usable, value, write_handle, zeroed,
};
use crate::error::flakeline_error;
use crate::generated::options::{flakeline_id_options, flakeline_segment_options};
use crate::layout::{flakeline_layout, layout_at};
use crate::options::read_options;

/// A generator of IDs or of segment numbers. Threads may share one. In a forked child it takes a
/// lease of its own, or fails. Release it with `flakeline_generator_free`.
pub struct flakeline_generator(pub(crate) Generator);

pub(crate) unsafe fn ids(
    layout: *const flakeline_layout,
    options: *const flakeline_id_options,
) -> StoreResult<flakeline_generator> {
    // SAFETY: the header's rules.
    unsafe { Generator::ids(layout_at(layout)?, read_options(options)?) }.map(flakeline_generator)
}

pub(crate) unsafe fn segments(
    name: *const c_char,
    name_length: usize,
    options: *const flakeline_segment_options,
) -> StoreResult<flakeline_generator> {
    // SAFETY: the header's rules.
    unsafe { Generator::segments(string(name, name_length)?, read_options(options)?) }
        .map(flakeline_generator)
}

fn opened(generator: flakeline_generator) -> StoreResult<flakeline_generator> {
    generator.0.fill::<u64>(&mut []).map(|()| generator)
}

#[inline]
fn next(generator: &Generator) -> StoreResult<u64> {
    let mut one = [0];
    generator.try_next().map_or_else(|| generator.fill(&mut one).map(|()| one[0]), Ok)
}

/// Leases a slot, and waits until the clock is past its last holder's ceiling. `options` may be
/// NULL. On failure `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_id_generator_open(
    layout: *const flakeline_layout,
    options: *const flakeline_id_options,
    out: *mut *mut flakeline_generator,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_handle(out, error, || opened(ids(layout, options)?)) }
}

/// Reserves the first block of a named counter, whose numbers depend on no clock. `options` may be
/// NULL. On failure `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_segment_generator_open(
    name: *const c_char,
    name_length: usize,
    options: *const flakeline_segment_options,
    out: *mut *mut flakeline_generator,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_handle(out, error, || opened(segments(name, name_length, options)?)) }
}

/// Issues the next value. It may wait, for a bounded time, for the clock or the store.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_next(
    generator: *const flakeline_generator,
    out: *mut u64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            usable(out)?;
            next(&value(generator)?.0).map(|id| out.write(id))
        })
    }
}

/// Issues the next value as decimal text. A capacity of `FLAKELINE_ID_TEXT_SIZE` is enough. With
/// too little, the value becomes a gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_next_text(
    generator: *const flakeline_generator,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || -> StoreResult<()> {
            let text = format_id(Id(next(&value(generator)?.0)?), Encoding::Decimal);
            Ok(OutputBuffer(out, capacity, length).write(&text)?)
        })
    }
}

/// Refuses a count that one call may not take, so that it can be checked before allocating. The
/// limit is 10,000,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_check_take(count: u64, error: *mut flakeline_error) -> Status {
    // SAFETY: the header's rules.
    unsafe { call(error, || check_take(count).map(drop)) }
}

/// Issues the next `count` values: all of them, or an error and none. What a failed call had
/// written is set to zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_take(
    generator: *const flakeline_generator,
    out: *mut u64,
    count: usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let out = zeroed(out, check_take(count as u64)?)?;
            value(generator)?.0.fill(out).inspect_err(|_| out.fill(0))
        })
    }
}

/// Stops issuing and gives the slot back, waiting for one store timeout at most. It may be
/// repeated. Calls in other threads, and later ones, fail with `FLAKELINE_GENERATOR_CLOSED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_close(
    generator: *const flakeline_generator,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { call(error, || value(generator).map(|generator| generator.0.close())) }
}

/// Closes a generator and frees its memory. No other thread may be using it. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_generator_free(generator: Option<Box<flakeline_generator>>) {
    free_handle(generator);
}
