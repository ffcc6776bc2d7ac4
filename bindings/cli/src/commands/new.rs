//! `flakeline new`

use std::ops::RangeInclusive;

use flakeline::{Id, IdGenerator, IdOptions, SegmentGenerator, SegmentOptions, format_id};

use crate::options::{self, EncodingOption, LayoutOption, PoolOptions, given};
use crate::output::{Column, Format, Output, Value};
use crate::report::{At, Result};
use crate::signals::tidy_on_signal;

/// Bounds the memory of a large count, and the gap that a closed pipe leaves.
const BATCH: u64 = 65_536;

const EXAMPLES: &str = "\
Examples:
  flakeline new --layout twitter --slot 7
  flakeline new --layout tsid --slots 8-15 --store file: --count 3 --encoding crockford32
  flakeline new --counter invoices --start 1000 --store file:";

/// Generate IDs that never repeat, or numbers from a named counter
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,

    /// How many IDs or numbers to print
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,

    /// Use this slot; without a store, no other machine may use it
    #[arg(long)]
    slot: Option<u64>,

    /// Use any free slot in this range, which includes both ends
    #[arg(long, value_name = "FIRST-LAST", value_parser = range)]
    slots: Option<RangeInclusive<u64>>,

    /// Use any free slot with these field values, such as datacenter=1; repeat the option or separate with commas
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = options::field)]
    field: Vec<(String, u64)>,

    #[command(flatten)]
    pool: PoolOptions,

    /// If the clock steps back: refuse (fail), hold (count on from the last time) or switch (take another slot) [default: refuse]
    #[arg(long, value_name = "POLICY")]
    on_rollback: Option<String>,

    /// Start each tick's sequence at a random value below N, so that `id % N` fills N shards evenly
    #[arg(long, value_name = "N")]
    spread: Option<u64>,

    /// How long to wait for a free slot [default: long enough for a crashed holder's lease to end]
    #[arg(long, value_name = "MS")]
    open_timeout_ms: Option<u64>,

    /// Print rising numbers from the counter of this name instead of IDs; they hold no time, and may have gaps
    #[arg(long, value_name = "NAME", conflicts_with_all = ["slot", "slots", "field", "pool", "on_rollback", "spread", "open_timeout_ms"])]
    counter: Option<String>,

    /// With --counter, print no number below this
    #[arg(long, requires = "counter")]
    start: Option<u64>,

    #[command(flatten)]
    encoding: EncodingOption,
}

fn range(text: &str) -> std::result::Result<RangeInclusive<u64>, &'static str> {
    let ends = text
        .split_once('-')
        .and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    ends.ok_or("expected FIRST-LAST, such as 8-15")
}

impl Args {
    pub fn run(self, format: Format) -> Result {
        let encoding = self.encoding.get()?;
        let write = |take: &dyn Fn(usize) -> Result<Vec<Id>>| {
            Output::stream(format, Column::all(&["id"]), false, |out| {
                for done in (0..self.count).step_by(BATCH as usize) {
                    for id in take(BATCH.min(self.count - done) as usize)? {
                        out.row(&[Value::Text(&format_id(id, encoding))])?;
                    }
                }
                Ok(())
            })
        };
        if let Some(name) = &self.counter {
            let numbers = self.numbers(name)?;
            return write(&|count| Ok(numbers.take(count)?.into_iter().map(Id).collect()));
        }
        let ids = self.ids()?;
        // Closing gives the slot back. If that fails, its lease runs out instead.
        tidy_on_signal(|| ids.close(), || write(&|count| Ok(ids.take(count)?)))
    }

    fn ids(&self) -> Result<IdGenerator> {
        let policy = self.on_rollback.as_deref().map(str::parse).transpose().at("--on-rollback")?;
        let options = given(self.pool.get(), self.slot, IdOptions::slot);
        let options = given(options, self.slots.clone(), IdOptions::slots);
        let options = given(options, self.spread, IdOptions::spread);
        let options = given(options, policy, IdOptions::on_rollback);
        let options = given(options, self.open_timeout_ms, IdOptions::open_timeout_ms);
        let options =
            self.field.iter().fold(options, |options, (name, value)| options.field(name, *value));
        Ok(IdGenerator::open(&self.layout.required()?, options)?)
    }

    fn numbers(&self, name: &str) -> Result<SegmentGenerator> {
        // The count is known, so blocks of that size keep the gaps small.
        let step = self.count.clamp(1, BATCH);
        let options = SegmentOptions::new().step(step).max_step(step);
        let options = given(options, self.pool.store.as_deref(), SegmentOptions::store);
        let options = given(options, self.pool.timeout_ms, SegmentOptions::timeout_ms);
        Ok(SegmentGenerator::open(name, given(options, self.start, SegmentOptions::start))?)
    }
}
