//! Generators for callers that do their own waiting: event loops, and calls that can be cancelled.

use std::ffi::c_char;

use flakeline::glue::Pending;
use flakeline_core::generate::check_take;

use crate::Status;
use crate::boundary::{StoreResult, array_mut, call, invalid, usable, value, write_handle, zeroed};
use crate::error::flakeline_error;
use crate::generate::{flakeline_generator, ids, segments};
use crate::generated::options::{flakeline_id_options, flakeline_segment_options};
use crate::layout::flakeline_layout;

/// One call's progress between polls. Start each call with one that is all zeros.
#[repr(C)]
pub struct flakeline_pending {
    /// After a poll that succeeded: 0 if the call is complete, or how long to wait before the next.
    pub pause_ns: u64,
    /// Private.
    opaque: [u64; 31],
}

const _: () = assert!(size_of::<Pending>() <= size_of::<[u64; 31]>());
const _: () = assert!(align_of::<Pending>() <= align_of::<u64>());

/// The progress of a call that is under way.
unsafe fn resumed(pending: *const flakeline_pending) -> flakeline::Result<Option<Pending>> {
    usable(pending)?;
    // SAFETY: the header's rules. Only a poll sets a pause, and it stores a `Pending` as it does.
    unsafe { Ok(((*pending).pause_ns != 0).then(|| *(&raw const (*pending).opaque).cast())) }
}

/// Like `flakeline_id_generator_open`, but only checks the options. Nothing is leased until the
/// generator is first used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_id_generator_new(
    layout: *const flakeline_layout,
    options: *const flakeline_id_options,
    out: *mut *mut flakeline_generator,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_handle(out, error, || ids(layout, options)) }
}

/// Like `flakeline_segment_generator_open`, but only checks the options. Nothing is reserved until
/// the generator is first used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_segment_generator_new(
    name: *const c_char,
    name_length: usize,
    options: *const flakeline_segment_options,
    out: *mut *mut flakeline_generator,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_handle(out, error, || segments(name, name_length, options)) }
}

/// Does as much of `flakeline_generator_take` as needs no waiting. While `pending->pause_ns` is not
/// 0, wait and repeat it with the same arguments. A count of 0 completes once the generator is
/// open. To give up, just stop polling: what was written becomes a gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_poll(
    generator: *const flakeline_generator,
    pending: *mut flakeline_pending,
    out: *mut u64,
    count: usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules. The first poll initialises `out`, and a `Pending` fits `opaque`.
    unsafe {
        call(error, || -> StoreResult<()> {
            let (generator, count) = (&value(generator)?.0, check_take(count as u64)?);
            let (mut progress, out) = match resumed(pending)? {
                None => (Pending::default(), zeroed(out, count)?),
                Some(progress) if progress.filled() <= count => (progress, array_mut(out, count)?),
                Some(_) => return Err(invalid("the count changed between polls").into()),
            };
            (*pending).pause_ns = 0;
            if !generator.poll(&mut progress, out).inspect_err(|_| out.fill(0))? {
                (&raw mut (*pending).opaque).cast::<Pending>().write(progress);
                (*pending).pause_ns = (progress.pause().as_nanos() as u64).max(1);
            }
            Ok(())
        })
    }
}

/// Blocks until the next poll is worth making, for 20 ms at most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_wait(
    generator: *const flakeline_generator,
    pending: *const flakeline_pending,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || -> flakeline::Result<()> {
            let generator = &value(generator)?.0;
            if let Some(progress) = resumed(pending)? {
                generator.wait(&progress);
            }
            Ok(())
        })
    }
}
