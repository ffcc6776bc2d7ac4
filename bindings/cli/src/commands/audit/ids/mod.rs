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

/// Find IDs that are repeated, out of order, in the future or rounded, and signs of overload or uneven sharding
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("values", |arg| arg.value_name("ID")))]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    ids: Values,

    /// The order that the rows should be in, for finding IDs whose time goes backwards; none skips that check
    #[arg(long, default_value = "auto", value_parser = ORDERS.map(|(name, _)| name))]
    order: String,

    /// Report IDs that are later than this time [default: the present]
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    now: Option<String>,

    /// How much later than --now an ID may be without being reported
    #[arg(long, value_name = "MS", default_value_t = Settings::DEFAULT.tolerance_ms)]
    tolerance_ms: u64,

    /// Check that `id % N` spreads the IDs evenly over this many shards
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
