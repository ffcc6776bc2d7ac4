//! Columns, which Java sends a chunk at a time so that every copy stays in the cache.
//!
//! Arrays are copied by region. Pinning them would hold up the garbage collector.
#![allow(clippy::too_many_arguments)]

use bytemuck::{cast_slice, cast_slice_mut};
use flakeline::{Columns, Error, Rows};
use flakeline_bridge::column::Chunk;
use flakeline_core::time::parse_timestamps_by;
use jni::Env;
use jni::errors::Result;
use jni::objects::{
    JBooleanArray, JByteArray, JCharArray, JClass, JIntArray, JLongArray, JPrimitiveArray,
    TypeArray,
};

use crate::convert::{narrow, utf8_up_to_fault};
use crate::error::{caught, serialized};
use crate::native::{LayoutBytes, layout_from_bytes, throw};
use crate::time::{parse, syntax};

fn read<T: TypeArray + Default>(
    env: &Env,
    array: &JPrimitiveArray<T>,
    start: i32,
    count: i32,
) -> Result<Vec<T>> {
    let mut values = vec![T::default(); count as usize];
    array.get_region(env, start, &mut values)?;
    Ok(values)
}

/// The last four arguments of each column call, and the class that throws its error.
struct ChunkCall<'local> {
    class: JClass<'local>,
    start: i32,
    count: i32,
    /// A flag for each row of the whole column, or null if no row is null.
    present: JBooleanArray<'local>,
    null_bad: bool,
}

impl<'local> ChunkCall<'local> {
    /// Gives the reports of the rows that became null, or null if none did.
    fn run(
        self,
        env: &mut Env<'local>,
        explain: impl Fn(usize) -> Option<Error>,
        call: impl FnOnce(Rows<'_>) -> flakeline::Result<()>,
    ) -> Result<JByteArray<'local>> {
        let mut present = if self.present.is_null() {
            vec![true; if self.null_bad { self.count as usize } else { 0 }]
        } else {
            read(env, &self.present, self.start, self.count)?
        };
        let mut errors = Vec::new();
        let report: &mut dyn FnMut(Error) = &mut |error| errors.push(error);
        let chunk = Chunk {
            first_row: self.start as usize,
            present: &mut present,
            on_bad_row: self.null_bad.then_some(report),
        };
        if let Err(error) = caught(|| chunk.run(explain, call)) {
            throw(env, &self.class, error.into())?;
        }
        if errors.is_empty() {
            return Ok(JByteArray::default());
        }
        env.byte_array_from_slice(&serialized(errors))
    }
}

/// `narrow` holds the sequences, then each other field, in columns of `size` rows.
pub fn decode_many<'local>(
    env: &mut Env<'local>,
    class: JClass<'local>,
    layout: JByteArray<'local>,
    ids: JLongArray<'local>,
    unix_ms: JLongArray<'local>,
    narrow: JIntArray<'local>,
    size: i32,
    start: i32,
    count: i32,
    present: JBooleanArray<'local>,
    null_bad: bool,
) -> Result<JByteArray<'local>> {
    let mut bytes: LayoutBytes = [0; _];
    layout.get_region(env, 0, cast_slice_mut(&mut bytes))?;
    let (layout, ids) = (layout_from_bytes(bytes), read(env, &ids, start, count)?);
    let (length, columns) = (ids.len(), 1 + layout.named_fields().count());
    let (mut times, mut values) = (vec![0; length], vec![0; columns * length]);
    let (sequence, fields) = values.split_at_mut(length);
    let out = Columns { unix_ms: &mut times, sequence, fields };
    let decode = |rows: Rows<'_>| layout.decode_many(cast_slice::<_, u64>(&ids), out, rows);
    let reports =
        ChunkCall { class, start, count, present, null_bad }.run(env, |_| None, decode)?;
    unix_ms.set_region(env, start, &times)?;
    for column in 0..columns {
        let values = cast_slice(&values[column * length..][..length]);
        narrow.set_region(env, column as i32 * size + start, values)?;
    }
    Ok(reports)
}

/// A negative count of shards becomes one that the core refuses.
pub fn shard_many<'local>(
    env: &mut Env<'local>,
    class: JClass<'local>,
    ids: JLongArray<'local>,
    shards: i32,
    out: JIntArray<'local>,
    start: i32,
    count: i32,
    present: JBooleanArray<'local>,
    null_bad: bool,
) -> Result<JByteArray<'local>> {
    let (ids, mut places) = (read(env, &ids, start, count)?, vec![0; count as usize]);
    let (ids, shards) = (cast_slice::<_, u64>(&ids), shards.cast_unsigned());
    let shard = |rows: Rows<'_>| flakeline::shard_many(ids, shards, &mut places, rows);
    let reports = ChunkCall { class, start, count, present, null_bad }.run(env, |_| None, shard)?;
    out.set_region(env, start, cast_slice(&places))?;
    Ok(reports)
}

/// Every row of `out` has the same width.
pub fn format_timestamps<'local>(
    env: &mut Env<'local>,
    class: JClass<'local>,
    unix_ms: JLongArray<'local>,
    out: JByteArray<'local>,
    start: i32,
    count: i32,
    present: JBooleanArray<'local>,
    null_bad: bool,
) -> Result<JByteArray<'local>> {
    let (times, mut texts) = (read(env, &unix_ms, start, count)?, vec![[0; 24]; count as usize]);
    let format = |rows: Rows<'_>| flakeline::format_timestamps(&times, &mut texts, rows);
    let reports =
        ChunkCall { class, start, count, present, null_bad }.run(env, |_| None, format)?;
    out.set_region(env, start * 24, cast_slice(texts.as_flattened()))?;
    Ok(reports)
}

/// `text` holds just this chunk's rows, end to end, and `offsets` has one more entry than those.
pub fn parse_timestamps<'local>(
    env: &mut Env<'local>,
    class: JClass<'local>,
    text: JCharArray<'local>,
    offsets: JIntArray<'local>,
    strict: bool,
    out: JLongArray<'local>,
    start: i32,
    count: i32,
    present: JBooleanArray<'local>,
    null_bad: bool,
) -> Result<JByteArray<'local>> {
    let (ends, mut times) = (read(env, &offsets, 0, count + 1)?, vec![0; count as usize]);
    let span = |row: usize| ends[row] as usize..ends[row + 1] as usize;
    let units = read(env, &text, 0, ends[count as usize])?;
    let bytes: Vec<u8> = units.iter().copied().map(narrow).collect();
    let reports = ChunkCall { class, start, count, present, null_bad }.run(
        env,
        |row| parse(&utf8_up_to_fault(&units[span(row)]), strict).err(),
        |rows| parse_timestamps_by(|row| &bytes[span(row)], syntax(strict), &mut times, rows),
    )?;
    out.set_region(env, start, &times)?;
    Ok(reports)
}
