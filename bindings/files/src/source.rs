//! Unpacks gzip and workbooks, and names the formats that are not read.

use std::io::{Cursor, Read, Write};

use calamine::{DataRef, Reader, Xlsx};
use flate2::read::MultiGzDecoder;

use crate::{MAX_COLUMNS, Problem, Result, excerpt};

/// A workbook cannot be streamed, so it and its sheet are held in memory.
const MAX_WORKBOOK_BYTES: usize = 256 << 20;
const ZIP: &str = "a zip archive, or a workbook that is not .xlsx; unpack it with: unzip FILE";

#[rustfmt::skip]
const BINARIES: [(&[u8], &str); 9] = [
    (b"PAR1\x15", "Parquet; convert it with: duckdb -csv -c \"FROM 'FILE'\""),
    (b"ARROW1", "Arrow; convert it with: python -c \"import pandas; print(pandas.read_feather('FILE').to_csv())\""),
    (b"Obj\x01", "Avro; convert it with: avro-tools tojson FILE"),
    (b"SQLite f", "a SQLite database; convert it with: sqlite3 -csv -header FILE 'SELECT * FROM NAME'"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook; save it as .xlsx or CSV"),
    (b"\x28\xb5\x2f\xfd", "Zstandard; unpack it with: zstd -dc FILE"),
    (b"\xfd7zXZ", "xz; unpack it with: xz -dc FILE"),
    (b"BZh91AY&", "bzip2; unpack it with: bzip2 -dc FILE"),
    (b"%PDF-", "PDF; convert it with: pdftotext -layout FILE -"),
];

pub enum Source<'a> {
    Stream(Box<dyn Read + 'a>),
    /// The first sheet as CSV with one line a row, and a note if there are others.
    Sheet(Vec<u8>, Option<Problem>),
}

pub fn unpack<'a>(source: impl Read + 'a) -> Result<Source<'a>> {
    let (mut start, mut source) = peek(Box::new(source))?;
    if start.starts_with(b"\x1f\x8b") {
        (start, source) = peek(Box::new(MultiGzDecoder::new(source)))?;
    }
    match BINARIES.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, advice)) => Err(Problem::new(format!("this is {advice}"))),
        None if start.starts_with(b"PK\x03\x04") => sheet(source),
        None => Ok(Source::Stream(source)),
    }
}

fn peek<'a>(mut source: Box<dyn Read + 'a>) -> Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    // A short first line that is being typed must not wait for the next.
    while start.len() < 8
        && !start.ends_with(b"\n")
        && source.by_ref().take(1).read_to_end(&mut start).map_err(Problem::new)? == 1
    {}
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

fn sheet<'a>(source: impl Read) -> Result<Source<'a>> {
    let check = |bytes: &[u8]| match bytes.len() < MAX_WORKBOOK_BYTES {
        true => Ok(()),
        false => Err(Problem::coded(
            "input_too_long",
            "a workbook or zip archive is over 256 MiB; give it as CSV",
        )),
    };
    let (mut file, mut csv) = (Vec::new(), Vec::new());
    source.take(MAX_WORKBOOK_BYTES as u64).read_to_end(&mut file).map_err(Problem::new)?;
    check(&file)?;
    let not_xlsx = || Problem::new(format!("this is {ZIP}"));
    let mut book = Xlsx::new(Cursor::new(file)).map_err(|_| not_xlsx())?;
    let names = book.sheet_names();
    let name = names.first().ok_or_else(not_xlsx)?;
    let mut cells = book.worksheet_cells_reader(name).map_err(Problem::new)?;
    let width = (cells.dimensions().end.1 as usize).min(MAX_COLUMNS - 1);
    let (mut row, mut column) = (0, 0);
    while let Some(cell) = cells.next_cell().map_err(Problem::new)? {
        let (at_row, at_column) = cell.get_position();
        if at_row >= 1 << 20 || at_column as usize >= MAX_COLUMNS {
            return Err(Problem::new("the sheet has a cell outside Excel's limits"));
        } else if at_row > row {
            csv.extend(b",".repeat(width.saturating_sub(column)));
            csv.extend(b"\n".repeat((at_row - row) as usize));
            (row, column) = (at_row, 0);
        }
        csv.extend(b",".repeat((at_column as usize).saturating_sub(column)));
        column = at_column as usize;
        // A break inside a cell is CR, so that lines keep the sheet's row numbers.
        let text = text(cell.get_value()).replace('"', "\"\"").replace('\n', "\r");
        let quote = if text.contains([',', '"']) { "\"" } else { "" };
        csv.try_reserve(text.len() + 2)?;
        write!(csv, "{quote}{text}{quote}").map_err(Problem::new)?;
        check(&csv)?;
    }
    csv.extend(b",".repeat(width.saturating_sub(column)));
    let note =
        format!("only the first of {} sheets is read: {}", names.len(), excerpt(name.as_bytes()));
    Ok(Source::Sheet(csv, (names.len() > 1).then(|| Problem::new(note))))
}

fn text(cell: &DataRef<'_>) -> String {
    match cell {
        // A spreadsheet keeps 15 digits. In this form, a longer ID is reported as rounded.
        DataRef::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, ms) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{ms:03}")
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
