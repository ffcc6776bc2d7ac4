//! IDs without a layout: text, signed integers and shards.

use std::ffi::c_char;

use flakeline::{Encoding, Id, format_id, parse_id, shard, shard_many};

use crate::Status;
use crate::boundary::{Numbered, OutputBuffer, array, array_mut, call, parsed, write_result};
use crate::error::flakeline_error;
use crate::generated::enums::flakeline_encoding;
use crate::rows::{flakeline_rows, with_rows};

/// A capacity that holds any ID in any encoding.
pub const FLAKELINE_ID_TEXT_SIZE: usize = 21;

/// Writes an ID as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_format_id(
    id: u64,
    encoding: flakeline_encoding,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length)
            .write_result(error, || Ok(format_id(Id(id), Encoding::from_number(encoding)?)))
    }
}

/// Reads an ID from text. Nothing is masked, wrapped or rounded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_parse_id(
    text: *const c_char,
    text_length: usize,
    encoding: flakeline_encoding,
    out: *mut u64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let encoding = Encoding::from_number(encoding)?;
            Ok(parsed(text, text_length, |text| parse_id(text, encoding))?.0)
        })
    }
}

/// Reads a database's BIGINT as an ID. A negative one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_id_from_signed(
    value: i64,
    out: *mut u64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Ok(Id::try_from(value)?.0)) }
}

/// Writes an ID as a database's BIGINT. One above 2^63-1 is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_id_to_signed(
    id: u64,
    out: *mut i64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Id(id).try_into()) }
}

/// A count that does not fit becomes one that the core refuses.
fn narrowed(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

/// Places an ID evenly in one of `count` shards, for a count from 1 to 2^31-1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_shard(
    id: u64,
    count: u64,
    out: *mut u32,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || shard(Id(id), narrowed(count))) }
}

/// Places each of a column of `count` IDs in one of `shards` shards, as `flakeline_shard` does.
/// `out` has `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_shard_many(
    ids: *const u64,
    count: usize,
    shards: u64,
    rows: *const flakeline_rows,
    out: *mut u32,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let (ids, out) = (array(ids, count)?, array_mut(out, count)?);
            with_rows(rows, count, |_| None, |rows| shard_many(ids, narrowed(shards), out, rows))
        })
    }
}
