//! Stages, which cross as bytes: one that says whether the clock is manual, then the bridge's.

use std::ffi::c_void;
use std::ptr;

use flakeline::{ChainOptions, Result};
use flakeline_bridge::stage::{Reading, Stage};

use crate::Status;
use crate::arena::Arena;
use crate::boundary::{OutputBuffer, array, call, invalid};
use crate::chain::{
    chain_options, flakeline_anomalies, flakeline_chain_options, flakeline_figures,
    flakeline_header, flakeline_headers, flakeline_timing, header_list,
};
use crate::error::flakeline_error;
use crate::manual_clock::{flakeline_manual_clock, source};

/// What to put on an outgoing message.
#[repr(C)]
pub struct flakeline_sent {
    /// The other incoming headers, in order and byte for byte, then the sender's own, then the
    /// timing headers.
    pub headers: flakeline_headers,
    /// The values that were written.
    pub figures: flakeline_figures,
    /// What was wrong on arrival, then what is wrong now.
    pub anomalies: flakeline_anomalies,
}

/// A stage, and whether it began with a manual clock.
unsafe fn read<'a>(stage: *const c_void, length: usize) -> Result<(Stage<'a>, bool)> {
    // SAFETY: the header's rules.
    let bytes = unsafe { array::<u8>(stage.cast(), length) }?;
    let (&manual, rest) = bytes.split_first().unwrap_or((&0, &[]));
    Ok((Stage::from_bytes(rest)?, manual != 0))
}

/// [`call`] that writes the stage that `make` begins now.
unsafe fn begin<'a>(
    options: *const flakeline_chain_options,
    clock: *const flakeline_manual_clock,
    out: OutputBuffer<u8>,
    error: *mut flakeline_error,
    make: impl FnOnce(ChainOptions, Reading) -> Result<Stage<'a>>,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let stage = make(chain_options(options)?, Reading::of(source(clock)?))?;
            out.fill([u8::from(!clock.is_null())].into_iter().chain(stage.to_bytes()))
        })
    }
}

/// Begins a chain, and writes the stage: private bytes that may be copied, for use in this process.
/// `options` may be NULL, and a NULL `clock` is the system's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_stage_origin(
    options: *const flakeline_chain_options,
    clock: *const flakeline_manual_clock,
    out: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let out = OutputBuffer(out.cast(), capacity, length);
    // SAFETY: the header's rules.
    unsafe {
        begin(options, clock, out, error, |options, began| {
            Ok(Stage { headers: None, options, began })
        })
    }
}

/// As `flakeline_stage_origin`, but begins to handle a message. The stage holds a copy of its
/// headers. Bad ones never fail the call: see `flakeline_stage_anomalies`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_stage_begin(
    headers: *const flakeline_header,
    count: usize,
    options: *const flakeline_chain_options,
    clock: *const flakeline_manual_clock,
    out: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let out = OutputBuffer(out.cast(), capacity, length);
    // SAFETY: the header's rules.
    unsafe {
        begin(options, clock, out, error, |options, began| {
            Ok(Stage { headers: Some(header_list(headers, count)?), options, began })
        })
    }
}

/// As `flakeline_stage_begin`, for one or more messages together. Everything is inherited from the
/// one with the oldest valid origin, or the first on a tie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_stage_join(
    parents: *const flakeline_headers,
    count: usize,
    options: *const flakeline_chain_options,
    clock: *const flakeline_manual_clock,
    out: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let out = OutputBuffer(out.cast(), capacity, length);
    // SAFETY: the header's rules.
    unsafe {
        begin(options, clock, out, error, |options, began| {
            let parents = array(parents, count)?.iter().map(|it| header_list(it.items, it.count));
            Ok(Stage::join(parents.collect::<Result<_>>()?, options, began)?.0)
        })
    }
}

/// Gives what was wrong on arrival.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_stage_anomalies(
    stage: *const c_void,
    stage_length: usize,
    out: *mut flakeline_anomalies,
    storage: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        Arena::write_result(out, OutputBuffer(storage.cast(), capacity, length), error, |arena| {
            Ok(arena.anomalies(&read(stage, stage_length)?.0.anomalies()))
        })
    }
}

/// Gives the headers for a message sent now, by the clock that the stage began with. It may be
/// called again, and changes nothing. Each call reads the clock anew and so may need more storage
/// than the last: after a short buffer, retry in a loop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_stage_send(
    stage: *const c_void,
    stage_length: usize,
    clock: *const flakeline_manual_clock,
    out: *mut flakeline_sent,
    storage: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let own = ptr::null();
    // SAFETY: the header's rules.
    unsafe {
        flakeline_stage_send_with(
            stage,
            stage_length,
            own,
            0,
            clock,
            out,
            storage,
            capacity,
            length,
            error,
        )
    }
}

/// As `flakeline_stage_send`, for a message with headers of its own. They replace incoming ones of
/// the same name, in any letter case, but not the timing headers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_stage_send_with(
    stage: *const c_void,
    stage_length: usize,
    own: *const flakeline_header,
    own_count: usize,
    clock: *const flakeline_manual_clock,
    out: *mut flakeline_sent,
    storage: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        Arena::write_result(out, OutputBuffer(storage.cast(), capacity, length), error, |arena| {
            let ((stage, manual), own) = (read(stage, stage_length)?, header_list(own, own_count)?);
            if manual == clock.is_null() {
                return Err(invalid("send with the clock that the stage began with").into());
            }
            let own_names: Vec<_> = own.iter().map(|&(name, _)| name).collect();
            let sent = stage.send(&own_names, Reading::of(source(clock)?));
            let all = [stage.incoming(), &own].concat();
            let timing = sent.outgoing.headers().map(|(name, value)| (name.as_bytes(), value));
            let headers = arena.headers(sent.others.iter().map(|&index| all[index]).chain(timing));
            let flakeline_timing { figures, anomalies } = arena.timing(&sent.outgoing.timing);
            Ok(flakeline_sent { headers, figures, anomalies })
        })
    }
}
