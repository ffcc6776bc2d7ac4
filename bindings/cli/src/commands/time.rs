//! `flakeline time`

use flakeline::format_timestamp;
use flakeline_files::TimeReader;

use crate::input::Values;
use crate::output::{Column, Format, Output, Value};
use crate::report::{Report, Result};
use crate::time_options::TimeOptions;

const EXAMPLES: &str = "\
Examples:
  flakeline time 1741064767120 -250
  flakeline time 2025-03-04T08:06:07.120999+03:00
  flakeline time --unit s 1741064767
  flakeline time --unit days --zone UTC 45720.25
  flakeline time --zone Europe/Berlin \"2025-03-04 06:06:07.120\"
  echo 2025-03-04T05:06:07.120Z | flakeline time --strict --format json";

/// Convert times in most common formats to Unix milliseconds and RFC 3339
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("values", |arg| arg.value_name("TIME")))]
pub struct Args {
    /// Accept only numbers, and text in exactly the form 2025-03-04T05:06:07.120Z
    #[arg(long, conflicts_with = "zone")]
    strict: bool,

    #[command(flatten)]
    options: TimeOptions,

    #[command(flatten)]
    times: Values,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let reader = TimeReader { strict: self.strict, ..self.options.reader()? };
        let query = self.times.query("timestamp", self.strict, |cell| reader.is_time(cell));
        Output::stream(
            format,
            Column::all(&["unix_ms", "timestamp"]),
            self.times.is_live(),
            |out| {
                self.times.for_each(query, report, |text| {
                    let time = reader.read(text)?;
                    out.row(&[
                        Value::Number(time.unix_ms().into()),
                        Value::Text(&format_timestamp(time)),
                    ])
                })
            },
        )
    }
}
