//! Kafka headers, and what their timing says.

use std::ffi::{c_char, c_void};

use flakeline::{Anomaly, ChainOptions, Result, Timestamp, Timing, read_headers};
use flakeline_bridge::stage::{self, Header};

use crate::Status;
use crate::arena::Arena;
use crate::boundary::{OutputBuffer, array, sized};
use crate::error::flakeline_error;
use crate::options::flakeline_optional;

/// A Kafka header. Its name and value are any bytes. In a result, a NUL follows each.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct flakeline_header {
    /// The name.
    pub name: *const c_char,
    /// Its length.
    pub name_length: usize,
    /// The value. NULL is a null value, which differs from an empty one.
    pub value: *const c_char,
    /// Its length.
    pub value_length: usize,
}

/// A message's headers.
#[repr(C)]
pub struct flakeline_headers {
    /// The headers, in order.
    pub items: *const flakeline_header,
    /// How many there are.
    pub count: usize,
}

/// Milliseconds that may be unknown, which is not the same as 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct flakeline_figure {
    /// The number, if `known`.
    pub value: i64,
    /// Whether there is one.
    pub known: bool,
}

/// The values of the timing headers.
#[repr(C)]
pub struct flakeline_figures {
    /// When the first stage began, in Unix milliseconds.
    pub origin_created_at: flakeline_figure,
    /// When this message was sent, in Unix milliseconds.
    pub created_at: flakeline_figure,
    /// How long the stage that sent it took.
    pub stage_duration_ms: flakeline_figure,
    /// The time spent inside all stages so far.
    pub processing_ms: flakeline_figure,
    /// The time spent between them.
    pub wait_ms: flakeline_figure,
    /// From the origin to this message.
    pub total_ms: flakeline_figure,
}

/// Something wrong with a message's timing. All its text is NUL-terminated.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct flakeline_anomaly {
    /// Its kind: the same text as one of the `FLAKELINE_ANOMALY_` constants.
    pub code: *const c_char,
    /// The header that it is about, or NULL.
    pub header: *const c_char,
    /// That header's value as it arrived, up to its first 256 bytes, or NULL.
    pub raw: *const c_char,
    /// Its length.
    pub raw_length: usize,
    /// The negative value before clamping, the large value, or the total less processing and wait.
    pub value_ms: flakeline_figure,
    /// A sentence. Its wording may change.
    pub message: *const c_char,
}

/// A list of anomalies.
#[repr(C)]
pub struct flakeline_anomalies {
    /// The anomalies, in the order in which they were found.
    pub items: *const flakeline_anomaly,
    /// How many there are.
    pub count: usize,
}

/// What a message's headers say, and what is wrong with them.
#[repr(C)]
pub struct flakeline_timing {
    /// The values that are present and valid.
    pub figures: flakeline_figures,
    /// What is wrong.
    pub anomalies: flakeline_anomalies,
}

/// What is reported, and whether it is written down. A member left at zero takes its default, so
/// start from `{.size = sizeof options}`.
#[repr(C)]
pub struct flakeline_chain_options {
    /// `sizeof(flakeline_chain_options)`.
    pub size: usize,
    /// A duration over this is reported. The default is 7 days.
    pub max_value_ms: flakeline_optional,
    /// An incoming total that differs from processing + wait by more is reported. The default is 5.
    pub tolerance_ms: flakeline_optional,
    /// Whether a stage adds the anomalies' codes to a `chain-flags` header.
    pub mark: bool,
}

pub(crate) unsafe fn header_list<'a>(
    headers: *const flakeline_header,
    count: usize,
) -> Result<Vec<Header<'a>>> {
    // SAFETY: the header's rules.
    unsafe {
        let pair = |header: &flakeline_header| {
            let name = array(header.name.cast(), header.name_length)?;
            let value = array(header.value.cast(), header.value_length)?;
            Ok((name, (!header.value.is_null()).then_some(value)))
        };
        array(headers, count)?.iter().map(pair).collect()
    }
}

pub(crate) unsafe fn chain_options(given: *const flakeline_chain_options) -> Result<ChainOptions> {
    // SAFETY: the header's rules.
    let Some(given) = unsafe { sized(given) }? else { return Ok(ChainOptions::default()) };
    Ok(stage::options(given.max_value_ms.get()?, given.tolerance_ms.get()?, given.mark))
}

impl From<Option<i64>> for flakeline_figure {
    fn from(ms: Option<i64>) -> Self {
        Self { value: ms.unwrap_or(0), known: ms.is_some() }
    }
}

impl Arena {
    pub(crate) fn headers<'a>(
        &mut self,
        all: impl Iterator<Item = Header<'a>>,
    ) -> flakeline_headers {
        let header = |(name, value): Header| flakeline_header {
            name: self.text(Some(name)),
            name_length: name.len(),
            value: self.text(value),
            value_length: value.map_or(0, <[u8]>::len),
        };
        let items: Vec<_> = all.map(header).collect();
        flakeline_headers { items: self.array(&items), count: items.len() }
    }

    pub(crate) fn anomalies(&mut self, all: &[Anomaly]) -> flakeline_anomalies {
        let anomaly = |anomaly: &Anomaly| flakeline_anomaly {
            code: self.text(Some(anomaly.code.as_str().as_bytes())),
            header: self.text(anomaly.header.map(str::as_bytes)),
            raw: self.text(anomaly.raw.as_deref()),
            raw_length: anomaly.raw.as_ref().map_or(0, Vec::len),
            value_ms: anomaly.value_ms.into(),
            message: self.text(Some(anomaly.to_string().as_bytes())),
        };
        let items: Vec<_> = all.iter().map(anomaly).collect();
        flakeline_anomalies { items: self.array(&items), count: items.len() }
    }

    pub(crate) fn timing(
        &mut self,
        Timing { figures, anomalies, .. }: &Timing,
    ) -> flakeline_timing {
        let instant = |at: Option<Timestamp>| at.map(i64::from).into();
        // The core keeps durations below 2^53.
        let duration = |ms: Option<u64>| ms.map(u64::cast_signed).into();
        let figures = flakeline_figures {
            origin_created_at: instant(figures.origin_created_at),
            created_at: instant(figures.created_at),
            stage_duration_ms: duration(figures.stage_duration_ms),
            processing_ms: duration(figures.processing_ms),
            wait_ms: duration(figures.wait_ms),
            total_ms: duration(figures.total_ms),
        };
        flakeline_timing { figures, anomalies: self.anomalies(anomalies) }
    }
}

/// Reads and checks a message's timing headers. It needs no clock. Bad headers never fail the
/// call: they become anomalies. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_read_headers(
    headers: *const flakeline_header,
    count: usize,
    options: *const flakeline_chain_options,
    out: *mut flakeline_timing,
    storage: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        Arena::write_result(out, OutputBuffer(storage.cast(), capacity, length), error, |arena| {
            Ok(arena.timing(&read_headers(&header_list(headers, count)?, chain_options(options)?)))
        })
    }
}
