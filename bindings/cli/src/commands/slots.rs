//! `flakeline slots`

use flakeline::{format_timestamp, list_slots, repair_slot};

use crate::options::{LayoutOption, PoolOptions};
use crate::output::{Column, Format, Output, Value};
use crate::report::{Report, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline slots --layout twitter
  flakeline slots --layout twitter --store \"file://$PWD/state\" --pool orders --format json";

/// Show who holds each slot in a store, until when, and its ceiling: the time that its IDs may have reached
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,

    #[command(flatten)]
    pool: PoolOptions,

    /// Reset a free slot whose ceiling is far in the future, or whose state is damaged, to the present.
    /// If the slot really issued IDs with later times, THEY WILL BE ISSUED AGAIN
    #[arg(long, value_name = "SLOT")]
    repair: Option<u64>,

    /// With --repair, which value of the layout's clock_sequence field to reset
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
