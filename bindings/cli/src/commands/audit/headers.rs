//! `flakeline audit headers`

use std::io::{self, Write};

use flakeline::{Anomaly, ChainOptions};
use flakeline_files::audit::headers::{Distribution, FIGURES, STATISTICS, Summary};
use flakeline_files::{Message, read_messages};

use crate::input::FileOptions;
use crate::output::{Column, Format, Output, Value};
use crate::report::{Failure, Report, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline audit headers --file dump.jsonl
  flakeline audit headers --tolerance-ms 50 --format json < dump.jsonl

Make the dump with: kcat -C -b BROKER -t TOPIC -e -J";

const FILE: &str = "The output of kcat -J, rpk, kafka-console-consumer or Kafka UI, or a table with a column for each header [default: standard input]";

const COLUMNS: [&str; 9] =
    ["code", "line", "topic", "partition", "offset", "header", "raw", "value_ms", "detail"];

/// Check the timing headers in a dump of Kafka messages, and give their percentiles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("file", |arg| arg.help(FILE)))]
pub struct Args {
    #[command(flatten)]
    file: FileOptions,

    /// Report any duration that is longer than this
    #[arg(long, value_name = "MS", default_value_t = ChainOptions::default().max_value_ms)]
    max_value_ms: u64,

    /// Report a total that differs from processing + wait by more than this
    #[arg(long, value_name = "MS", default_value_t = ChainOptions::default().tolerance_ms)]
    tolerance_ms: u64,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let options = ChainOptions::default()
            .with_max_value_ms(self.max_value_ms)
            .with_tolerance_ms(self.tolerance_ms);
        let (source, mut summary) = (self.file.source(report)?, Summary::default());
        Output::stream(format, Column::all(&COLUMNS), self.file.is_live(), |out| {
            let mut check = |line, message: &Message<'_>| {
                summary.add(message, options)?.anomalies.iter().try_for_each(|anomaly| {
                    report.set_found();
                    report.progress.give_way_to_rows();
                    write(out, line, message, anomaly)
                })
            };
            self.file.read(report, |tally| {
                read_messages(source, self.file.options(), &mut |event| {
                    tally.take(event, |line, message, _| check(line, &message))
                })
            })
        })?;
        match format {
            Format::Json => write_json(&summary),
            Format::Table => write_tables(&summary),
            // A second shape of row would spoil the file.
            Format::Csv => {
                note(&summary, report);
                Ok(())
            }
        }
    }
}

fn write(out: &mut Output, line: u64, message: &Message<'_>, anomaly: &Anomaly) -> Result {
    let [topic, raw] =
        [message.topic.as_deref(), anomaly.raw.as_deref()].map(|bytes| bytes.map(escaped));
    out.row(&[
        Value::Text(anomaly.code.as_str()),
        Value::Number(line.into()),
        topic.as_deref().map_or(Value::Null, Value::Text),
        Value::number(message.partition),
        Value::number(message.offset),
        anomaly.header.map_or(Value::Null, Value::Text),
        raw.as_deref().map_or(Value::Null, Value::Text),
        Value::number(anomaly.value_ms),
        Value::Text(&anomaly.to_string()),
    ])
}

/// Text, with `\xff` for a byte that is not UTF-8.
fn escaped(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

fn write_json(summary: &Summary) -> Result {
    let anomalies = serde_json::to_string(&summary.anomalies).map_err(Failure::new)?;
    let figures = summary.figures.each_ref().map(|figure| {
        let pairs = named(figure, |name, ms| format!("\"{name}\":{}", serde_json::json!(ms)));
        format!("{{{}}}", pairs.join(","))
    });
    let mut entries = vec![
        ("messages", Value::Number(summary.messages.into())),
        ("anomalies", Value::Json(anomalies.as_bytes())),
    ];
    entries
        .extend(FIGURES.into_iter().zip(figures.iter().map(|json| Value::Json(json.as_bytes()))));
    Output::record(Format::Json, &entries)
}

fn write_tables(summary: &Summary) -> Result {
    let print = |text: &str| writeln!(io::stdout(), "{text}").map_err(Failure::Write);
    if !summary.anomalies.is_empty() {
        print("")?;
        Output::stream(Format::Table, Column::all(&["anomaly", "count"]), false, |out| {
            summary.anomalies.iter().try_for_each(|(code, &count)| {
                out.row(&[Value::Text(code), Value::Number(count.into())])
            })
        })?;
        print("")?;
    }
    let columns = Column::all(&[&["figure", "known"][..], &STATISTICS].concat());
    Output::stream(Format::Table, columns, false, |out| {
        FIGURES.iter().zip(&summary.figures).try_for_each(|(name, figure)| {
            let known = format!("{}/{}", figure.known(), summary.messages);
            let [p50, p95, p99, max] = figure.statistics().map(Value::number);
            out.row(&[Value::Text(name), Value::Text(&known), p50, p95, p99, max])
        })
    })
}

fn note(summary: &Summary, report: &Report) {
    let counts = summary.anomalies.iter().map(|(code, count)| format!(", {code} {count}"));
    report.note(format_args!("messages {}{}", summary.messages, counts.collect::<String>()));
    for (name, figure) in FIGURES.iter().zip(&summary.figures) {
        let pairs = named(figure, |name, ms| match ms {
            Some(ms) => format!("{name} {ms}"),
            None => format!("{name} unknown"),
        });
        report.note(format_args!("{name}: {}", pairs.join(", ")));
    }
}

fn named(figure: &Distribution, show: impl Fn(&str, Option<u64>) -> String) -> Vec<String> {
    STATISTICS.iter().zip(figure.statistics()).map(|(name, ms)| show(name, ms)).collect()
}
