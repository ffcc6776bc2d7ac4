//! `flakeline compose`

use flakeline::format_id;

use crate::options::{self, EncodingOption, LayoutOption};
use crate::output::{Format, Output, Value};
use crate::report::Result;
use crate::time_options::TimeOptions;

const EXAMPLES: &str = "\
Examples:
  flakeline compose --layout discord --time 2016-04-30T11:18:25.796Z --sequence 7 --field worker=1,process=0
  flakeline compose --layout tsid --time 1741064767120 --field node=3 --encoding crockford32";

/// Build the ID that has a given time, sequence and fields
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,

    /// The ID's time, such as 2025-03-04T05:06:07Z or Unix milliseconds; it is rounded down to the layout's tick
    #[arg(short, long)]
    time: String,

    /// The number that tells apart the IDs of one tick
    #[arg(short, long, default_value_t = 0, value_parser = options::field_value)]
    sequence: u64,

    /// The value of each of the layout's other fields, such as worker=1; repeat the option or separate with commas
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = options::field)]
    field: Vec<(String, u64)>,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    times: TimeOptions,
}

impl Args {
    pub fn run(self, format: Format) -> Result {
        let (layout, encoding) = (self.layout.required()?, self.encoding.get()?);
        let time = self.times.read(&self.time, "--time")?;
        let id = layout.compose(time, self.sequence, self.field)?;
        Output::record(format, &[("id", Value::Text(&format_id(id, encoding)))])
    }
}
