//! `--zone` and `--unit`: what a time leaves unsaid.

use flakeline::{Syntax, Timestamp, parse_timestamp};
use flakeline_files::{TimeReader, Unit};
use jiff::tz::{Offset, TimeZone};

use crate::report::{At, Failure, Result, excerpt};

#[derive(clap::Args)]
pub struct TimeOptions {
    /// The zone of times that have none: UTC, an offset such as +03:00, or a name such as Europe/Berlin
    #[arg(short, long, allow_hyphen_values = true)]
    zone: Option<String>,

    /// The unit of times that are numbers; days is a spreadsheet's date number [default: ms]
    #[arg(long, value_parser = ["s", "ms", "us", "ns", "days"])]
    unit: Option<String>,
}

impl TimeOptions {
    pub fn reader(&self) -> Result<TimeReader> {
        let unit = self.unit.as_deref().map(|unit| match unit {
            "s" => Unit::Unix(9),
            "ms" => Unit::Unix(6),
            "us" => Unit::Unix(3),
            "ns" => Unit::Unix(0),
            _ => Unit::Days,
        });
        Ok(TimeReader { zone: self.zone.as_deref().map(zone).transpose()?, unit, strict: false })
    }

    /// Reads the value of another option.
    pub fn read(&self, text: &str, option: &str) -> Result<Timestamp> {
        if self.unit.is_none() && matches!(text.parse(), Ok(1970..2100)) {
            return Err(Failure::new(format!(
                "{option}: {text} looks like a year; give a time such as {text}-01-01T00:00:00Z, or --unit ms"
            )));
        }
        self.reader()?.read(text.as_bytes()).at(option)
    }
}

pub fn zone(name: &str) -> Result<TimeZone> {
    rules(name).ok_or_else(|| {
        Failure::new(format!(
            "--zone: {} is not a zone; give UTC, an offset such as +03:00, or a name such as Europe/Berlin",
            excerpt(name.as_bytes())
        ))
    })
}

fn rules(name: &str) -> Option<TimeZone> {
    if !matches!(name.as_bytes(), [b'+' | b'-', ..] | [b'Z' | b'z']) {
        return TimeZone::get(name).ok().filter(|zone| !zone.is_unknown());
    }
    // The core reads the offset, so that it is spelled as in a time.
    let midnight = parse_timestamp(format!("1970-01-01T00:00:00{name}"), Syntax::General).ok()?;
    Offset::from_seconds((-midnight.unix_ms() / 1000).try_into().ok()?).ok().map(TimeZone::fixed)
}
