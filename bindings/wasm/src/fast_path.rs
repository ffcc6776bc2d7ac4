//! The Rust side of packages/js/src/fast-path.ts, which gives the gain.
//!
//! Text crosses in a shared buffer, so these functions take and return only numbers. They do not say
//! why they refuse an input: the package then calls the shared glue, which does.

use std::cell::RefCell;

use flakeline_core::time::{self, Timestamp};
use wasm_bindgen::prelude::wasm_bindgen;

#[repr(C, align(8))]
struct SharedBuffer([u8; 64]);

thread_local! {
    /// JavaScript writes here between calls, when nothing borrows it.
    static BUFFER: RefCell<SharedBuffer> = const { RefCell::new(SharedBuffer([0; 64])) };
}

#[inline(always)]
fn read<T>(length: usize, parse: impl FnOnce(&[u8]) -> T) -> T {
    BUFFER.with_borrow(|buffer| parse(&buffer.0[..length]))
}

#[inline(always)]
fn write(bytes: &[u8]) {
    BUFFER.with_borrow_mut(|buffer| buffer.0[..bytes.len()].copy_from_slice(bytes));
}

/// The address of the buffer's 64 bytes.
#[wasm_bindgen(js_name = sharedBuffer)]
pub fn shared_buffer() -> usize {
    BUFFER.with(|buffer| buffer.as_ptr().expose_provenance())
}

/// Replaces `length` bytes of decimal text with their ID, if they are one.
#[cfg(feature = "id")]
#[wasm_bindgen(js_name = fastParseId)]
pub fn fast_parse_id(length: usize) -> bool {
    use flakeline_core::id::{Encoding, parse_id};
    read(length, |text| parse_id(text, Encoding::Decimal))
        .map(|id| write(&id.0.to_le_bytes()))
        .is_ok()
}

/// An ID's shard, or -1.
#[cfg(feature = "id")]
#[wasm_bindgen(js_name = fastShard)]
pub fn fast_shard(id: u64, count: f64) -> i32 {
    flakeline_core::id::shard(id.into(), count as u32).map_or(-1, u32::cast_signed)
}

/// Writes a timestamp, if the time has one.
#[wasm_bindgen(js_name = fastFormatTimestamp)]
pub fn fast_format_timestamp(unix_ms: f64) -> bool {
    let time = Timestamp::from_unix_ms(unix_ms as i64);
    time.map(|time| write(&time::format_timestamp(time).to_bytes())).is_ok()
}

/// The time in `length` bytes, or NaN. It is strict unless `strict` is 0.
#[cfg(feature = "time")]
#[wasm_bindgen(js_name = fastParseTimestamp)]
pub fn fast_parse_timestamp(length: usize, strict: u32) -> f64 {
    let time =
        read(length, |text| time::parse_timestamp(text, flakeline_js::time::syntax(strict != 0)));
    time.map_or(f64::NAN, |time| time.unix_ms() as f64)
}
