//! Stages, which cross as bytes: the options, the two clocks at the beginning, and a copy of the
//! headers.

use std::ffi::c_void;
use std::ptr;

use flakeline::{ChainOptions, Result};
use flakeline_core::chain::Begun;

use crate::Status;
use crate::arena::Arena;
use crate::boundary::{Buffer, array, call, invalid};
use crate::chain::{
    Pair, chain_options, flakeline_anomalies, flakeline_chain_options, flakeline_figures,
    flakeline_header, flakeline_headers, flakeline_timing, pairs,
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

const MAGIC: &[u8] = b"stage";
/// Stands for the length of a null value.
const NULL: u64 = u64::MAX;

struct Stage<'a> {
    options: ChainOptions,
    origin: bool,
    manual_clock: bool,
    unix_ms: i64,
    monotonic_ns: u64,
    headers: Vec<Pair<'a>>,
}

fn take_word(rest: &mut &[u8]) -> Option<u64> {
    rest.split_off(..8)?.try_into().ok().map(u64::from_le_bytes)
}

fn take_bytes<'a>(rest: &mut &'a [u8]) -> Option<Option<&'a [u8]>> {
    match take_word(rest)? {
        NULL => Some(None),
        length => rest.split_off(..usize::try_from(length).ok()?).map(Some),
    }
}

impl<'a> Stage<'a> {
    fn encode(&self) -> Vec<u8> {
        let Self { options, unix_ms, monotonic_ns, headers, .. } = self;
        let mut bytes = Vec::with_capacity(512);
        bytes.extend(MAGIC);
        bytes.extend([options.mark, self.origin, self.manual_clock].map(u8::from));
        let (began_ms, count) = (unix_ms.cast_unsigned(), headers.len() as u64);
        for word in [options.max_value_ms, options.tolerance_ms, began_ms, *monotonic_ns, count] {
            bytes.extend(word.to_le_bytes());
        }
        for part in headers.iter().flat_map(|&(name, value)| [Some(name), value]) {
            bytes.extend(part.map_or(NULL, |part| part.len() as u64).to_le_bytes());
            bytes.extend(part.unwrap_or_default());
        }
        bytes
    }

    fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (flags, mut rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let ([mark, origin, manual_clock], rest) = (flags.map(|flag| flag != 0), &mut rest);
        let options = ChainOptions::default()
            .with_max_value_ms(take_word(rest)?)
            .with_tolerance_ms(take_word(rest)?)
            .with_mark(mark);
        let (unix_ms, monotonic_ns) = (take_word(rest)?.cast_signed(), take_word(rest)?);
        let headers = (0..take_word(rest)?)
            .map(|_| Some((take_bytes(rest)??, take_bytes(rest)?)))
            .collect::<Option<_>>()?;
        Some(Self { options, origin, manual_clock, unix_ms, monotonic_ns, headers })
    }

    unsafe fn read(stage: *const c_void, length: usize) -> Result<Self> {
        // SAFETY: the header's rules.
        let bytes = unsafe { array(stage.cast(), length) }?;
        Self::decode(bytes).ok_or(invalid("these bytes are not a stage"))
    }

    fn begun(&self) -> Begun {
        if self.origin {
            Begun::origin(self.unix_ms, self.options)
        } else {
            Begun::begin(&self.headers, self.unix_ms, self.options)
        }
    }
}

/// The monotonic clock, then the wall clock.
unsafe fn readings(clock: *const flakeline_manual_clock) -> Result<(u64, i64)> {
    // SAFETY: the header's rules.
    unsafe { source(clock) }.map(|clock| (clock.monotonic().as_nanos() as u64, clock.unix_ms()))
}

/// Writes a stage that begins now. `None` for the headers makes an origin.
unsafe fn begin(
    headers: Option<Vec<Pair>>,
    options: *const flakeline_chain_options,
    clock: *const flakeline_manual_clock,
    out: Buffer<u8>,
) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe {
        let (monotonic_ns, unix_ms) = readings(clock)?;
        let stage = Stage {
            options: chain_options(options)?,
            origin: headers.is_none(),
            manual_clock: !clock.is_null(),
            unix_ms,
            monotonic_ns,
            headers: headers.unwrap_or_default(),
        };
        out.fill(stage.encode().into_iter())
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
    // SAFETY: the header's rules.
    unsafe { call(error, || begin(None, options, clock, Buffer(out.cast(), capacity, length))) }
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
    let out = Buffer(out.cast(), capacity, length);
    // SAFETY: the header's rules.
    unsafe { call(error, || begin(Some(pairs(headers, count)?), options, clock, out)) }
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
    let out = Buffer(out.cast(), capacity, length);
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let parents = array(parents, count)?.iter().map(|it| pairs(it.items, it.count));
            let mut parents = parents.collect::<Result<Vec<_>>>()?;
            let eldest = Begun::eldest(parents.iter().map(Vec::as_slice))?;
            begin(Some(parents.swap_remove(eldest)), options, clock, out)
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
        Arena::answer(out, Buffer(storage.cast(), capacity, length), error, |arena| {
            Ok(arena.anomalies(Stage::read(stage, stage_length)?.begun().anomalies()))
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
        Arena::answer(out, Buffer(storage.cast(), capacity, length), error, |arena| {
            let (stage, own) = (Stage::read(stage, stage_length)?, pairs(own, own_count)?);
            if stage.manual_clock == clock.is_null() {
                return Err(invalid("send with the clock that the stage began with"));
            }
            let (monotonic_ns, unix_ms) = readings(clock)?;
            let begun = stage.begun();
            let sent = begun.send(unix_ms, monotonic_ns.saturating_sub(stage.monotonic_ns));
            let others = begun.others().headers(&stage.headers, &own);
            let ours = sent.headers().map(|(name, value)| (name.as_bytes(), value));
            let headers = arena.headers(others.copied().chain(ours));
            let flakeline_timing { figures, anomalies } = arena.timing(&sent.timing);
            Ok(flakeline_sent { headers, figures, anomalies })
        })
    }
}
