//! RFC 3339 timestamps.

use std::ffi::c_char;

use flakeline::{Syntax, Timestamp, format_timestamp, format_timestamps, parse_timestamp};
use flakeline_core::time::parse_timestamps_by;
use flakeline_core::utf8;

use crate::Status;
use crate::boundary::{OutputBuffer, array, array_mut, call, parsed, texts, write_result};
use crate::error::flakeline_error;
use crate::rows::{flakeline_rows, with_rows};

/// The length of a canonical timestamp.
pub const FLAKELINE_TIMESTAMP_LENGTH: usize = 24;
/// A capacity that holds a canonical timestamp and its NUL.
pub const FLAKELINE_TIMESTAMP_SIZE: usize = 25;

pub(crate) fn syntax(strict: bool) -> Syntax {
    if strict { Syntax::Strict } else { Syntax::General }
}

/// Writes a time as canonical text, such as `2025-03-04T05:06:07.120Z`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_format_timestamp(
    unix_ms: i64,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let text = || Timestamp::from_unix_ms(unix_ms).map(format_timestamp);
    // SAFETY: the header's rules.
    unsafe { OutputBuffer(out, capacity, length).write_result(error, text) }
}

/// Reads RFC 3339 as Unix milliseconds, flooring finer times. `strict` takes only canonical text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_parse_timestamp(
    text: *const c_char,
    text_length: usize,
    strict: bool,
    out: *mut i64,
    error: *mut flakeline_error,
) -> Status {
    let parse = |text: &[u8]| Ok(parse_timestamp(text, syntax(strict))?.unix_ms());
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || parsed(text, text_length, parse)) }
}

/// Formats a column of `count` times, as `FLAKELINE_TIMESTAMP_LENGTH` bytes each, end to end and
/// with no NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_format_timestamps(
    unix_ms: *const i64,
    count: usize,
    rows: *const flakeline_rows,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let unix_ms = array(unix_ms, count)?;
            let needed = count.saturating_mul(FLAKELINE_TIMESTAMP_LENGTH);
            let out =
                OutputBuffer(out.cast::<u8>(), capacity, length).column(needed)?.as_chunks_mut().0;
            with_rows(rows, count, |_| None, |rows| format_timestamps(unix_ms, out, rows))
        })
    }
}

/// Parses a column of `count` timestamps into `count` entries of `out`. Row `i` is the bytes of
/// `text` from `offsets[i]` up to `offsets[i + 1]`, so there are `count + 1` offsets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_parse_timestamps(
    text: *const c_char,
    text_length: usize,
    offsets: *const usize,
    count: usize,
    strict: bool,
    rows: *const flakeline_rows,
    out: *mut i64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let (text, out) = (texts(text, text_length, offsets, count)?, array_mut(out, count)?);
            with_rows(
                rows,
                count,
                |row| utf8(text(row)).err(),
                |rows| parse_timestamps_by(text, syntax(strict), out, rows),
            )
        })
    }
}
