//! IDs and layouts. A layout crosses as its text.

use std::fmt::from_fn;

use bytemuck::cast_slice;
use flakeline_core::{Id, Layout, Timestamp, id as ids};
use flakeline_js_columns::Chunk;

use crate::binder::*;
use crate::error::{Result, bad_rows};
use crate::json::array;

/// A negative value becomes one that no field holds, so that the core names the field.
pub fn field_value(value: f64) -> u64 {
    if value < 0.0 { u64::MAX } else { value as u64 }
}

/// The presets' names.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen)]
pub fn presets() -> Vec<String> {
    ids::presets().map(|(name, _)| name.into()).collect()
}

/// `[text, epoch, tick, last ID, [[name, bits, shift], ...]]`. Neither text nor name needs an escape.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = layoutParse))]
pub fn layout_parse(layout: String) -> Result<String> {
    let layout = Layout::parse(layout)?;
    let fields = array(layout.fields().iter().map(|field| {
        from_fn(move |f| write!(f, r#"["{}",{},{}]"#, field.name(), field.bits(), field.shift()))
    }));
    let (epoch_ms, tick_ms, last_id) =
        (layout.epoch().unix_ms(), layout.tick_ms(), layout.last_id());
    Ok(format!(r#"["{layout}",{epoch_ms},{tick_ms},"{last_id}",{fields}]"#))
}

/// Slots, IDs per tick, the end of the layout's life, and the end of its IDs that are safe as numbers.
/// The count of slots is a power of two, so a float holds it.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = layoutCapacity))]
pub fn layout_capacity(layout: String) -> Result<Vec<f64>> {
    let limits = Layout::parse(layout)?.capacity();
    Ok(vec![
        limits.slots as f64,
        limits.ids_per_tick as f64,
        limits.expires_at_ms as f64,
        limits.js_safe_until_ms as f64,
    ])
}

/// Fails for an ID that the layout does not decode.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = layoutCheck))]
pub fn layout_check(layout: String, id: U64Argument) -> Result<()> {
    Layout::parse(layout)?.decode(Id(to_u64(id)))?;
    Ok(())
}

/// Decodes a chunk. `outputs` take the times, the sequences and each named field.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = decodeChunk))]
pub fn decode_chunk(
    first: u32,
    present: &[u8],
    null_bad: bool,
    ids: &[u64],
    signed: bool,
    layout: String,
    outputs: Vec<Output>,
) -> Result<String> {
    let mut chunk = Chunk::new(first, present, null_bad);
    let mut outputs = outputs.into_iter();
    chunk.decode(&Layout::parse(layout)?, ids, signed, &mut |bytes| {
        write(outputs.next().expect("an output for each column"), bytes);
    })?;
    Ok(bad_rows(&chunk))
}

/// A select list that decodes a column.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = layoutSql))]
pub fn layout_sql(layout: String, column: String, dialect: String) -> Result<String> {
    Ok(Layout::parse(layout)?.sql(&column, dialect.parse()?)?)
}

/// Builds an ID.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen)]
pub fn compose(
    layout: String,
    unix_ms: f64,
    sequence: f64,
    names: Vec<String>,
    values: &[f64],
) -> Result<u64> {
    let time = Timestamp::from_unix_ms(unix_ms as i64)?;
    let fields = names.into_iter().zip(values.iter().copied().map(field_value));
    Ok(Layout::parse(layout)?.compose(time, field_value(sequence), fields)?.0)
}

/// The first and last ID of a span of time, or nothing.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen)]
pub fn bounds(layout: String, start: f64, end: f64, unsigned: bool) -> Result<Vec<u64>> {
    let (layout, start, end) = (Layout::parse(layout)?, start as i64, end as i64);
    let ids = if unsigned { layout.bounds_unsigned(start, end) } else { layout.bounds(start, end) };
    Ok(ids.map_or(Vec::new(), |ids| vec![ids.start().0, ids.end().0]))
}

/// The names of the presets that give an ID a plausible time.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = guessLayouts))]
pub fn guess_layouts(id: U64Argument, now: f64) -> Result<Vec<String>> {
    let now = Timestamp::from_unix_ms(now as i64)?;
    Ok(ids::guess_layouts(Id(to_u64(id)), now).map(|guess| guess.preset.into()).collect())
}

/// Writes an ID.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = formatId))]
pub fn format_id(id: U64Argument, encoding: String) -> Result<String> {
    Ok((*ids::format_id(Id(to_u64(id)), encoding.parse()?)).into())
}

/// Reads an ID.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = parseId))]
pub fn parse_id(text: String, encoding: String) -> Result<u64> {
    Ok(ids::parse_id(text, encoding.parse()?)?.0)
}

/// An ID's shard.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen)]
pub fn shard(id: U64Argument, count: f64) -> Result<u32> {
    Ok(ids::shard(Id(to_u64(id)), count as u32)?)
}

/// The shards of a chunk.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = shardChunk))]
pub fn shard_chunk(
    first: u32,
    present: &[u8],
    null_bad: bool,
    ids: &[u64],
    signed: bool,
    count: f64,
    output: Output,
) -> Result<String> {
    let mut chunk = Chunk::new(first, present, null_bad);
    write(output, cast_slice(&chunk.shard(ids, signed, count as u32)?));
    Ok(bad_rows(&chunk))
}
