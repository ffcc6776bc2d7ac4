//! Opens an input, decides its format from its opening sample, and streams its rows.

use std::io::Read;

use crate::cell::{bare, is_blank, is_null};
use crate::column::{choose, fold};
use crate::kafka::console;
use crate::source::{Source, unpack};
use crate::text::{MAX_ROW_BYTES, Text};
use crate::{Cells, Column, Entry, Heading, Problem, Result, Setting, excerpt, json, table};

/// How many lines that are not blank decide the format and the header.
const SAMPLE_LINES: usize = 64;
/// How many lines decide the columns of indented JSON.
const JSON_SAMPLE_LINES: usize = 10_000;

/// What the user has said about the input. `None` is decided from the sample.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// Whether quotes enclose cells, as in CSV, or are plain text.
    pub quotes: Option<bool>,
    /// Rows may be slow to come, so the sample is what has come so far.
    pub live: bool,
}

type IsValue<'a> = Box<dyn Fn(&[u8]) -> bool + 'a>;

/// What to take from each row.
#[derive(Default)]
pub struct Query<'a> {
    /// The columns, by name, path or position.
    pub names: Vec<&'a str>,
    /// Further columns, whose cells are empty where the input lacks them.
    pub optional: &'a [&'a str],
    /// The one name is not the user's, so another column may stand in for it.
    pub is_default: bool,
    /// Whether a cell is clearly meant as a value, sound or not, and is no name or count.
    pub is_value: Option<IsValue<'a>>,
    /// Keeps the spaces and marks around a cell, and takes no text as null.
    pub verbatim: bool,
}

impl Query<'_> {
    pub(crate) fn is_value(&self, cell: &[u8]) -> bool {
        self.is_value.as_ref().is_some_and(|test| test(bare(cell)))
    }
}

/// What a reader finds. Lines count from 1.
pub enum Event<'a, T> {
    /// A row, and the line on which it starts.
    Row(u64, T),
    /// A row whose value is null.
    Null(u64, T),
    /// A row that cannot be read, with its text.
    Bad(u64, &'a [u8], Problem),
    /// A judgement, such as that a line is a title.
    Note(Problem),
}

/// One row.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// A cell for each of the query's names, then for each optional one.
    pub cells: &'a [&'a [u8]],
    /// All of the row.
    pub whole: Whole<'a>,
    /// The row as it was written.
    pub text: &'a [u8],
}

/// All of a row, for a caller that keeps the columns that it does not read.
#[derive(Clone, Copy)]
pub enum Whole<'a> {
    /// A value with nothing beside it.
    Lone,
    /// It may have fewer cells than its heading, or more that are empty.
    Record(&'a Heading, &'a Cells),
    /// A JSON object or array, and the path of the query's first name within it.
    Object(&'a [Entry<'a>], &'a str),
}

/// Takes each event. An error ends the reading.
pub type Visit<'a> = &'a mut dyn FnMut(Event<'_, Row<'_>>) -> Result;

pub(crate) enum Format {
    Table(table::Shape),
    Json(json::Shape),
    Console,
}

/// An input whose format and columns are known.
pub struct Input<'a> {
    pub(crate) text: Text<'a>,
    pub(crate) format: Format,
    pub(crate) query: Query<'a>,
    columns: Vec<Column>,
    note: Option<Problem>,
}

impl<'a> Input<'a> {
    /// Reads the opening sample.
    pub fn open(source: impl Read + 'a, options: Options, query: Query<'a>) -> Result<Self> {
        Self::with_limit(source, options, query, MAX_ROW_BYTES)
    }

    pub(crate) fn with_limit(
        source: impl Read + 'a,
        options: Options,
        query: Query<'a>,
        limit: usize,
    ) -> Result<Self> {
        let source = unpack(source)?;
        let note = if let Source::Sheet(_, note) = &source { note.clone() } else { None };
        let mut text = Text::new(source, limit);
        let enough = if options.live { 1 } else { SAMPLE_LINES };
        let (mut counted, mut count) = (0, 0);
        while count < enough && text.rest().len() <= MAX_ROW_BYTES && text.more()? {
            let end = memchr::memrchr(b'\n', text.rest()).map_or(0, |at| at + 1);
            count += sample(&text.rest()[counted..end]).count();
            counted = end;
        }
        // A stray NUL in a cell is no reason to refuse a file.
        let nuls = text.rest().iter().take(1024).filter(|byte| **byte == 0).count();
        let lines: Vec<_> = sample(text.rest()).collect();
        let (format, columns) = if console::fits(&lines) {
            (Format::Console, console::columns(&lines, &query))
        } else if nuls > 2 {
            return Err(Problem::new(
                "this is binary, or UTF-16 with no byte-order mark; save it as UTF-8 text",
            ));
        } else if let Some(shape) = json::Shape::of(&lines, &query, options) {
            // The rows of one large object may start far down.
            let count = if shape.is_lines || options.live {
                lines.last().map_or(0, |(line, _)| *line as usize)
            } else {
                JSON_SAMPLE_LINES
            };
            let end = |text: &Text<'_>| {
                memchr::memchr_iter(b'\n', text.rest()).nth(count.saturating_sub(1))
            };
            while !options.live
                && end(&text).is_none()
                && text.rest().len() <= MAX_ROW_BYTES
                && text.more()?
            {}
            text.advance(shape.prefix);
            let sample = &text.rest()[..end(&text).map_or(text.rest().len(), |at| at + 1)];
            (Format::Json(shape), json::columns(sample, shape, &query))
        } else {
            let (shape, columns) = table::Shape::of(&lines, &query, options);
            (Format::Table(shape), columns)
        };
        Ok(Self { text, format, query, columns, note })
    }

    /// The format's name, for people.
    pub fn format(&self) -> &'static str {
        match &self.format {
            Format::Table(shape) => shape.name(),
            Format::Json(shape) if shape.is_list => "a list",
            Format::Json(_) => "JSON",
            Format::Console => "the output of kafka-console-consumer",
        }
    }

    /// The columns that the sample has.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The name of the column that gives the first cell, or why the user has to choose.
    pub fn chosen(&self) -> Result<&str> {
        let first = self.query.names.first().copied().unwrap_or_default();
        match self.columns.is_empty() {
            true => Ok(first),
            false => Ok(&choose(&self.columns, first, self.query.is_default)?.name),
        }
    }

    /// Streams the rows. A table's heading is returned, since it may have had none.
    pub fn read(self, visit: Visit<'_>) -> Result<Option<Heading>> {
        let Self { mut text, format, query, columns, note } = self;
        let find = |name: &&str, is_default| choose(&columns, name, is_default).cloned();
        let unseen = |name: &&str| Column { name: name.to_string(), ..Column::default() };
        let mut chosen: Vec<_> = match columns.is_empty() {
            true => query.names.iter().map(unseen).collect(),
            false => query
                .names
                .iter()
                .map(|name| find(name, query.is_default))
                .collect::<Result<_>>()?,
        };
        chosen.extend(
            query.optional.iter().map(|name| find(name, false).unwrap_or_else(|_| unseen(name))),
        );
        let mut sink = Sink { query: &query, visit };
        note.into_iter().try_for_each(|note| sink.note(note))?;
        if let (Some(column), Some(&name)) = (chosen.first(), query.names.first())
            && (query.is_default && columns.len() > 1 && fold(&column.name) != name
                || columns.iter().any(|other| {
                    other.rows_at > column.rows_at && other.alias == column.name && other.values > 0
                }))
        {
            let note = format!("the column {} is read", excerpt(column.name.as_bytes()));
            sink.note(Problem::new(note).settled_by(Setting::Column))?;
        }
        match format {
            Format::Table(shape) => table::read(text, &shape, &chosen, &mut sink),
            Format::Json(shape) => {
                while json::read_next(&mut text, shape, Some(&chosen), &mut sink)? {}
                Ok(None)
            }
            Format::Console => console::read(text, &chosen, &mut sink).map(|()| None),
        }
    }
}

fn sample(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    let lines = (1..).zip(text.split_inclusive(|byte| *byte == b'\n'));
    lines.filter(|(_, line)| !is_blank(line)).take(SAMPLE_LINES)
}

/// Gives each line that is not empty as a row of one cell, exactly as it was written.
pub fn read_lines(source: impl Read, visit: Visit<'_>) -> Result {
    let mut text = Text::new(unpack(source)?, MAX_ROW_BYTES);
    while let Some(end) = text.line_end(0)? {
        let line = &text.rest()[..end - 1];
        if !line.is_empty() {
            visit(Event::Row(text.line, Row { cells: &[line], whole: Whole::Lone, text: line }))?;
        }
        text.advance_line(end);
    }
    Ok(())
}

/// Where each format's reader delivers.
pub(crate) struct Sink<'a> {
    pub query: &'a Query<'a>,
    pub visit: Visit<'a>,
}

impl Sink<'_> {
    pub fn row<'c>(
        &mut self,
        line: u64,
        text: &[u8],
        cells: impl ExactSizeIterator<Item = &'c [u8]>,
        whole: Whole<'_>,
    ) -> Result {
        let verbatim = self.query.verbatim;
        let mut cells = cells.map(|cell| if verbatim { cell } else { bare(cell) });
        let (one, many): ([_; 1], Vec<_>);
        // One column is the usual case, and needs no allocation.
        let cells: &[&[u8]] = if cells.len() == 1 {
            one = [cells.next().unwrap_or_default()];
            &one
        } else {
            many = cells.collect();
            &many
        };
        (self.visit)(match !verbatim && cells.first().is_some_and(|cell| is_null(cell)) {
            true => Event::Null(line, Row { cells, whole, text }),
            false => Event::Row(line, Row { cells, whole, text }),
        })
    }

    pub fn bad(&mut self, line: u64, text: &[u8], problem: Problem) -> Result {
        (self.visit)(Event::Bad(line, text.trim_ascii(), problem))
    }

    pub fn note(&mut self, note: Problem) -> Result {
        (self.visit)(Event::Note(note))
    }

    /// Accounts for a line that is no row.
    pub fn skip(&mut self, line: u64, text: &[u8], role: &str, setting: Option<Setting>) -> Result {
        let note = Problem::new(format!("{} is taken as {role}", excerpt(text.trim_ascii())));
        self.note(Problem { setting, ..note }.at(line))
    }
}
