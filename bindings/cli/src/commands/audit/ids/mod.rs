//! `flakeline audit ids`

mod show;

use flakeline_files::IdReader;
use flakeline_files::audit::ids::{Order, Rows, Settings};

use crate::input::Values;
use crate::options::{EncodingOption, LayoutOption};
use crate::output::Format;
use crate::report::{Failure, Report, Result, excerpt};
use crate::time_options::TimeOptions;

const ORDERS: [(&str, Order); 4] = [
    ("auto", Order::Auto),
    ("oldest-first", Order::OldestFirst),
    ("newest-first", Order::NewestFirst),
    ("none", Order::None),
];

const EXAMPLES: &str = "\
Examples:
  flakeline audit ids --layout twitter --file tweets.csv --column tweet_id
  flakeline new --layout twitter --slot 7 --count 1000 | flakeline audit ids --layout twitter --order oldest-first --shards 3";

/// Find duplicates, time reversals, future IDs, float damage, full sequences and uneven `id % n`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("values", |arg| arg.value_name("ID")))]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    ids: Values,

    /// The order in which the rows were issued, for finding time reversals
    #[arg(long, default_value = "auto", value_parser = ORDERS.map(|(name, _)| name))]
    order: String,

    /// The time that no ID should be after: RFC 3339 or Unix milliseconds [default: the present]
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    now: Option<String>,

    /// How far after that an ID may be
    #[arg(long, value_name = "MS", default_value_t = Settings::DEFAULT.tolerance_ms)]
    tolerance_ms: u64,

    /// The n of `id % n`
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT.shards, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    shards: u32,

    /// The most findings to list of each kind; all are counted
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT.limit)]
    limit: usize,

    #[command(flatten)]
    times: TimeOptions,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let encoding = self.encoding.get()?;
        let now = self.now.as_ref().map(|text| self.times.read(text, "--now")).transpose()?;
        let input =
            self.ids.open(IdReader::new(None, encoding).query(self.ids.column()), report)?;
        let layout = self.layout.or(input.linked_layout())?;
        let (reader, mut rows) = (IdReader::new(Some(&layout), encoding), Rows::new(&layout)?);
        input.read(|line, text, _| {
            let Some(text) = text else { return Ok(()) };
            let (id, _) =
                reader.read(text).map_err(|problem| Failure::from(problem).at(excerpt(text)))?;
            rows.push(line, id).map_err(Failure::limit)
        })?;
        let settings = Settings {
            // The clock is read last, since a live stream's IDs are made while it is being read.
            now: now.map_or_else(flakeline::now, Ok)?,
            tolerance_ms: self.tolerance_ms,
            shards: self.shards,
            order: ORDERS
                .iter()
                .find(|(name, _)| *name == self.order)
                .map_or(Order::Auto, |(_, order)| *order),
            limit: self.limit,
        };
        let audit = report.progress.during("checking", || rows.audit(&settings));
        show::write(&audit, encoding, format, report)
    }
}
