//! The loops of the npm package's column calls. They are a crate of their own so that WebAssembly
//! has them built for speed, while the rest of the glue is built for size.

use std::cell::RefCell;

use bytemuck::{cast_slice, cast_vec};
use flakeline_core::id::{self as ids, Columns};
use flakeline_core::time::{self, Syntax};
use flakeline_core::{Error, Layout, Result, Rows};

/// Some consecutive rows of a column.
pub struct Chunk {
    first_row: usize,
    present: Vec<bool>,
    null_bad: bool,
    /// The errors of the rows that became null.
    pub bad_rows: Vec<Error>,
}

impl Chunk {
    /// `present` is 0 for each null row. Without `null_bad`, the first bad row fails the call.
    #[inline(never)]
    pub fn new(first_row: u32, present: &[u8], null_bad: bool) -> Self {
        let present = present.iter().map(|&byte| byte != 0).collect();
        Self { first_row: first_row as usize, present, null_bad, bad_rows: Vec::new() }
    }

    fn run(&mut self, call: &mut dyn FnMut(Rows<'_>) -> Result<()>) -> Result<()> {
        let Self { first_row, present, null_bad, bad_rows } = self;
        let mut report = |error| bad_rows.push(error);
        let on_bad_row = if *null_bad { Some(&mut report as _) } else { None };
        flakeline_bridge::column::Chunk { first_row: *first_row, present, on_bad_row }
            .run(|_| None, call)
    }

    /// Gives `take` the bytes of the times, of the sequences, and of each named field.
    #[inline(never)]
    pub fn decode(
        &mut self,
        layout: &Layout,
        ids: &[u64],
        signed: bool,
        take: &mut dyn FnMut(&[u8]),
    ) -> Result<()> {
        thread_local! {
            /// Zeroing new memory would add a tenth to the call, and every row is overwritten.
            static SCRATCH: RefCell<(Vec<i64>, Vec<u32>)> = const { RefCell::new((Vec::new(), Vec::new())) };
        }
        let (count, columns) = (ids.len(), 1 + layout.named_fields().count());
        SCRATCH.with_borrow_mut(|(times, values)| {
            times.resize(count, 0);
            values.resize(count * columns, 0);
            self.run(&mut |rows| {
                let (sequence, fields) = values.split_at_mut(count);
                let out = Columns { unix_ms: times, sequence, fields };
                match signed {
                    true => layout.decode_many::<i64>(cast_slice(ids), out, rows),
                    false => layout.decode_many(ids, out, rows),
                }
            })?;
            to_floats(times);
            take(cast_slice(times));
            (0..columns).for_each(|column| take(cast_slice(&values[column * count..][..count])));
            Ok(())
        })
    }

    /// Each ID's shard.
    #[inline(never)]
    pub fn shard(&mut self, ids: &[u64], signed: bool, count: u32) -> Result<Vec<u32>> {
        let mut shards = vec![0; ids.len()];
        self.run(&mut |rows| match signed {
            true => ids::shard_many::<i64>(cast_slice(ids), count, &mut shards, rows),
            false => ids::shard_many(ids, count, &mut shards, rows),
        })?;
        Ok(shards)
    }

    /// Each time's text.
    #[inline(never)]
    pub fn format(&mut self, times: &[f64]) -> Result<Vec<[u8; 24]>> {
        let times: Vec<_> = times.iter().map(|&time| time as i64).collect();
        let mut texts = vec![[0; 24]; times.len()];
        self.run(&mut |rows| time::format_timestamps(&times, &mut texts, rows))?;
        Ok(texts)
    }

    /// Each text's time. A text runs from its offset in `bytes` to the next offset.
    #[inline(never)]
    pub fn parse(&mut self, bytes: &[u8], offsets: &[u32], syntax: Syntax) -> Result<Vec<f64>> {
        let mut times = vec![0; self.present.len()];
        let text = |row: usize| &bytes[offsets[row] as usize..offsets[row + 1] as usize];
        self.run(&mut |rows| time::parse_timestamps_by(text, syntax, &mut times, rows))?;
        to_floats(&mut times);
        Ok(cast_vec(times))
    }
}

/// Gives times the bits of JavaScript's numbers, which hold every time of the years 0000 to 9999.
fn to_floats(times: &mut [i64]) {
    // Near this float, one step of its bits is 1. Unlike a cast, adding to it has a vector form.
    const BIAS: f64 = 6_755_399_441_055_744.0;
    for time in times {
        let biased = f64::from_bits(BIAS.to_bits().wrapping_add_signed(*time));
        *time = (biased - BIAS).to_bits() as i64;
    }
}
