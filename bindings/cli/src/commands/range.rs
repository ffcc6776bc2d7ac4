//! `flakeline range`

use crate::options::LayoutOption;
use crate::output::{Column, Format, Output, Value};
use crate::report::{Report, Result};
use crate::time_options::TimeOptions;

const EXAMPLES: &str = "\
Examples:
  flakeline range --layout twitter --start 2025-03-04T00:00:00Z --end 2025-03-05T00:00:00Z
  flakeline range --layout discord --start 2090-01-01T00:00:00Z --end 2091-01-01T00:00:00Z --unsigned";

/// Give the first and last ID of a span of time, for SQL's BETWEEN
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,

    /// The first time in the span, such as 2025-03-04T00:00:00Z or Unix milliseconds
    #[arg(long, value_name = "TIME")]
    start: String,

    /// The first time after the span
    #[arg(long, value_name = "TIME")]
    end: String,

    /// Allow IDs above 2^63-1, which do not fit a signed BIGINT
    #[arg(long)]
    unsigned: bool,

    #[command(flatten)]
    times: TimeOptions,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let layout = self.layout.required()?;
        let start = self.times.read(&self.start, "--start")?;
        let end = self.times.read(&self.end, "--end")?;
        let unsigned = layout.bounds_unsigned(start, end);
        let bounds = if self.unsigned { unsigned.clone() } else { layout.bounds(start, end) };
        Output::stream(format, Column::all(&["first", "last"]), false, |out| {
            match (bounds, unsigned) {
                (Some(ids), _) => out.row(&[Value::Id(*ids.start()), Value::Id(*ids.end())])?,
                (None, Some(_)) => report.finding("every ID of this span is above 2^63-1; give --unsigned"),
                (None, None) => report.finding(format!(
                    "no ID of this layout has a time from {start} until {end}; --start must be before --end, and the span must include a tick between the layout's epoch and its expiry"
                )),
            }
            Ok(())
        })
    }
}
