//! Layouts and IDs.

use flakeline::{Dialect, Encoding, Id, Layout, Result, Timestamp};

use crate::convert::Entry;
use crate::error::Outcome;
use crate::native::layout_to_bytes;
use crate::shared_buffer::{Input, Output};

fn unsigned(id: i64) -> Id {
    Id(id.cast_unsigned())
}

fn signed(id: Id) -> i64 {
    id.0.cast_signed()
}

#[derive(uniffi::Record)]
pub struct RawField {
    name: String,
    bits: i32,
    shift: i32,
}

#[derive(uniffi::Record)]
pub struct RawLayout {
    text: String,
    bytes: Vec<u8>,
    epoch_ms: i64,
    tick_ms: i64,
    fields: Vec<RawField>,
    last_id: i64,
    slots: i64,
    ids_per_tick: i64,
    expires_at_ms: i64,
    js_safe_until_ms: i64,
}

#[derive(uniffi::Record)]
pub struct RawBounds {
    first: i64,
    last: i64,
}

#[uniffi::export]
fn parse_layout(text: &str) -> Outcome<RawLayout> {
    let layout = Layout::parse(text)?;
    let capacity = layout.capacity();
    let fields = layout.fields().iter().map(|field| RawField {
        name: field.name().into(),
        bits: field.bits().cast_signed(),
        shift: field.shift().cast_signed(),
    });
    Ok(RawLayout {
        text: layout.to_string(),
        bytes: layout_to_bytes(layout).into(),
        epoch_ms: layout.epoch().unix_ms(),
        tick_ms: layout.tick_ms().into(),
        fields: fields.collect(),
        last_id: signed(layout.last_id()),
        slots: capacity.slots.cast_signed(),
        ids_per_tick: capacity.ids_per_tick.cast_signed(),
        expires_at_ms: capacity.expires_at_ms,
        js_safe_until_ms: capacity.js_safe_until_ms,
    })
}

#[uniffi::export]
fn presets() -> Vec<String> {
    flakeline::presets().map(|(name, _)| name.into()).collect()
}

/// Java decodes the IDs up to `last_id` with the fields' shifts, and asks here about the others.
#[uniffi::export]
fn check_id(layout: &str, id: i64) -> Outcome<()> {
    Layout::parse(layout)?.decode(unsigned(id))?;
    Ok(())
}

#[uniffi::export]
fn parse_dialect(name: &str) -> Outcome<String> {
    Ok(name.parse::<Dialect>()?.as_str().into())
}

#[uniffi::export]
fn sql(layout: &str, column: &str, dialect: &str) -> Outcome<String> {
    Ok(Layout::parse(layout)?.sql(column, dialect.parse()?)?)
}

#[uniffi::export]
fn compose(layout: &str, unix_ms: i64, sequence: i64, fields: Vec<Entry>) -> Outcome<i64> {
    let (layout, time) = (Layout::parse(layout)?, Timestamp::from_unix_ms(unix_ms)?);
    Ok(signed(layout.compose(time, sequence.cast_unsigned(), fields.iter().map(Entry::field))?))
}

#[uniffi::export]
fn bounds(layout: &str, start: i64, end: i64, all_bits: bool) -> Outcome<Option<RawBounds>> {
    let bounds = if all_bits { Layout::bounds_unsigned } else { Layout::bounds };
    let ids = bounds(&Layout::parse(layout)?, start, end);
    Ok(ids.map(|ids| RawBounds { first: signed(*ids.start()), last: signed(*ids.end()) }))
}

/// The presets' names.
#[uniffi::export]
fn guess_layouts(id: i64, now_ms: i64) -> Outcome<Vec<String>> {
    let guesses = flakeline::guess_layouts(unsigned(id), Timestamp::from_unix_ms(now_ms)?);
    Ok(guesses.map(|guess| guess.preset.into()).collect())
}

#[uniffi::export]
fn parse_encoding(name: &str) -> Outcome<String> {
    Ok(name.parse::<Encoding>()?.as_str().into())
}

pub fn format_id(input: &mut Input, output: &mut Output) -> Result<()> {
    output.bytes(flakeline::format_id(Id(input.unsigned()), input.one_of(Encoding::ALL)));
    Ok(())
}

pub fn parse_id(input: &mut Input, output: &mut Output) -> Result<()> {
    output.unsigned(flakeline::parse_id(input.bytes(), input.one_of(Encoding::ALL))?.0);
    Ok(())
}

/// A negative count becomes one that the core refuses.
pub fn shard(input: &mut Input, output: &mut Output) -> Result<()> {
    output.number(flakeline::shard(Id(input.unsigned()), input.number() as u32)?);
    Ok(())
}
