//! Repeats, order and partitions. A lifecycle crosses as bytes.

use std::ffi::{c_char, c_void};

use flakeline::{
    KeyPart, Lifecycle, Partitioner, Result, Verdict, check_version, idempotency_key, partition,
};

use crate::Status;
use crate::boundary::{
    Numbered, OutputBuffer, array, call, optional, optional_string, string, write_result,
};
use crate::error::flakeline_error;
use crate::generated::enums::{flakeline_partitioner, flakeline_verdict};

/// A capacity that holds an idempotency key.
pub const FLAKELINE_IDEMPOTENCY_KEY_SIZE: usize = 37;

/// Text or other bytes, as an item of an array.
#[repr(C)]
pub struct flakeline_bytes {
    /// The bytes. They need no NUL.
    pub data: *const c_void,
    /// How many there are.
    pub length: usize,
}

/// A state of a lifecycle, and those that may directly follow it.
#[repr(C)]
pub struct flakeline_state {
    /// Its name: 1 to 255 bytes of UTF-8.
    pub name: flakeline_bytes,
    /// The names of its successors.
    pub next: *const flakeline_bytes,
    /// How many there are.
    pub next_count: usize,
}

/// Checks the states and writes their lifecycle: private bytes that may be copied, but are not a
/// stored format. It has no cycles and at most 256 states. A final state needs no entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lifecycle_init(
    states: *const flakeline_state,
    count: usize,
    out: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let name = |name: &flakeline_bytes| string(name.data.cast(), name.length);
            let edge = |state: &flakeline_state| {
                let next = array(state.next, state.next_count)?.iter().map(name);
                Ok((name(&state.name)?, next.collect::<Result<Vec<_>>>()?))
            };
            let edges = array(states, count)?.iter().map(edge).collect::<Result<Vec<_>>>()?;
            let lifecycle = Lifecycle::new(edges)?;
            OutputBuffer(out.cast::<u8>(), capacity, length).fill(lifecycle.table().iter().copied())
        })
    }
}

/// Judges an event by its state. `current` is NULL before any event has been applied, which
/// precedes the roots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lifecycle_check(
    lifecycle: *const c_void,
    lifecycle_length: usize,
    current: *const c_char,
    current_length: usize,
    incoming: *const c_char,
    incoming_length: usize,
    out: *mut flakeline_verdict,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let table = array(lifecycle.cast(), lifecycle_length)?;
            let current = optional_string(current, current_length)?;
            Lifecycle::check_in(table, current, string(incoming, incoming_length)?)
                .map(Verdict::number)
        })
    }
}

/// Judges an event by a counter that each key raises by one, from `first`. `current` is NULL before
/// any event has been applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_check_version(
    current: *const u64,
    incoming: u64,
    first: u64,
    out: *mut flakeline_verdict,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            Ok(check_version(optional(current)?.copied(), incoming, first).number())
        })
    }
}

/// Writes the UUID that these parts give in every language. Give an integer as its decimal text,
/// with no sign or leading zero, as `flakeline_format_id` writes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_idempotency_key(
    parts: *const flakeline_bytes,
    count: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length).write_result(error, || {
            let part = |it: &flakeline_bytes| array(it.data.cast(), it.length).map(KeyPart::Bytes);
            idempotency_key(array(parts, count)?.iter().map(part).collect::<Result<Vec<_>>>()?)
        })
    }
}

/// Gives the partition that a producer puts a key in, for a count from 1 to 2^31-1. NULL with a
/// length of 0 is the empty key. Producers do not hash a null key, so it has no such place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_partition(
    key: *const c_void,
    key_length: usize,
    count: u64,
    partitioner: flakeline_partitioner,
    out: *mut u32,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let (key, count) = (array::<u8>(key.cast(), key_length)?, count.try_into());
            partition(key, count.unwrap_or(u32::MAX), Partitioner::from_number(partitioner)?)
        })
    }
}
