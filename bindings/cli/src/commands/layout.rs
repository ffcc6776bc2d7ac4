//! `flakeline layout`

use std::io::{self, Write};

use flakeline::{Layout, Timestamp, format_timestamp, presets};

use crate::output::{Column, Format, Output, Value};
use crate::report::{At, Failure, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline layout
  flakeline layout discord
  flakeline layout discord --sql postgres --column message_id
  flakeline layout epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12 --format json";

/// List the built-in layouts (presets), describe one layout, or print SQL that decodes its IDs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A preset's name, or your own layout as in the last example [default: list the presets]
    layout: Option<String>,

    /// Print the SELECT expressions that decode a column of IDs, for postgres, mysql, duckdb or spark
    #[arg(long, value_name = "DIALECT", requires = "layout")]
    sql: Option<String>,

    /// With --sql, the column that holds the IDs
    #[arg(short, long, value_name = "NAME", default_value = "id", requires = "sql")]
    column: String,
}

impl Args {
    pub fn run(self, format: Format) -> Result {
        match (self.layout, self.sql) {
            (Some(text), Some(dialect)) => sql(&text.parse()?, &self.column, &dialect, format),
            (Some(text), None) => describe(&text.parse()?, format),
            (None, _) => Output::stream(format, Column::all(&["name", "layout"]), false, |out| {
                presets().try_for_each(|(name, layout)| {
                    out.row(&[Value::Text(name), Value::Text(&layout.to_string())])
                })
            }),
        }
    }
}

fn sql(layout: &Layout, column: &str, dialect: &str, format: Format) -> Result {
    let text = layout.sql(column, dialect.parse().at("--sql")?).at("--column")?;
    match format {
        // A table would escape the line breaks, and this text is for a database.
        Format::Table => writeln!(io::stdout(), "{text}").map_err(Failure::Write),
        _ => Output::record(format, &[("sql", Value::Text(&text))]),
    }
}

fn describe(layout: &Layout, format: Format) -> Result {
    let capacity = layout.capacity();
    let pairs = layout.fields().iter().map(|field| match format {
        Format::Json => format!("{:?}:{}", field.name(), field.bits()),
        _ => format!("{}={}", field.name(), field.bits()),
    });
    let pairs: Vec<_> = pairs.collect();
    let bits =
        if format == Format::Json { format!("{{{}}}", pairs.join(",")) } else { pairs.join(" ") };
    // A layout that outlives the year 9999 ends at an instant that has no text.
    let [expires_at, js_safe_until] = [capacity.expires_at_ms, capacity.js_safe_until_ms]
        .map(|unix_ms| Timestamp::from_unix_ms(unix_ms).ok().map(format_timestamp));
    Output::record(
        format,
        &[
            ("layout", Value::Text(&layout.to_string())),
            ("epoch", Value::Text(&format_timestamp(layout.epoch()))),
            ("tick_ms", Value::Number(layout.tick_ms().into())),
            ("fields", Value::Json(bits.as_bytes())),
            ("slots", Value::Number(capacity.slots.into())),
            ("ids_per_tick", Value::Number(capacity.ids_per_tick.into())),
            ("expires_at", expires_at.as_deref().map_or(Value::Null, Value::Text)),
            ("expires_at_ms", Value::Number(capacity.expires_at_ms.into())),
            ("js_safe_until", js_safe_until.as_deref().map_or(Value::Null, Value::Text)),
            ("js_safe_until_ms", Value::Number(capacity.js_safe_until_ms.into())),
        ],
    )
}
