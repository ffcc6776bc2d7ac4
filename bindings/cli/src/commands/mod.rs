//! The commands, one to a file.

mod audit;
mod clock;
mod completions;
mod compose;
mod decode;
mod layout;
mod new;
mod partition;
mod public;
mod range;
mod slots;
mod time;

use crate::output::Format;
use crate::report::{Report, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline decode --layout discord 175928847299117063
  flakeline new --layout twitter --slot 7
  flakeline time 1741064767120
  flakeline help decode

A layout says how an ID's bits divide into a time, fields such as a worker, and a sequence.
A slot is one set of values for those fields, which only one generator may use at a time.

Exit status: 0 if all is well, 1 if there were findings or bad rows, 2 if the command could not finish.";

/// Make, decode and check Snowflake IDs, timestamps, logical clocks and Kafka messages
#[derive(clap::Parser)]
#[command(name = "flakeline", bin_name = "flakeline", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The output format; json writes one object on each line
    #[arg(long, global = true, value_enum, default_value_t, display_order = 100)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Command {
    Decode(decode::Args),
    Compose(compose::Args),
    Range(range::Args),
    Layout(layout::Args),
    Time(time::Args),
    Clock(clock::Args),
    New(Box<new::Args>),
    Slots(slots::Args),
    Public(public::Args),
    Partition(partition::Args),
    Audit(audit::Args),
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self, report: &Report) -> Result {
        match self.command {
            Command::Decode(args) => args.run(self.format, report),
            Command::Compose(args) => args.run(self.format),
            Command::Range(args) => args.run(self.format, report),
            Command::Layout(args) => args.run(self.format),
            Command::Time(args) => args.run(self.format, report),
            Command::Clock(args) => args.run(self.format, report),
            Command::New(args) => args.run(self.format),
            Command::Slots(args) => args.run(self.format, report),
            Command::Public(args) => args.run(self.format, report),
            Command::Partition(args) => args.run(self.format, report),
            Command::Audit(args) => args.run(self.format, report),
            Command::Completions(args) => args.run(),
        }
    }
}
