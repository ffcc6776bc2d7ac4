//! `flakeline audit order`

mod show;

use std::fs::File;

use flakeline::Lifecycle;
use flakeline_files::audit::order::{History, Row, Sequence, findings};
use flakeline_files::{Input, Problem, Query, bare, read_lifecycle};

use crate::input::{FileOptions, key::Keys};
use crate::output::Format;
use crate::report::{At, Failure, Report, Result, excerpt};
use crate::time_options::TimeOptions;

const EXAMPLES: &str = r#"Examples:
  flakeline audit order --file events.csv --key order --time at --version version --skew-ms 50
  flakeline audit order --file events.csv --key order --time at --state status --lifecycle '{"created":["paid"],"paid":["shipped"]}'"#;

/// Find events that are out of order, repeated or missing for their key; give the rows in the order they were consumed
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    group = clap::ArgGroup::new("sequence").required(true).args(["lifecycle", "version"]),
)]
pub struct Args {
    #[command(flatten)]
    file: FileOptions,

    /// The column that says what an event is about, such as an order number
    #[arg(short, long, value_name = "COLUMN")]
    key: String,

    /// The column of event times
    #[arg(short, long, value_name = "COLUMN")]
    time: String,

    #[command(flatten)]
    times: TimeOptions,

    /// The states that may follow each state, as JSON like that in the example, or a file that holds it
    #[arg(long, value_name = "JSON_OR_FILE", requires = "state")]
    lifecycle: Option<String>,

    /// With --lifecycle, the column that holds each event's state
    #[arg(long, value_name = "COLUMN", requires = "lifecycle", conflicts_with = "version")]
    state: Option<String>,

    /// The column of a number that rises by one with each of a key's events, or a path such as payload.version
    #[arg(long, value_name = "COLUMN")]
    version: Option<String>,

    /// With --version, the number of each key's first event
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "lifecycle")]
    first: u64,

    /// How far producers' clocks may differ; times that are out of order by no more than this are reported as undecidable
    #[arg(long, value_name = "MS", default_value_t = 0)]
    skew_ms: u64,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let sequence = match &self.lifecycle {
            Some(source) => Sequence::of(lifecycle(source).at("--lifecycle")?),
            None => Sequence::Versions { first: self.first },
        };
        let history = self.read(&sequence, report)?;
        let (findings, events, keys) = report.progress.during("checking", || {
            let (events, keys) = history.finish();
            (findings(&events, &sequence, self.skew_ms), events, keys)
        });
        show::Audit { events: &events, keys: &keys, sequence: &sequence, findings: &findings? }
            .write(format, report)
    }

    fn read(&self, sequence: &Sequence, report: &Report) -> Result<History> {
        let step = self.state.as_deref().or(self.version.as_deref()).unwrap_or_default();
        let times = self.times.reader()?;
        let query = Query {
            names: vec![&self.key, &self.time, step],
            optional: &["partition", "offset"],
            is_default: false,
            is_value: Some(Box::new(|cell| times.is_time(cell))),
            verbatim: true,
        };
        let source = self.file.source(report)?;
        let (mut history, mut keys) = (History::default(), Keys::new(report));
        let [mut partitions, mut offsets] =
            ["partition", "offset"].map(|column| Positions { column, report, told: false });
        let mut add = |line, cells: &[&[u8]]| {
            let row = Row {
                line,
                key: keys.cell(line, cells[0])?,
                time: parse(&self.time, cells[1], |text| Ok(times.read(text)?))?,
                step: parse(step, cells[2], |text| Ok(sequence.step(text)?))?,
                partition: partitions.get(line, cells[3]),
                offset: offsets.get(line, cells[4]),
            };
            history.push(&row).map_err(Failure::limit)
        };
        self.file.read(report, |tally| {
            let input = Input::open(source, self.file.options(), query)?;
            let read =
                input.read(&mut |event| tally.take(event, |line, row, _| add(line, row.cells)));
            // This command has no --column to advise.
            read.map_err(|problem| Problem { setting: None, ..problem })
        })?;
        Ok(history)
    }
}

fn lifecycle(source: &str) -> Result<Lifecycle> {
    if source.trim_start().starts_with(['{', '[']) {
        return Ok(read_lifecycle(source.as_bytes())?);
    }
    read_lifecycle(File::open(source).map_err(Failure::new).at(source)?).at(source)
}

fn parse<T>(column: &str, cell: &[u8], parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    match bare(cell) {
        [] => Err(Failure::new(format!("{column} is empty or null"))),
        text => parse(text).map_err(|failure| failure.at(format!("{column} {}", excerpt(text)))),
    }
}

/// A column that only helps to find a row again, so a bad cell does not cost the audit its row.
struct Positions<'a> {
    column: &'static str,
    report: &'a Report,
    told: bool,
}

impl Positions<'_> {
    fn get<T: TryFrom<u64>>(&mut self, line: u64, cell: &[u8]) -> Option<T> {
        let text = bare(cell);
        let number = str::from_utf8(text).ok().and_then(|text| text.parse::<u64>().ok());
        let number = number.and_then(|number| number.try_into().ok());
        if number.is_none() && !text.is_empty() && !std::mem::replace(&mut self.told, true) {
            self.report.note(format_args!(
                "line {line}: {} is not a Kafka {}; such values are left out of the findings",
                excerpt(text),
                self.column
            ));
        }
        number
    }
}
