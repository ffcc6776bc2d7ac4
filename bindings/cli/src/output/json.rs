//! JSON Lines.

use std::io::{self, Write};

use flakeline::format_timestamp;

use super::{Column, Sink, Stdout, Value, decimal};

pub struct JsonLines(pub Stdout);

impl Sink for JsonLines {
    fn row(&mut self, columns: &[Column], values: &[Value<'_>]) -> io::Result<()> {
        object(&mut self.0, columns.iter().zip(values), |out, (column, value)| {
            out.write_all(column.key.as_bytes())?;
            out.write_all(b":")?;
            write(out, *value)
        })?;
        self.0.write_all(b"\n")
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn object<T>(
    out: &mut Stdout,
    entries: impl Iterator<Item = T>,
    write_entry: impl Fn(&mut Stdout, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"{")?;
    for (index, entry) in entries.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_entry(out, entry)?;
    }
    out.write_all(b"}")
}

fn write(out: &mut Stdout, value: Value<'_>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let mut quoted = |plain: &[u8]| [b"\"", plain, b"\""].iter().try_for_each(|s| out.write_all(s));
    match value {
        Value::Id(id) => quoted(digits.format(id.0).as_bytes()),
        Value::Time(time) => quoted(format_timestamp(time).as_ref()),
        Value::Null => out.write_all(b"null"),
        Value::Bool(yes) => Ok(serde_json::to_writer(out, &yes)?),
        Value::Number(number) => out.write_all(decimal(&mut digits, number)),
        Value::Text(text) => Ok(serde_json::to_writer(out, text)?),
        Value::Kept(cell) => Ok(serde_json::to_writer(out, &String::from_utf8_lossy(cell))?),
        // JSON has no line break inside a string, so each one is only layout.
        Value::Json(json) => String::from_utf8_lossy(json)
            .lines()
            .try_for_each(|line| out.write_all(line.trim_ascii().as_bytes())),
        Value::Fields(parts) => object(out, parts.fields(), |out, (name, number)| {
            serde_json::to_writer(&mut *out, name)?;
            out.write_all(b":")?;
            Ok(serde_json::to_writer(out, &number)?)
        }),
    }
}
