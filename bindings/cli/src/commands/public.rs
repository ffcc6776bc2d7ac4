//! `flakeline public`

use std::env;

use flakeline::{Encoding, PublicIds, parse_id};
use flakeline_files::IdReader;

use crate::input::Values;
use crate::output::{Column, Format, Output, Value};
use crate::report::{Failure, Report, Result};

const KEYS_VARIABLE: &str = "FLAKELINE_PUBLIC_KEYS";
const KEY: &str = "Examples:
  flakeline public key";
const ENCODE: &str = "Examples:
  export FLAKELINE_PUBLIC_KEYS=$(flakeline public key); flakeline public encode --prefix ord 175928847299117063";
const DECODE: &str = "Examples:
  export FLAKELINE_PUBLIC_KEYS=$(flakeline public key); flakeline public encode -p ord 7 | flakeline public decode -p ord";

/// Encrypt IDs so that they reveal no time or machine, and decrypt them; keys come from FLAKELINE_PUBLIC_KEYS
#[derive(clap::Args)]
#[command(after_help = ENCODE)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a new random key
    #[command(after_help = KEY)]
    Key,
    /// Turn IDs into public IDs, with the first key in FLAKELINE_PUBLIC_KEYS
    #[command(after_help = ENCODE, mut_arg("values", |arg| arg.value_name("ID")))]
    Encode(Convert),
    /// Turn public IDs back into IDs, with any key in FLAKELINE_PUBLIC_KEYS
    #[command(after_help = DECODE, mut_arg("values", |arg| arg.value_name("PUBLIC_ID")))]
    Decode(Convert),
}

#[derive(clap::Args)]
struct Convert {
    /// The text before the underscore in each public ID, such as ord
    #[arg(short, long)]
    prefix: String,

    #[command(flatten)]
    values: Values,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        match self.action {
            Action::Key => {
                let mut bytes = [0; 32];
                getrandom::fill(&mut bytes).map_err(Failure::new)?;
                let key = bytes.map(|byte| format!("{byte:02x}")).concat();
                Output::record(format, &[("key", Value::Text(&key))])
            }
            Action::Encode(args) => args.run("public_id", format, report, |ids, text| {
                Ok(ids.encode(parse_id(text, Encoding::Decimal)?).to_string())
            }),
            Action::Decode(args) => {
                args.run("id", format, report, |ids, text| Ok(ids.decode(text)?.to_string()))
            }
        }
    }
}

impl Convert {
    fn run(
        &self,
        name: &str,
        format: Format,
        report: &Report,
        convert: fn(&PublicIds, &[u8]) -> Result<String>,
    ) -> Result {
        // The variable's own error would show its value.
        let keys = env::var(KEYS_VARIABLE).map_err(|_| {
            Failure::new(format!("set {KEYS_VARIABLE} to a key, or to several separated by commas; `flakeline public key` makes one"))
        })?;
        let ids = PublicIds::new(&self.prefix, &keys.split(',').collect::<Vec<_>>())?;
        let query = IdReader::new(None, Encoding::Decimal).query(self.values.column());
        Output::stream(format, Column::all(&[name]), self.values.is_live(), |out| {
            self.values
                .for_each(query, report, |text| out.row(&[Value::Text(&convert(&ids, text)?)]))
        })
    }
}
