//! Timestamps. The topic `id` has `format_timestamp` too, for a decoded ID's time.

use flakeline_core::time::{self, Syntax, Timestamp};
use flakeline_js_columns::Chunk;

use crate::binder::*;
use crate::error::{Result, bad_rows};

/// The syntax that the option `strict` selects.
#[inline]
pub fn syntax(strict: bool) -> Syntax {
    if strict { Syntax::Strict } else { Syntax::General }
}

/// Writes a timestamp.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = formatTimestamp))]
pub fn format_timestamp(unix_ms: f64) -> Result<String> {
    Ok((*time::format_timestamp(Timestamp::from_unix_ms(unix_ms as i64)?)).into())
}

/// Reads a timestamp.
#[cfg(feature = "time")]
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = parseTimestamp))]
pub fn parse_timestamp(text: &[u8], strict: bool) -> Result<f64> {
    Ok(time::parse_timestamp(text, syntax(strict))?.unix_ms() as f64)
}

/// Formats a chunk, as 24 bytes a row.
#[cfg(feature = "time")]
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = formatChunk))]
pub fn format_chunk(
    first: u32,
    present: &[u8],
    null_bad: bool,
    times: &[f64],
    output: Output,
) -> Result<String> {
    let mut chunk = Chunk::new(first, present, null_bad);
    write(output, chunk.format(times)?.as_flattened());
    Ok(bad_rows(&chunk))
}

/// Parses a chunk of packed text.
#[cfg(feature = "time")]
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = parseChunk))]
pub fn parse_chunk(
    first: u32,
    present: &[u8],
    null_bad: bool,
    bytes: &[u8],
    offsets: &[u32],
    strict: bool,
    output: Output,
) -> Result<String> {
    let mut chunk = Chunk::new(first, present, null_bad);
    write(output, bytemuck::cast_slice(&chunk.parse(bytes, offsets, syntax(strict))?));
    Ok(bad_rows(&chunk))
}
