//! Layouts, and the IDs that they decode and compose.

use std::ffi::c_char;

use flakeline::{
    Columns, Id, Layout, Parts, Result, Timestamp, format_timestamp, guess_layouts, presets,
};
use flakeline_core::utf8;

use crate::Status;
use crate::boundary::{
    OutputBuffer, array, array_mut, call, invalid, parsed, terminated, unsigned, value,
    write_result,
};
use crate::error::flakeline_error;
use crate::rows::{flakeline_rows, with_rows};
use crate::time::FLAKELINE_TIMESTAMP_SIZE;

/// The most fields that a layout has besides `time` and `sequence`.
pub const FLAKELINE_MAX_FIELDS: usize = 7;
/// A capacity that holds any layout's text.
pub const FLAKELINE_LAYOUT_TEXT_SIZE: usize = 256;

/// How an ID's bits are divided. Fill one with `flakeline_layout_parse` and copy it freely. To
/// store or send one, use its text.
#[repr(C)]
pub struct flakeline_layout {
    /// Private.
    tag: u64,
    /// Private.
    opaque: [u64; 31],
}

const TAG: u64 = u64::from_le_bytes(*b"flklayt1");

const _: () = assert!(size_of::<Layout>() <= size_of::<[u64; 31]>());
const _: () = assert!(align_of::<Layout>() <= align_of::<u64>());
const _: () = assert!(FLAKELINE_MAX_FIELDS == Layout::MAX_FIELDS - 1);

impl From<Layout> for flakeline_layout {
    fn from(layout: Layout) -> Self {
        let mut opaque = [0; 31];
        // SAFETY: it fits, as asserted above, and `Layout` has no padding.
        unsafe { opaque.as_mut_ptr().cast::<Layout>().write(layout) };
        Self { tag: TAG, opaque }
    }
}

#[inline]
pub(crate) unsafe fn layout_at<'a>(layout: *const flakeline_layout) -> Result<&'a Layout> {
    // SAFETY: the header's rules. `Layout` is all integers, so any words are a valid one.
    unsafe {
        match value(layout)? {
            flakeline_layout { tag: TAG, opaque } => Ok(&*opaque.as_ptr().cast()),
            _ => Err(invalid("the layout is not set; parse one first")),
        }
    }
}

/// A field other than `time` and `sequence`.
#[repr(C)]
#[derive(Default)]
pub struct flakeline_field {
    /// Its name, NUL-terminated.
    pub name: [c_char; 17],
    /// Its value.
    pub value: u64,
}

impl flakeline_field {
    pub(crate) fn entry(&self) -> Result<(&str, u64)> {
        let name = unsigned(&self.name).split(|&byte| byte == 0).next().unwrap_or_default();
        Ok((utf8(name)?, self.value))
    }
}

/// A decoded ID.
#[repr(C)]
pub struct flakeline_parts {
    /// The ID itself.
    pub id: u64,
    /// The start of its tick.
    pub unix_ms: i64,
    /// The same time as canonical text, NUL-terminated.
    pub timestamp: [c_char; FLAKELINE_TIMESTAMP_SIZE],
    /// The `sequence` field, or 0 if the layout has none.
    pub sequence: u32,
    /// How many of `fields` are set.
    pub field_count: usize,
    /// The other fields, from the most significant.
    pub fields: [flakeline_field; FLAKELINE_MAX_FIELDS],
}

impl From<Parts<'_>> for flakeline_parts {
    #[inline]
    fn from(parts: Parts<'_>) -> Self {
        let mut out = Self {
            id: parts.id().0,
            unix_ms: parts.unix_ms(),
            timestamp: terminated(&format_timestamp(parts.timestamp())),
            sequence: parts.sequence(),
            field_count: 0,
            fields: Default::default(),
        };
        for (field, (name, value)) in out.fields.iter_mut().zip(parts.fields()) {
            *field = flakeline_field { name: terminated(name), value: value.into() };
            out.field_count += 1;
        }
        out
    }
}

/// The numbers of a decoded ID, without its text and names.
#[repr(C)]
pub struct flakeline_values {
    /// The start of its tick.
    pub unix_ms: i64,
    /// The `sequence` field, or 0 if the layout has none.
    pub sequence: u32,
    /// The values of `flakeline_layout_fields`, then zeros.
    pub fields: [u32; FLAKELINE_MAX_FIELDS],
}

/// What a layout can hold.
#[repr(C)]
pub struct flakeline_capacity {
    /// How many values the fields other than `time`, `sequence` and `clock_sequence` have together.
    pub slots: u64,
    /// How many IDs one slot has in one tick.
    pub ids_per_tick: u64,
    /// The first Unix millisecond after the layout's life.
    pub expires_at_ms: i64,
    /// The first Unix millisecond whose IDs may not fit a JavaScript number.
    pub js_safe_until_ms: i64,
}

/// A named run of bits in an ID.
#[repr(C)]
#[derive(Default)]
pub struct flakeline_field_bits {
    /// Its name, NUL-terminated.
    pub name: [c_char; 17],
    /// Its width.
    pub bits: u32,
    /// How many bits lie below it.
    pub shift: u32,
}

/// What a layout is made of.
#[repr(C)]
pub struct flakeline_layout_info {
    /// The time of tick 0, in Unix milliseconds.
    pub epoch_ms: i64,
    /// The length of one tick.
    pub tick_ms: u32,
    /// The largest ID that decodes.
    pub last_id: u64,
    /// How many of `fields` are set.
    pub field_count: usize,
    /// Every field, from the most significant. The first is `time`.
    pub fields: [flakeline_field_bits; 8],
}

const _: () = assert!(Layout::MAX_FIELDS == 8);

impl From<&Layout> for flakeline_layout_info {
    fn from(layout: &Layout) -> Self {
        let mut fields: [flakeline_field_bits; 8] = Default::default();
        for (out, field) in fields.iter_mut().zip(layout.fields()) {
            (out.name, out.bits, out.shift) =
                (terminated(field.name()), field.bits(), field.shift());
        }
        Self {
            epoch_ms: layout.epoch().unix_ms(),
            tick_ms: layout.tick_ms(),
            last_id: layout.last_id().0,
            field_count: layout.fields().len(),
            fields,
        }
    }
}

/// A well-known layout.
#[repr(C)]
pub struct flakeline_preset {
    /// Its name, NUL-terminated, which `flakeline_layout_parse` reads.
    pub name: [c_char; 32],
}

/// A run of IDs, with both ends included.
#[repr(C)]
pub struct flakeline_range {
    /// Whether there is no such ID. Then `first` is above `last`.
    pub empty: bool,
    /// The lowest ID.
    pub first: u64,
    /// The highest ID.
    pub last: u64,
}

/// A preset under which an ID has a plausible time.
#[repr(C)]
pub struct flakeline_guess {
    /// The preset's name, NUL-terminated.
    pub preset: [c_char; 32],
    /// The ID as that preset decodes it.
    pub parts: flakeline_parts,
}

/// Reads a preset's name or a layout's text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_layout_parse(
    text: *const c_char,
    text_length: usize,
    out: *mut flakeline_layout,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || Ok(parsed(text, text_length, |t| Layout::parse(t))?.into()))
    }
}

/// Writes a layout's canonical text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_layout_format(
    layout: *const flakeline_layout,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length)
            .write_result(error, || Ok(layout_at(layout)?.to_string()))
    }
}

/// Lists the fields other than `time` and `sequence`, from the most significant, with values of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_layout_fields(
    layout: *const flakeline_layout,
    out: *mut flakeline_field,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let names = layout_at(layout)?.named_fields().map(|field| terminated(field.name()));
            OutputBuffer(out, capacity, length)
                .fill(names.map(|name| flakeline_field { name, value: 0 }))
        })
    }
}

/// Gives a layout's epoch, its tick and where each field is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_layout_describe(
    layout: *const flakeline_layout,
    out: *mut flakeline_layout_info,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || layout_at(layout).map(Into::into)) }
}

/// Lists the presets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_presets(
    out: *mut flakeline_preset,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let all = presets().map(|(name, _)| flakeline_preset { name: terminated(name) });
    // SAFETY: the header's rules.
    unsafe { call(error, || OutputBuffer(out, capacity, length).fill(all)) }
}

/// Tells how many slots and IDs a layout has, and how long it lasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_layout_capacity(
    layout: *const flakeline_layout,
    out: *mut flakeline_capacity,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let flakeline::Capacity {
                slots, ids_per_tick, expires_at_ms, js_safe_until_ms, ..
            } = layout_at(layout)?.capacity();
            Ok(flakeline_capacity { slots, ids_per_tick, expires_at_ms, js_safe_until_ms })
        })
    }
}

/// Splits an ID into its parts. Bits above the layout's width are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_decode(
    layout: *const flakeline_layout,
    id: u64,
    out: *mut flakeline_parts,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Ok(layout_at(layout)?.decode(Id(id))?.into())) }
}

/// Like `flakeline_decode`, but faster, because it writes only numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_decode_values(
    layout: *const flakeline_layout,
    id: u64,
    out: *mut flakeline_values,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let (parts, mut fields) = (layout_at(layout)?.decode(Id(id))?, [0; _]);
            fields.iter_mut().zip(parts.values()).for_each(|(field, value)| *field = value);
            Ok(flakeline_values { unix_ms: parts.unix_ms(), sequence: parts.sequence(), fields })
        })
    }
}

/// Decodes a column of `count` IDs. `unix_ms` and `sequence` have `count` entries each. `fields`
/// receives the columns of `flakeline_layout_fields`, one after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_decode_many(
    layout: *const flakeline_layout,
    ids: *const u64,
    count: usize,
    rows: *const flakeline_rows,
    unix_ms: *mut i64,
    sequence: *mut u32,
    fields: *mut u32,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let (layout, ids) = (layout_at(layout)?, array(ids, count)?);
            let needed = count * layout.named_fields().count();
            let out = Columns {
                fields: OutputBuffer(fields, capacity, length).column(needed)?,
                unix_ms: array_mut(unix_ms, count)?,
                sequence: array_mut(sequence, count)?,
            };
            with_rows(rows, count, |_| None, |rows| layout.decode_many(ids, out, rows))
        })
    }
}

/// Builds the ID of a time, floored to the tick. Give each of the layout's fields once, in any
/// order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_compose(
    layout: *const flakeline_layout,
    unix_ms: i64,
    sequence: u64,
    fields: *const flakeline_field,
    field_count: usize,
    out: *mut u64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let (layout, time) = (layout_at(layout)?, Timestamp::from_unix_ms(unix_ms)?);
            let fields = array(fields, field_count)?.iter().map(flakeline_field::entry);
            Ok(layout.compose(time, sequence, fields.collect::<Result<Vec<_>>>()?)?.0)
        })
    }
}

/// Finds the IDs whose time is from `start_ms` up to, but not including, `end_ms`. They stop at
/// 2^63-1, to fit a BIGINT, unless `is_unsigned`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_bounds(
    layout: *const flakeline_layout,
    start_ms: i64,
    end_ms: i64,
    is_unsigned: bool,
    out: *mut flakeline_range,
    error: *mut flakeline_error,
) -> Status {
    let bounds = if is_unsigned { Layout::bounds_unsigned } else { Layout::bounds };
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            let ids = bounds(layout_at(layout)?, start_ms, end_ms).unwrap_or(Id(1)..=Id(0));
            Ok(flakeline_range { empty: ids.is_empty(), first: ids.start().0, last: ids.end().0 })
        })
    }
}

/// Lists each preset that dates an ID between its launch and `now_ms`. It never picks one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_guess_layouts(
    id: u64,
    now_ms: i64,
    out: *mut flakeline_guess,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            let guesses = guess_layouts(Id(id), Timestamp::from_unix_ms(now_ms)?);
            OutputBuffer(out, capacity, length).fill(guesses.map(|guess| flakeline_guess {
                preset: terminated(guess.preset),
                parts: guess.parts.into(),
            }))
        })
    }
}
