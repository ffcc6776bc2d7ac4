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

    /// The start of the span, included: RFC 3339 or Unix milliseconds
    #[arg(long, value_name = "TIME")]
    start: String,

    /// The end of the span, excluded
    #[arg(long, value_name = "TIME")]
    end: String,

    /// Go past 2^63-1, where a BIGINT ends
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
                    "no ID of this layout has a time from {start} until {end}; check the order of the two, and the layout's life and tick"
                )),
            }
            Ok(())
        })
    }
}
