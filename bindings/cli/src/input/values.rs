//! The arguments of a command that reads one value a row.

use std::ffi::OsString;

use flakeline::{Encoding, Layout};
use flakeline_files::{Heading, Input, Query, Value, Whole, read_lines, read_value};

use super::{FileOptions, key};
use crate::report::{Failure, Report, Result, excerpt};

#[derive(clap::Args)]
pub struct Values {
    /// The values to read [default: those in --file or standard input]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["file", "column"])]
    values: Vec<OsString>,

    /// The column to read, if there are several: a name, a path such as author.id, or a position from 1
    #[arg(short, long)]
    column: Option<String>,

    #[command(flatten)]
    file: FileOptions,
}

impl Values {
    pub fn is_live(&self) -> bool {
        self.values.is_empty() && self.file.is_live()
    }

    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    /// Asks for `--column`, or else for `default`.
    pub fn query<'a>(
        &'a self,
        default: &'a str,
        verbatim: bool,
        is_value: impl Fn(&[u8]) -> bool + 'a,
    ) -> Query<'a> {
        Query {
            names: vec![self.column().unwrap_or(default)],
            optional: &[],
            is_default: self.column.is_none(),
            is_value: Some(Box::new(is_value)),
            verbatim,
        }
    }

    pub fn open<'a>(&'a self, query: Query<'a>, report: &'a Report) -> Result<Opened<'a>> {
        let open = || {
            Input::open(self.file.source(report)?, self.file.options(), query)
                .map_err(|problem| self.file.failure(problem))
        };
        Ok(Opened { input: self.values.is_empty().then(open).transpose()?, values: self, report })
    }

    /// Visits each value that is not null, for a command that writes as it reads. One that `visit`
    /// refuses is reported with its place, and the rest go on.
    pub fn for_each(
        &self,
        query: Query<'_>,
        report: &Report,
        mut visit: impl FnMut(&[u8]) -> Result,
    ) -> Result {
        report.progress.give_way_to_rows();
        let read = self.open(query, report)?.read(|_, value, _| match value {
            Some(value) => visit(value).map_err(|failure| failure.at(excerpt(value))),
            None => Ok(()),
        });
        read.map(drop)
    }

    /// Visits each argument, or each line that is not empty, exactly as it is.
    pub fn for_each_line(
        &self,
        report: &Report,
        mut visit: impl FnMut(u64, &[u8]) -> Result,
    ) -> Result {
        if !self.values.is_empty() {
            return self.for_each_argument(report, visit);
        }
        report.progress.give_way_to_rows();
        let source = self.file.source(report)?;
        self.file.read(report, |tally| {
            read_lines(source, &mut |event| {
                tally.take(event, |line, row, _| visit(line, row.cells[0]))
            })
        })
    }

    /// Visits each value as a Kafka key: a whole argument, a whole line, or a cell of `--column`.
    pub fn for_each_key(&self, report: &Report, mut visit: impl FnMut(&str) -> Result) -> Result {
        let mut keys = key::Keys::new(report);
        match self.column() {
            _ if !self.values.is_empty() => {
                self.for_each_argument(report, |_, value| visit(key::text(value)?))
            }
            None => self.for_each_line(report, |line, text| visit(keys.whole_line(line, text)?)),
            Some(column) => {
                report.progress.give_way_to_rows();
                let query = Query { names: vec![column], verbatim: true, ..Query::default() };
                self.open(query, report)?
                    .read(|line, cell, _| visit(keys.cell(line, cell.unwrap_or_default())?))
                    .map(drop)
            }
        }
    }

    fn for_each_argument(
        &self,
        report: &Report,
        mut visit: impl FnMut(u64, &[u8]) -> Result,
    ) -> Result {
        for (number, value) in (1u64..).zip(&self.values) {
            match visit(number, value.as_encoded_bytes()) {
                Err(Failure::Message(cause)) => {
                    report.finding(format_args!("argument {number}: {cause}"))
                }
                other => other?,
            }
        }
        Ok(())
    }
}

/// The arguments, or an input whose sample has been read.
pub struct Opened<'a> {
    values: &'a Values,
    input: Option<Input<'a>>,
    report: &'a Report,
}

impl Opened<'_> {
    /// The layout of the service that the first value links to, if it is a link or mention.
    pub fn linked_layout(&self) -> Option<Layout> {
        let first = match &self.input {
            Some(input) => {
                let name = input.chosen().ok()?;
                input.columns().iter().find(|column| column.name == name)?.example.as_bytes()
            }
            None => self.values.values[0].as_encoded_bytes(),
        };
        let Ok(Value::Link(link)) = read_value(first, Encoding::Decimal) else { return None };
        link.preset.parse().ok()
    }

    /// Visits each value, or `None` for a null, with its line or its number among the arguments, and all of its row.
    pub fn read(
        self,
        mut visit: impl FnMut(u64, Option<&[u8]>, Whole<'_>) -> Result,
    ) -> Result<Option<Heading>> {
        let Some(input) = self.input else {
            self.values.for_each_argument(self.report, |number, value| {
                visit(number, Some(value), Whole::Lone)
            })?;
            return Ok(None);
        };
        self.values.file.read(self.report, |tally| {
            input.read(&mut |event| {
                tally.take(event, |line, row, is_null| {
                    visit(line, (!is_null).then_some(row.cells[0]), row.whole)
                })
            })
        })
    }
}
