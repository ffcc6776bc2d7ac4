//! Tells JSON from a table, and finds its columns.

use std::collections::{HashMap, HashSet};

use super::value::{entries, length, text_of};
use super::{SEPARATORS, read_next};
use crate::input::Sink;
use crate::kafka::is_log;
use crate::text::Text;
use crate::{Column, Event, MAX_COLUMNS, Options, Problem, Query};

/// Columns are looked for in this many rows, to this depth.
const SAMPLE_ROWS: usize = 256;
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// Each line is a whole document.
    pub is_lines: bool,
    /// Each line is an array, which is one row.
    pub is_arrays: bool,
    /// Values side by side on one line, as in SQL's `IN (…)`.
    pub is_list: bool,
    /// The length of the assignment that X's archive starts with.
    pub prefix: usize,
}

impl Shape {
    pub fn of(sample: &[(u64, &[u8])], query: &Query<'_>, options: Options) -> Option<Self> {
        let lines: Vec<_> = sample.iter().map(|(_, line)| line.trim_ascii()).collect();
        let lines: Vec<_> =
            lines.into_iter().filter(|line| !is_log(line) && !line.starts_with(b"//")).collect();
        let Some(&first) = lines.first() else { return (!sample.is_empty()).then(Self::default) };
        if let (1, true) = (sample[0].0, first.starts_with(b"window.")) {
            return Some(Self {
                prefix: memchr::memchr(b'=', sample[0].1)? + 1,
                ..Self::default()
            });
        }
        let count = |test: &dyn Fn(&[u8]) -> bool| lines.iter().filter(|line| test(line)).count();
        let is_open = |line: &[u8]| match (line[0], line[1..].trim_ascii_start().first()) {
            (b'{', None | Some(b'"' | b'}')) | (b'[', None) => true,
            (b'[', Some(next)) => !next.is_ascii_alphabetic() || line.starts_with(b"[null"),
            _ => false,
        };
        let is_whole = |line: &[u8]| matches!(line, [b'{', .., b'}'] | [b'[', .., b']']);
        let is_inner = |line: &[u8]| match line {
            [b'"', rest @ ..] => rest
                .splitn(2, |byte| *byte == b'"')
                .nth(1)
                .is_some_and(|after| after.trim_ascii().starts_with(b":")),
            _ => matches!(line, [b'}' | b']'] | [b'}' | b']', b',']),
        };
        // A title in brackets is whole, unlike the start of a document.
        let starts_document = is_open(first)
            && (matches!(first, [.., b'[' | b','])
                || lines.get(1).is_some_and(|line| is_inner(line)));
        if starts_document || 2 * count(&|line| is_open(line) || is_inner(line)) >= lines.len() {
            let is_lines =
                sample.iter().filter(|(_, line)| is_whole(line.trim_ascii_end())).count()
                    > 1.max(lines.len() / 2)
                    && !matches!(first, [b'[' | b'{'] | [.., b'['])
                    || lines.len() == 2 && count(&is_whole) == 2;
            let is_arrays = is_lines
                && 2 * count(&|line| line[0] == b'[' && !line.contains(&b'{')) > lines.len();
            return Some(Self { is_lines, is_arrays, ..Self::default() });
        }
        let words = first
            .split(|byte| SEPARATORS.contains(byte))
            .filter(|word| !word.is_empty())
            .take(SAMPLE_ROWS);
        let (values, others): (Vec<_>, Vec<_>) = words.partition(|word| query.is_value(word));
        let is_list = lines.len() == 1
            && query.is_default
            && options.header.is_none()
            && values.len() > others.len().max(1);
        is_list.then_some(Self { is_list, ..Self::default() })
    }
}

pub fn columns(sample: &[u8], shape: Shape, query: &Query<'_>) -> Vec<Column> {
    let mut paths = Paths::new(query);
    // In a broken object, an inner one can pass for a document, but its end is indented.
    let is_inner =
        |row: &[u8]| sample.starts_with(b"{") && row.ends_with(b" }") && row.contains(&b'\n');
    for_each_row(sample, shape, &mut |row| {
        if !is_inner(row) {
            paths.add(row, "", 0, true, 0)
        }
    });
    if let (true, Some(start)) = (paths.columns.is_empty(), memchr::memchr(b'{', sample)) {
        paths.add(&sample[start..], "", 0, true, 0);
    }
    paths.finish()
}

/// Visits the first sound rows. Faults are reported when the rows are really read.
fn for_each_row(sample: &[u8], shape: Shape, add: &mut dyn FnMut(&[u8])) {
    let mut count = 0;
    let mut visit = |event: Event<'_, crate::Row<'_>>| {
        if let Event::Row(_, row) = event {
            add(row.cells[0]);
            count += 1;
        }
        if count < SAMPLE_ROWS { Ok(()) } else { Err(Problem::new("the sample is complete")) }
    };
    let sink =
        &mut Sink { query: &Query { verbatim: true, ..Query::default() }, visit: &mut visit };
    let mut text = Text::of(sample);
    while let Ok(true) = read_next(&mut text, shape, None, sink) {}
}

/// The path of each value that is no object or array.
pub struct Paths<'a> {
    query: &'a Query<'a>,
    columns: Vec<Column>,
    indexes: HashMap<String, usize>,
}

impl<'a> Paths<'a> {
    pub fn new(query: &'a Query<'a>) -> Self {
        Self { query, columns: Vec::new(), indexes: HashMap::new() }
    }

    /// The items of an array are rows, unless the array is itself a row.
    pub fn add(&mut self, json: &[u8], path: &str, rows_at: usize, is_row: bool, depth: usize) {
        let text = text_of(json);
        let is_object = json.starts_with(b"{") || text.starts_with(b"{") && length(&text).is_ok();
        if json.starts_with(b"[") && !is_row && depth < MAX_DEPTH {
            for_each_row(json, Shape::default(), &mut |item| {
                self.add(item, path, path.len(), true, depth + 1)
            });
            return;
        } else if (is_object || json.starts_with(b"[")) && depth < MAX_DEPTH {
            for (key, value) in entries(&text).take(MAX_COLUMNS) {
                let dot = if path.is_empty() { "" } else { "." };
                let path = format!("{path}{dot}{}", String::from_utf8_lossy(&key));
                self.add(value, &path, rows_at, false, depth + 1);
                // Nothing says what a position means, so the user chooses among several.
                if let (false, Some(&index)) = (is_object, self.indexes.get(&path)) {
                    self.columns[index].values = 0;
                }
            }
            if !json.starts_with(b"\"") {
                return;
            }
        }
        if !self.indexes.contains_key(path) && self.columns.len() < MAX_COLUMNS && path.len() < 1024
        {
            self.indexes.insert(path.into(), self.columns.len());
            self.columns.push(Column { name: path.into(), rows_at, ..Column::default() });
        }
        if let Some(&index) = self.indexes.get(path) {
            self.columns[index].observe(&text, self.query);
        }
    }

    pub fn finish(mut self) -> Vec<Column> {
        // Among objects, a lone value is a bad row.
        if self.columns.len() > 1 {
            self.columns.retain(|column| !column.name.is_empty());
        }
        // X wraps each row in one key, which says nothing about its columns.
        let wrapper = self
            .columns
            .first()
            .and_then(|first| Some(first.name[..=first.name.find('.')?].to_owned()));
        let wrapper =
            wrapper.filter(|key| self.columns.iter().all(|column| column.name.starts_with(key)));
        let arrays: HashSet<_> = self
            .columns
            .iter()
            .map(|column| format!("{}.", &column.name[..column.rows_at]))
            .collect();
        for column in &mut self.columns {
            let mut ends = column.name.match_indices('.').map(|(at, _)| at + 1);
            let outermost = ends.find(|&end| arrays.contains(&column.name[..end]));
            column.alias =
                column.name[wrapper.as_ref().map(String::len).or(outermost).unwrap_or(0)..].into();
        }
        self.columns
    }
}
