//! `flakeline audit order`

mod show;

use std::fs::File;

use flakeline::Lifecycle;
use flakeline_files::audit::order::{History, Row, Sequence, findings};
use flakeline_files::{Input, Query, bare, read_lifecycle};

use crate::input::{FileOptions, key::Keys};
use crate::output::Format;
use crate::report::{At, Failure, Report, Result, excerpt};
use crate::time_options::TimeOptions;

const EXAMPLES: &str = r#"Examples:
  flakeline audit order --file events.csv --key order --time at --version version --skew-ms 50
  flakeline audit order --file events.csv --key order --time at --state status --lifecycle '{"created":["paid"],"paid":["shipped"]}'"#;

/// Find each key's inversions, duplicates, gaps and ties, in rows that are in the order consumed
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    group = clap::ArgGroup::new("sequence").required(true).args(["lifecycle", "version"]),
)]
pub struct Args {
    #[command(flatten)]
    file: FileOptions,

    /// The column that says which entity an event belongs to
    #[arg(short, long, value_name = "COLUMN")]
    key: String,

    /// The column of event times
    #[arg(short, long, value_name = "COLUMN")]
    time: String,

    #[command(flatten)]
    times: TimeOptions,

    /// A JSON object of each state's direct successors, or a file that holds one
    #[arg(long, value_name = "JSON_OR_FILE", requires = "state")]
    lifecycle: Option<String>,

    /// The column of the lifecycle's states
    #[arg(long, value_name = "COLUMN", requires = "lifecycle", conflicts_with = "version")]
    state: Option<String>,

    /// The column of a counter that each key raises by one, or a path such as payload.version
    #[arg(long, value_name = "COLUMN")]
    version: Option<String>,

    /// Each key's first version
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "lifecycle")]
    first: u64,

    /// Call times undecidable if they contradict the order by no more than this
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
            input.read(&mut |event| tally.take(event, |line, row, _| add(line, row.cells)))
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
                "line {line}: {} is not a Kafka {}; findings leave out any such",
                excerpt(text),
                self.column
            ));
        }
        number
    }
}
