//! `flakeline decode`

mod keep;
mod names;
mod rounding;

use flakeline::{Encoding, Id, Layout, Parts, Timestamp, guess_layouts, presets};
use flakeline_files::{IdReader, Value as Pasted, read_value, scan};
use jiff::tz::TimeZone;

use crate::input::Values;
use crate::options::{EncodingOption, LayoutOption};
use crate::output::{Column, Format, Output, Value};
use crate::report::{Failure, Report, Result};
use crate::time_options::zone;
use keep::Keeper;
use names::Wanted;
use rounding::Rounding;

const EXAMPLES: &str = "\
Examples:
  flakeline decode --layout discord 175928847299117063
  flakeline decode 1050118621198921728
  flakeline decode --layout instagram --encoding shortcode aye83DjauH
  echo 1050118621198921728 | flakeline decode --layout twitter --format json
  flakeline decode --layout twitter --file tweets.csv --column tweet_id --format csv
  flakeline decode --layout twitter --file tweets.csv --column tweet_id --keep --format csv
  flakeline decode --zone Europe/Berlin https://x.com/i/status/1050118621198921728
  echo saved order=1050118621198921728 | flakeline decode --layout twitter --scan";

/// A scanned number may be this far ahead, since clocks differ.
const SCAN_AHEAD_MS: i64 = 86_400_000;

/// Show the time and fields in IDs or links; without --layout, try every preset
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("values", |arg| arg.value_name("ID")))]
pub struct Args {
    #[command(flatten)]
    layout: LayoutOption,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    ids: Values,

    /// Keep the input's columns, and add the decoded ones after them
    #[arg(short, long, conflicts_with = "values")]
    keep: bool,

    /// With --keep, start the name of each added column with this text
    #[arg(long, value_name = "TEXT", requires = "keep")]
    prefix: Option<String>,

    /// Find the IDs, links and mentions in any text, such as a log
    #[arg(long, conflicts_with_all = ["keep", "column", "encoding"])]
    scan: bool,

    /// Add the local time in this zone: an offset such as +03:00, or a name such as Europe/Berlin
    #[arg(short, long, allow_hyphen_values = true)]
    zone: Option<String>,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let (layout, encoding) = (self.layout.optional()?, self.encoding.get()?);
        let zone = self.zone.as_deref().map(zone).transpose()?;
        let decoder = Decoder {
            reader: IdReader::new(layout.as_ref(), encoding),
            layout: layout.as_ref(),
            encoding,
            zone: zone.as_ref(),
        };
        if self.keep {
            return self.keep(&decoder, format, report);
        } else if self.scan {
            return self.scan(&decoder, format, report);
        }
        let mut rounding = Rounding::default();
        Output::stream(format, decoder.columns(), self.ids.is_live(), |out| {
            self.ids.for_each(decoder.reader.query(self.ids.column()), report, |text| {
                rounding.see(text);
                decoder.decode(text, |values| out.row(values))
            })
        })?;
        rounding.warn(report);
        Ok(())
    }

    fn keep(&self, decoder: &Decoder<'_>, format: Format, report: &Report) -> Result {
        report.progress.give_way_to_rows();
        let input = self.ids.open(decoder.reader.query(self.ids.column()), report)?;
        let layout = self.layout.or(input.linked_layout())?;
        let wanted = Wanted {
            layout: &layout,
            format,
            prefix: self.prefix.as_deref().unwrap_or_default(),
            id: decoder.encoding != Encoding::Decimal || input.linked_layout().is_some(),
            zone: decoder.zone,
        };
        let reader = IdReader::new(Some(&layout), decoder.encoding);
        let mut keeper = Keeper::new(wanted, reader, self.ids.column().unwrap_or("id"), report);
        let mut rounding = Rounding::default();
        Output::stream(format, Vec::new(), self.ids.is_live(), |out| {
            let heading = input.read(|line, text, whole| {
                rounding.see(text.unwrap_or_default());
                keeper.row(out, line, text, whole)
            })?;
            keeper.finish(out, heading.as_ref());
            Ok(())
        })?;
        rounding.warn(report);
        Ok(())
    }

    /// Any text has long numbers that are no IDs, so those are only counted.
    fn scan(&self, decoder: &Decoder<'_>, format: Format, report: &Report) -> Result {
        let (columns, mut others) = ([Column::all(&["line"]), decoder.columns()].concat(), 0u64);
        Output::stream(format, columns, self.ids.is_live(), |out| {
            self.ids.for_each_line(report, |line, text| {
                for word in scan(&String::from_utf8_lossy(text)) {
                    let latest = i128::from(flakeline::now()?.unix_ms() + SCAN_AHEAD_MS);
                    let decoded = decoder.decode(word.as_bytes(), |values| match values[1] {
                        Value::Number(unix_ms) if unix_ms > latest => {
                            Err(Failure::new("its time is in the future"))
                        }
                        _ => out.row(&[&[Value::Number(line.into())], values].concat()),
                    });
                    match decoded {
                        Err(Failure::Message(_))
                            if word.bytes().all(|byte| byte.is_ascii_digit()) =>
                        {
                            others += 1
                        }
                        Err(Failure::Message(cause)) => {
                            report.finding(format_args!("line {line}: {cause}"))
                        }
                        other => other?,
                    }
                }
                Ok(())
            })
        })?;
        if others > 0 {
            report.note(format_args!(
                "long numbers that were skipped because they do not decode to a past time: {others}"
            ));
        }
        Ok(())
    }
}

struct Decoder<'a> {
    reader: IdReader<'a>,
    layout: Option<&'a Layout>,
    encoding: Encoding,
    zone: Option<&'a TimeZone>,
}

impl Decoder<'_> {
    fn columns(&self) -> Vec<Column> {
        let mut columns = Column::all(&["id", "unix_ms", "timestamp", "sequence", "fields"]);
        match self.layout {
            Some(layout) => {
                columns[4] =
                    Column::spread("fields", layout.named_fields().map(|field| field.name()))
            }
            None => columns.insert(1, Column::new("layout")),
        }
        columns.extend(self.zone.map(|_| Column::new("local_time")));
        columns
    }

    /// Writes one row, or without a layout, one for each that could have made the ID.
    fn decode(&self, text: &[u8], mut write: impl FnMut(&[Value<'_>]) -> Result) -> Result {
        if let Some(layout) = self.layout {
            return with_values(&layout.decode(self.reader.read(text)?.0)?, self.zone, write);
        } else if let Ok(Pasted::Foreign { kind, time }) = read_value(text, self.encoding) {
            let local = self.zone.map(|zone| local_time(time, zone));
            let row = [
                Value::Kept(text),
                Value::Text(kind),
                Value::Number(time.unix_ms().into()),
                Value::Time(time),
                Value::Null,
                Value::Null,
            ];
            return write(
                &row.into_iter().chain(local.as_deref().map(Value::Text)).collect::<Vec<_>>(),
            );
        }
        let (id, linked) = self.reader.read(text)?;
        candidates(id, linked)?.iter().try_for_each(|(name, parts)| {
            with_values(parts, self.zone, |values| {
                write(&[&[values[0], Value::Text(name)], &values[1..]].concat())
            })
        })
    }
}

fn candidates(id: Id, linked: Option<&str>) -> Result<Vec<(&'static str, Parts<'static>)>> {
    if let Some((name, layout)) = presets().find(|(name, _)| Some(*name) == linked) {
        return Ok(vec![(name, layout.decode(id)?)]);
    }
    let guesses: Vec<_> =
        guess_layouts(id, flakeline::now()?).map(|guess| (guess.preset, guess.parts)).collect();
    match guesses.is_empty() {
        true => Err(Failure::new(
            "no preset gives this ID a time between that service's launch and now; give --layout",
        )),
        false => Ok(guesses),
    }
}

/// As RFC 3339, or empty in the last days of the year 9999.
fn local_time(time: Timestamp, zone: &TimeZone) -> String {
    let time = jiff::Timestamp::from_millisecond(time.unix_ms());
    time.map(|time| {
        time.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%dT%H:%M:%S%.3f%:z").to_string()
    })
    .unwrap_or_default()
}

/// Lends an ID's `id`, `unix_ms`, `timestamp`, `sequence` and `fields`, and with a zone, its `local_time`.
#[inline]
fn with_values(
    parts: &Parts<'_>,
    zone: Option<&TimeZone>,
    write: impl FnOnce(&[Value<'_>]) -> Result,
) -> Result {
    let local = zone.map(|zone| local_time(parts.timestamp(), zone));
    let values = [
        Value::Id(parts.id()),
        Value::Number(parts.unix_ms().into()),
        Value::Time(parts.timestamp()),
        Value::Number(parts.sequence().into()),
        Value::Fields(parts),
        local.as_deref().map_or(Value::Null, Value::Text),
    ];
    write(&values[..5 + usize::from(zone.is_some())])
}
