//! Calls with no status, for Go, where handing one back is a good part of a short call's cost.
//! `packages/go/fast_path.go` gives the figures. After a failure, the ordinary call says why.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use flakeline::{Timestamp, format_timestamp, parse_timestamp};

use crate::boundary::{array, usable};
use crate::generate::flakeline_generator;
use crate::time::{FLAKELINE_TIMESTAMP_LENGTH, syntax};

/// No generator issues this value.
pub const FLAKELINE_NO_ID: u64 = 0xFFFF_FFFF_FFFF_FFFF;
/// No timestamp has this value.
pub const FLAKELINE_NO_TIME: i64 = 0x7FFF_FFFF_FFFF_FFFF;

#[inline(always)]
fn unless_it_panics<T>(body: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(body)).ok().flatten()
}

/// Issues the next ID if that needs no lock. Otherwise, and always for segments, it returns
/// `FLAKELINE_NO_ID`: go on with `flakeline_generator_poll`, which reports any error.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_generator_try_next(generator: Option<&flakeline_generator>) -> u64 {
    unless_it_panics(|| generator?.0.try_next()).unwrap_or(FLAKELINE_NO_ID)
}

/// Like `flakeline_parse_timestamp`, but a failure only writes `FLAKELINE_NO_TIME`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_try_parse_timestamp(
    text: *const c_char,
    text_length: usize,
    strict: bool,
    out: *mut i64,
) {
    // SAFETY: the header's rules.
    unsafe {
        let parse =
            || parse_timestamp(array::<u8>(text.cast(), text_length).ok()?, syntax(strict)).ok();
        if usable(out).is_ok() {
            out.write(unless_it_panics(parse).map_or(FLAKELINE_NO_TIME, Timestamp::unix_ms));
        }
    }
}

/// Like `flakeline_format_timestamp`, but writes `FLAKELINE_TIMESTAMP_LENGTH` bytes and no NUL. A
/// failure writes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_try_format_timestamp(unix_ms: i64, out: *mut c_char) {
    unless_it_panics(|| {
        let time = usable(out).and(Timestamp::from_unix_ms(unix_ms)).ok()?;
        let out = out.cast::<[u8; FLAKELINE_TIMESTAMP_LENGTH]>();
        // SAFETY: the header's rules.
        unsafe { out.write(format_timestamp(time).to_bytes()) };
        Some(())
    });
}
