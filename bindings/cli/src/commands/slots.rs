//! `flakeline slots`

use flakeline::{format_timestamp, list_slots, repair_slot};

use crate::options::{LayoutOption, PoolOptions};
use crate::output::{Column, Format, Output, Value};
use crate::report::{Report, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline slots --layout twitter
  flakeline slots --layout twitter --store \"file://$PWD/state\" --pool orders --format json";

/// Show each used slot's holder, expiry and ceiling
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,

    #[command(flatten)]
    pool: PoolOptions,

    /// Set a free slot's ceiling to the present, replacing damaged state too. IDs that were really
    /// issued with later times WILL BE ISSUED AGAIN
    #[arg(long, value_name = "SLOT")]
    repair: Option<u64>,

    /// Which of that slot's clock_sequence values to repair
    #[arg(long, value_name = "N", default_value_t = 0, requires = "repair")]
    clock_sequence: u64,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let (layout, options) = (self.layout.required()?, self.pool.get());
        if let Some(slot) = self.repair {
            repair_slot(&layout, &options, slot, self.clock_sequence)?;
            report.note(format_args!("the ceiling of slot {slot} is now the present"));
        }
        let slots = list_slots(&layout, &options)?;
        let columns = Column::all(&["slot", "clock_sequence", "holder", "expires_at", "ceiling"]);
        Output::stream(format, columns, false, |out| {
            slots.iter().try_for_each(|status| {
                if let Some(damage) = &status.damage {
                    report.finding(format_args!(
                        "slot {}: {}: {damage}",
                        status.slot,
                        damage.code()
                    ));
                }
                let [expires_at, ceiling] =
                    [status.expires_at, status.ceiling].map(|time| time.map(format_timestamp));
                out.row(&[
                    Value::Number(status.slot.into()),
                    Value::Number(status.clock_sequence.into()),
                    status.holder.as_deref().map_or(Value::Null, Value::Text),
                    expires_at.as_deref().map_or(Value::Null, Value::Text),
                    ceiling.as_deref().map_or(Value::Null, Value::Text),
                ])
            })
        })
    }
}
