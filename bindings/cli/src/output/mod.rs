//! Writes rows to standard output as they come, in constant memory.

mod csv;
mod json;
mod table;

use std::io::{self, BufWriter, IsTerminal, StdoutLock};

use flakeline::{Id, Parts, Timestamp, format_timestamp};

use crate::report::{Failure, Result};
pub use table::printable;

const BUFFER_BYTES: usize = 64 << 10;

type Stdout = BufWriter<StdoutLock<'static>>;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

/// What a row holds for one [`Column`].
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(i128),
    /// Decimal, and a string in JSON.
    Id(Id),
    Time(Timestamp),
    Text(&'a str),
    /// A cell of the user's own table: text in any encoding, which may be a number.
    Kept(&'a [u8]),
    /// Text that is already JSON.
    Json(&'a [u8]),
    /// An ID's named fields. An object in JSON; elsewhere `a=1 b=2`, unless its column is spread.
    Fields(&'a Parts<'a>),
}

impl Value<'_> {
    pub fn number(number: Option<impl Into<i128>>) -> Self {
        number.map_or(Self::Null, |number| Self::Number(number.into()))
    }
}

/// A key in JSON, and one column or several in a table or CSV.
#[derive(Clone)]
pub struct Column {
    /// A user's header may be in any encoding.
    name: Vec<u8>,
    /// The name as a JSON string.
    key: String,
    spread: Option<Vec<Vec<u8>>>,
}

impl Column {
    pub fn new(name: impl AsRef<[u8]>) -> Self {
        let name = name.as_ref().to_vec();
        let key = serde_json::Value::from(String::from_utf8_lossy(&name)).to_string();
        Self { name, key, spread: None }
    }

    pub fn all(names: &[impl AsRef<[u8]>]) -> Vec<Self> {
        names.iter().map(Self::new).collect()
    }

    /// For [`Value::Fields`] whose names are the same in every row: each gets its own column.
    pub fn spread(key: &str, names: impl Iterator<Item = impl Into<Vec<u8>>>) -> Self {
        Self { spread: Some(names.map(Into::into).collect()), ..Self::new(key) }
    }
}

/// The header of a table or CSV. A spread name that is taken becomes `key.name`.
fn header(columns: &[Column]) -> Vec<Vec<u8>> {
    let taken = |name: &[u8]| columns.iter().any(|column| column.name == name);
    let names =
        |column: &Column| match &column.spread {
            None => vec![column.name.clone()],
            Some(names) => names
                .iter()
                .map(|name| {
                    if taken(name) { [&column.name[..], b".", name].concat() } else { name.clone() }
                })
                .collect(),
        };
    columns.iter().flat_map(names).collect()
}

/// One place in a table or CSV.
#[derive(Clone, Copy)]
enum Cell<'a> {
    /// ASCII of our own making, which is safe anywhere.
    Plain(&'a [u8]),
    Text(&'a [u8]),
    Kept(&'a [u8]),
}

fn flatten(columns: &[Column], values: &[Value<'_>], mut write: impl FnMut(Cell<'_>)) {
    let mut digits = itoa::Buffer::new();
    for (column, value) in columns.iter().zip(values) {
        match *value {
            Value::Null => {
                (0..column.spread.as_ref().map_or(1, Vec::len))
                    .for_each(|_| write(Cell::Plain(b"")));
            }
            Value::Bool(yes) => write(Cell::Plain(if yes { b"true" } else { b"false" })),
            Value::Number(number) => write(Cell::Plain(decimal(&mut digits, number))),
            Value::Id(id) => write(Cell::Plain(digits.format(id.0).as_bytes())),
            Value::Time(time) => write(Cell::Plain(format_timestamp(time).as_ref())),
            Value::Text(text) => write(Cell::Text(text.as_bytes())),
            Value::Json(json) => write(Cell::Text(json)),
            Value::Kept(cell) => write(Cell::Kept(cell)),
            Value::Fields(parts) if column.spread.is_some() => {
                parts
                    .values()
                    .for_each(|value| write(Cell::Plain(digits.format(value).as_bytes())));
            }
            Value::Fields(parts) => {
                let pairs: Vec<_> =
                    parts.fields().map(|(name, value)| format!("{name}={value}")).collect();
                write(Cell::Text(pairs.join(" ").as_bytes()));
            }
        }
    }
}

/// Nearly every number fits 64 bits, which print much faster than 128.
fn decimal(digits: &mut itoa::Buffer, number: i128) -> &[u8] {
    match i64::try_from(number) {
        Ok(number) => digits.format(number).as_bytes(),
        Err(_) => digits.format(number).as_bytes(),
    }
}

/// One format's writer.
trait Sink {
    fn row(&mut self, columns: &[Column], values: &[Value<'_>]) -> io::Result<()>;

    /// Passes on everything that it holds.
    fn flush(&mut self) -> io::Result<()>;

    /// Ends output that has no rows.
    fn empty(&mut self, _columns: &[Column]) -> io::Result<()> {
        Ok(())
    }
}

pub struct Output {
    sink: Box<dyn Sink>,
    columns: Vec<Column>,
    flush_each_row: bool,
    is_empty: bool,
}

impl Output {
    /// Writes the rows that `produce` gives, including those before a failure.
    ///
    /// `live` says that rows may come slowly, so a terminal should show each at once.
    pub fn stream(
        format: Format,
        columns: Vec<Column>,
        live: bool,
        produce: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let stdout = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        let sink: Box<dyn Sink> = match format {
            Format::Table => Box::new(table::Table::new(stdout)),
            Format::Json => Box::new(json::JsonLines(stdout)),
            Format::Csv => Box::new(csv::Csv::new(stdout)),
        };
        let flush_each_row = live && io::stdout().is_terminal();
        let mut out = Self { sink, columns, flush_each_row, is_empty: true };
        let outcome = produce(&mut out);
        if outcome.is_ok() && out.is_empty {
            out.sink.empty(&out.columns).map_err(Failure::Write)?;
        }
        outcome.and(out.sink.flush().map_err(Failure::Write))
    }

    /// Writes a result that is a single row. As a table, each value has its own line.
    pub fn record(format: Format, entries: &[(&'static str, Value<'_>)]) -> Result {
        if format == Format::Table && entries.len() > 1 {
            return Self::stream(format, Column::all(&["property", "value"]), false, |out| {
                entries.iter().try_for_each(|&(key, value)| out.row(&[Value::Text(key), value]))
            });
        }
        let (keys, values): (Vec<_>, Vec<_>) = entries.iter().copied().unzip();
        Self::stream(format, Column::all(&keys), false, |out| out.row(&values))
    }

    /// For columns that the input decides. After the first row, only JSON can take others.
    pub fn set_columns(&mut self, columns: Vec<Column>) {
        self.columns = columns;
    }

    /// Writes one value for each column.
    pub fn row(&mut self, values: &[Value<'_>]) -> Result {
        debug_assert_eq!(values.len(), self.columns.len());
        self.is_empty = false;
        self.sink.row(&self.columns, values).map_err(Failure::Write)?;
        if self.flush_each_row {
            self.sink.flush().map_err(Failure::Write)?;
        }
        Ok(())
    }
}
