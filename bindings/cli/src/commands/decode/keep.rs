//! `decode --keep`: each row as it came, followed by what its ID holds.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use flakeline::Parts;
use flakeline_files::{Entry, Heading, IdReader, Whole, text_of};

use super::names::{Added, Wanted, distinct};
use super::with_values;
use crate::output::{Column, Format, Output, Value};
use crate::report::{Failure, Report, Result, excerpt};

/// Keys may be data, such as users' names, of which there is no end.
const MAX_TOLD_KEYS: usize = 64;
const MAX_ADDED: usize = 6;

pub struct Keeper<'a> {
    wanted: Wanted<'a>,
    reader: IdReader<'a>,
    /// The name of a value that has no header or key.
    lone_name: &'a str,
    report: &'a Report,
    /// Decided by the first row.
    shape: Option<Shape>,
    /// The keys of the last JSON row, which the next usually has too.
    keys: Vec<Vec<u8>>,
    /// Where each of those keys goes among the kept columns.
    places: Vec<Option<usize>>,
    left_out: HashSet<Vec<u8>>,
}

struct Shape {
    kept: Vec<Vec<u8>>,
    /// The index of the ID among them, unless it is nested in one.
    column: Option<usize>,
    added: Added,
}

impl Shape {
    fn columns(&self) -> Vec<Column> {
        [Column::all(&self.kept), self.added.columns.clone()].concat()
    }
}

impl<'a> Keeper<'a> {
    pub fn new(
        wanted: Wanted<'a>,
        reader: IdReader<'a>,
        lone_name: &'a str,
        report: &'a Report,
    ) -> Self {
        Self {
            wanted,
            reader,
            lone_name,
            report,
            shape: None,
            keys: Vec::new(),
            places: Vec::new(),
            left_out: HashSet::new(),
        }
    }

    /// A row whose ID is bad comes out too, with nothing added, and its cause is returned.
    pub fn row(
        &mut self,
        out: &mut Output,
        line: u64,
        text: Option<&[u8]>,
        whole: Whole<'_>,
    ) -> Result {
        let layout = self.wanted.layout;
        let (mut id, mut parts, mut outcome) = (None, None, Ok(()));
        if let Some(text) = text {
            match self.reader.read(text) {
                Ok((found, link)) => {
                    parts = Some(layout.decode(found)?);
                    id = Some(if self.wanted.id || link.is_some() {
                        Value::Kept(text)
                    } else {
                        Value::Id(found)
                    });
                }
                Err(problem) => outcome = Err(Failure::from(problem).at(excerpt(text))),
            }
        }
        let decoded = parts.as_ref();
        match whole {
            Whole::Record(heading, record) => {
                self.start_table(out, heading);
                self.check_text(line, record.iter());
                let mut kept = Vec::with_capacity(heading.names.len() + MAX_ADDED);
                kept.extend(record.iter().map(Value::Kept));
                kept.resize(heading.names.len(), Value::Null);
                kept[heading.column] = id.unwrap_or(kept[heading.column]);
                self.write(out, kept, decoded)?;
            }
            Whole::Object(object, path) => {
                let position = |is_same: fn(&[u8], &[u8]) -> bool| {
                    object.iter().position(|(key, _)| is_same(key, path.as_bytes()))
                };
                let column =
                    position(<[u8]>::eq).or_else(|| position(<[u8]>::eq_ignore_ascii_case));
                self.check_text(line, object.iter().map(|(_, json)| *json));
                self.arrange(out, line, object, column)?;
                self.object(out, object, (column, id), decoded)?;
            }
            Whole::Lone => {
                let object = [(self.lone_name.as_bytes().into(), &b"null"[..])];
                self.arrange(out, line, &object, Some(0))?;
                self.object(out, &object, (Some(0), id.or(text.map(Value::Kept))), decoded)?;
            }
        }
        outcome
    }

    /// Names the columns of input that had no rows.
    pub fn finish(&mut self, out: &mut Output, heading: Option<&Heading>) {
        let lone = Heading { names: vec![self.lone_name.into()], column: 0 };
        self.start_table(out, heading.unwrap_or(&lone));
    }

    fn start_table(&mut self, out: &mut Output, heading: &Heading) {
        if self.shape.is_some() {
            return;
        }
        let mut names = heading.names.clone();
        if self.wanted.format == Format::Json {
            if let Some(name) = names.iter().find(|name| str::from_utf8(name).is_err()) {
                self.report.finding(format_args!("the header: {}", not_text(name)));
            }
            // Most readers of JSON keep only the last of a repeated key.
            names = distinct(&names);
            if names != heading.names {
                self.report.note("the header repeats a name, so the later ones are numbered");
            }
        }
        self.start(out, names, Some(heading.column));
    }

    fn start(&mut self, out: &mut Output, kept: Vec<Vec<u8>>, column: Option<usize>) {
        let added =
            Added::beside(&kept, column.map_or(b"id", |at| &kept[at]), &self.wanted, self.report);
        out.set_columns(self.shape.insert(Shape { kept, column, added }).columns());
    }

    fn check_text<'c>(&self, line: u64, mut cells: impl Iterator<Item = &'c [u8]>) {
        if self.wanted.format == Format::Json
            && let Some(cell) = cells.find(|cell| str::from_utf8(cell).is_err())
        {
            self.report.finding(format_args!("line {line}: {}", not_text(cell)));
        }
    }

    /// Finds a place for each of a JSON row's keys.
    fn arrange(
        &mut self,
        out: &mut Output,
        line: u64,
        object: &[Entry<'_>],
        column: Option<usize>,
    ) -> Result {
        if self.keys.iter().map(Vec::as_slice).eq(object.iter().map(|(key, _)| &**key)) {
            return Ok(());
        }
        let keys: Vec<_> = object.iter().map(|(key, _)| key.to_vec()).collect();
        let is_json = self.wanted.format == Format::Json;
        let names = if is_json { keys.clone() } else { distinct(&keys) };
        let Some(shape) = &mut self.shape else {
            self.start(out, names, column);
            (self.keys, self.places) = (keys.to_vec(), (0..keys.len()).map(Some).collect());
            return Ok(());
        };
        if is_json {
            if let Some(key) = keys
                .iter()
                .find(|key| shape.added.keys.iter().any(|added| added.as_bytes() == *key))
            {
                return Err(Failure::new(format!(
                    "the row has the key {}, which decode adds; give --prefix",
                    excerpt(key)
                )));
            }
            (shape.kept, shape.column) = (names, column);
            out.set_columns(shape.columns());
            self.places = (0..keys.len()).map(Some).collect();
        } else {
            let header: HashMap<_, _> = shape.kept.iter().zip(0..).collect();
            self.places = names.iter().map(|name| header.get(name).copied()).collect();
            // The ID's key is matched in any letter case.
            self.places
                .iter_mut()
                .for_each(|place| _ = place.take_if(|at| Some(*at) == shape.column));
            column.into_iter().for_each(|at| self.places[at] = shape.column);
            for (name, _) in names.iter().zip(&self.places).filter(|(_, place)| place.is_none()) {
                if self.left_out.len() < MAX_TOLD_KEYS && self.left_out.insert(name.clone()) {
                    self.report.finding(format_args!(
                        "line {line}: the key {} is left out, since the first row decides the columns; --format json keeps every key",
                        excerpt(name)
                    ));
                }
            }
        }
        self.keys = keys;
        Ok(())
    }

    /// Writes the values of the keys that were just arranged, with `id` in place of one.
    fn object(
        &self,
        out: &mut Output,
        object: &[Entry<'_>],
        (column, id): (Option<usize>, Option<Value<'_>>),
        decoded: Option<&Parts<'_>>,
    ) -> Result {
        let is_json = self.wanted.format == Format::Json;
        let texts: Vec<_> = object
            .iter()
            .map(|(_, json)| if is_json { Cow::from(*json) } else { text_of(json) })
            .collect();
        let mut kept = vec![Value::Null; self.shape.as_ref().map_or(0, |shape| shape.kept.len())];
        for (index, (text, place)) in texts.iter().zip(&self.places).enumerate() {
            let value = if is_json { Value::Json(text) } else { Value::Kept(text) };
            if let Some(place) = *place {
                kept[place] = id.filter(|_| Some(index) == column).unwrap_or(value);
            }
        }
        self.write(out, kept, decoded)
    }

    fn write(&self, out: &mut Output, kept: Vec<Value<'_>>, decoded: Option<&Parts<'_>>) -> Result {
        let write = |added: &[Value<'_>]| {
            let mut row = kept;
            row.extend(&added[usize::from(!self.wanted.id)..]);
            out.row(&row)
        };
        match decoded {
            Some(parts) => with_values(parts, self.wanted.zone, write),
            None => write(&[Value::Null; MAX_ADDED][..5 + usize::from(self.wanted.zone.is_some())]),
        }
    }
}

fn not_text(cell: &[u8]) -> String {
    format!(
        "{} is not UTF-8, so JSON gets U+FFFD for some of it; save the input as UTF-8, or give --format csv",
        excerpt(cell)
    )
}
