//! `flakeline clock`

use flakeline::{HybridStamp, LamportStamp, VectorClock, format_timestamp};

use crate::input::Values;
use crate::output::{Column, Format, Output, Value};
use crate::report::{At, Report, Result};

const EXAMPLES: &str = r#"Examples:
  flakeline clock compare '{"a":1}' '{"a":2,"b":1}'
  flakeline clock hybrid 2025-03-04T05:06:07.120Z-000a-node"#;
const COMPARE: &str = r#"Examples:
  flakeline clock compare '{"p":2,"q":5}' '{"q":5,"r":1}'"#;
const MERGE: &str = r#"Examples:
  flakeline clock merge '{"p":2,"q":5}' '{"q":6,"r":1}'"#;
const INCREMENT: &str = r#"Examples:
  flakeline clock increment '{"p":2}' q"#;
const LAMPORT: &str = "Examples:
  flakeline clock lamport 0000000000000042-node";
const HYBRID: &str = "Examples:
  flakeline clock hybrid 2025-03-04T05:06:07.120Z-000a-node";

/// Compare, merge and increment vector clocks, and read Lamport and hybrid stamps
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say whether one vector clock is before, after, equal to or concurrent with another
    #[command(after_help = COMPARE)]
    Compare {
        /// A JSON object of counters
        clock: String,
        /// The clock to compare it with
        other: String,
    },
    /// Merge vector clocks, keeping each node's highest counter
    #[command(after_help = MERGE)]
    Merge {
        /// JSON objects of counters
        #[arg(required = true, value_name = "CLOCK")]
        clocks: Vec<String>,
    },
    /// Add one to a node's counter in a vector clock
    #[command(after_help = INCREMENT)]
    Increment {
        /// A JSON object of counters
        clock: String,
        /// The node's name
        node: String,
    },
    /// Split Lamport stamps into counter and node
    #[command(after_help = LAMPORT, mut_arg("values", |arg| arg.value_name("STAMP")))]
    Lamport(Values),
    /// Split hybrid stamps into time, counter and node
    #[command(after_help = HYBRID, mut_arg("values", |arg| arg.value_name("STAMP")))]
    Hybrid(Values),
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let write = |clock: VectorClock| {
            Output::record(format, &[("clock", Value::Json(clock.to_json().as_bytes()))])
        };
        match self.action {
            Action::Compare { clock, other } => {
                let order = vector(&clock, 1)?.compare(&vector(&other, 2)?);
                Output::record(format, &[("order", Value::Text(order.as_str()))])
            }
            Action::Merge { clocks } => {
                let mut merged = VectorClock::new();
                for (number, clock) in (1..).zip(&clocks) {
                    merged = merged.merge(&vector(clock, number)?)?;
                }
                write(merged)
            }
            Action::Increment { clock, node } => write(vector(&clock, 1)?.increment(&node)?),
            Action::Lamport(stamps) => lamport(&stamps, format, report),
            Action::Hybrid(stamps) => hybrid(&stamps, format, report),
        }
    }
}

fn vector(json: &str, number: usize) -> Result<VectorClock> {
    VectorClock::from_json(json).at(&format!("argument {number}"))
}

/// A node's name may end in any character, so nothing is trimmed from a stamp.
const VERBATIM: bool = true;

fn lamport(stamps: &Values, format: Format, report: &Report) -> Result {
    Output::stream(format, Column::all(&["counter", "node"]), stamps.is_live(), |out| {
        stamps.for_each(
            stamps.query("stamp", VERBATIM, |text| LamportStamp::parse(text).is_ok()),
            report,
            |text| {
                let stamp = LamportStamp::parse(text)?;
                out.row(&[Value::Number(stamp.counter().into()), Value::Text(stamp.node())])
            },
        )
    })
}

fn hybrid(stamps: &Values, format: Format, report: &Report) -> Result {
    let columns = Column::all(&["unix_ms", "timestamp", "counter", "node"]);
    Output::stream(format, columns, stamps.is_live(), |out| {
        stamps.for_each(
            stamps.query("stamp", VERBATIM, |text| HybridStamp::parse(text).is_ok()),
            report,
            |text| {
                let stamp = HybridStamp::parse(text)?;
                out.row(&[
                    Value::Number(stamp.timestamp().unix_ms().into()),
                    Value::Text(&format_timestamp(stamp.timestamp())),
                    Value::Number(stamp.counter().into()),
                    Value::Text(stamp.node()),
                ])
            },
        )
    })
}
