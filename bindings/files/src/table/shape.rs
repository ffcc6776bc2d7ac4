//! Decides a table's delimiter and header from the values in its sample.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Cells;
use crate::cell::{DELIMITERS, bare, is_digits, is_name, only_cell};
use crate::column::fold;
use crate::{Column, Options, Query};

pub struct Shape {
    /// A plain list has none.
    pub delimiter: Option<u8>,
    pub quotes: Option<bool>,
    /// The header's line, or 0.
    pub header: u64,
    /// Nothing but its place says that the header is one.
    pub is_guess: bool,
    pub width: usize,
}

struct Line {
    number: u64,
    cells: Vec<String>,
    /// The indexes of the cells that hold values.
    values: Vec<usize>,
}

impl Line {
    fn find(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        self.cells.iter().position(|cell| fold(cell) == name)
    }

    fn could_name(&self, query: &Query<'_>) -> bool {
        let has = |name: &&str| !is_digits(name.as_bytes()) && self.find(name).is_some();
        self.values.is_empty() && query.names.iter().all(has)
    }
}

impl Shape {
    pub fn of(sample: &[(u64, &[u8])], query: &Query<'_>, options: Options) -> (Self, Vec<Column>) {
        // A named column that is read verbatim is CSV even alone, since quotes are not its text.
        let lone = (query.verbatim && !query.is_default).then_some(b',');
        let used = DELIMITERS
            .into_iter()
            .filter(|byte| sample.iter().any(|(_, line)| line.contains(byte)));
        let splits = used.map(Some).chain([lone]).map(|by| (by, split(sample, by, query, options)));
        let (delimiter, mut lines) =
            splits.max_by_key(|(_, lines)| score(lines, query)).unwrap_or_default();
        // Where no cell is clearly a value, small numbers show where the data starts.
        if query.is_value.is_some() && lines.iter().all(|line| line.values.is_empty()) {
            for line in lines.iter_mut().filter(|line| !line.could_name(query)) {
                line.values = (0..line.cells.len())
                    .filter(|&at| is_digits(line.cells[at].as_bytes()))
                    .collect();
            }
        }
        let header = match options.header {
            Some(false) => None,
            Some(true) => named(&lines, query).or((!lines.is_empty()).then_some(0)),
            None => named(&lines, query).or_else(|| likeliest(&lines, query)),
        };
        let body = &lines[header.map_or(0, |at| at + 1)..];
        let header = header.map(|at| &lines[at]);
        let width = header.map_or_else(|| usual_width(body), |line| line.cells.len());
        let is_guess =
            options.header.is_none() && header.is_some_and(|line| !line.could_name(query));
        let shape = Self {
            delimiter,
            quotes: options.quotes,
            header: header.map_or(0, |line| line.number),
            is_guess,
            width,
        };
        (shape, columns(header.map_or(&[], |line| &line.cells), body, width, query))
    }

    pub fn name(&self) -> &'static str {
        match self.delimiter {
            None => "a list",
            Some(b';') => "CSV with semicolons",
            Some(b'\t') => "tab-separated text",
            Some(b'|') => "text split by bars",
            Some(_) => "CSV",
        }
    }
}

fn split(
    sample: &[(u64, &[u8])],
    delimiter: Option<u8>,
    query: &Query<'_>,
    options: Options,
) -> Vec<Line> {
    let text = |cell: &[u8]| String::from_utf8_lossy(bare(cell)).into_owned();
    let mut splitters =
        delimiter.map(|by| [Cells::new(by, options.quotes != Some(false)), Cells::new(by, false)]);
    let line = |&(number, line): &(u64, &[u8])| {
        let cells: Vec<_> = match &mut splitters {
            Some([quoted, plain]) => {
                let is_closed = quoted.split(line) || !plain.split(line);
                if is_closed { quoted } else { plain }.iter().map(text).collect()
            }
            None => vec![text(only_cell(line))],
        };
        let values = (0..cells.len()).filter(|&at| query.is_value(cells[at].as_bytes())).collect();
        Line { number, cells, values }
    };
    sample.iter().map(line).collect()
}

/// The right delimiter sets values and wanted names apart from their neighbours, in even rows.
fn score(lines: &[Line], query: &Query<'_>) -> (usize, usize) {
    let header = lines.iter().find(|line| line.could_name(query));
    let width = header.map_or_else(|| usual_width(lines), |line| line.cells.len());
    let is_wide = |line: &&Line| {
        line.cells.len() == width && line.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
    };
    let with_values = lines.iter().filter(|line| !line.values.is_empty()).count();
    // A time or a stamp may hold a delimiter, so lines that are values as they stand are not split.
    let has_names = lines.first().is_some_and(|line| {
        line.values.is_empty() && line.cells.iter().any(|cell| is_name(cell.as_bytes()))
    });
    let is_list = width == 1 && with_values > 0 && !has_names;
    (
        with_values + usize::from(header.is_some()),
        if is_list { usize::MAX } else { lines.iter().filter(is_wide).count() },
    )
}

fn usual_width(lines: &[Line]) -> usize {
    let widths = || lines.iter().map(|line| line.cells.len());
    widths()
        .max_by_key(|&width| (widths().filter(|other| *other == width).count(), width))
        .unwrap_or(0)
}

/// Whether a line has a cell for each that most rows with values fill.
fn is_wide_enough(line: &Line, lines: &[Line]) -> bool {
    let rows = || lines.iter().filter(|row| !row.values.is_empty());
    let is_wider =
        |row: &&Line| row.cells.iter().skip(line.cells.len()).any(|cell| !cell.is_empty());
    rows().filter(is_wider).count() <= 1.max(rows().count() / 2)
}

/// The first line with the wanted names that has the values below it, and none above.
fn named(lines: &[Line], query: &Query<'_>) -> Option<usize> {
    (0..lines.len())
        .filter(|&at| lines[at].could_name(query) && is_wide_enough(&lines[at], lines))
        .find(|&at| {
            let [name] = query.names[..] else { return true };
            let column = lines[at].find(name).unwrap_or_default();
            let holds = |lines: &[Line]| lines.iter().any(|line| line.values.contains(&column));
            !holds(&lines[..at])
                && (holds(&lines[at..]) || lines.iter().all(|line| line.values.is_empty()))
        })
}

/// Of the lines above the data, the one with the most names. A word that the data has too is no name.
fn likeliest(lines: &[Line], query: &Query<'_>) -> Option<usize> {
    let mut columns = HashMap::new();
    for (at, line) in lines.iter().enumerate() {
        line.values.iter().for_each(|column| columns.entry(column).or_insert((0, at)).0 += 1);
    }
    let start = columns.into_values().max().map(|(_, start)| start);
    let data = &lines[start.unwrap_or(0)..];
    let width = usual_width(data);
    if start.is_none() && width == 1 && query.is_default {
        return None;
    }
    let rank = |at: usize| {
        let Line { number, cells, values } = &lines[at];
        let recurs = |column| {
            data.iter()
                .any(|line| !line.values.is_empty() && line.cells.get(column) == cells.get(column))
        };
        let names: Vec<_> =
            (0..cells.len()).filter(|&at| is_name(cells[at].as_bytes()) && !recurs(at)).collect();
        let is_header = values.is_empty()
            && is_wide_enough(&lines[at], lines)
            && 2 * names.len() >= cells.iter().filter(|cell| !cell.is_empty()).count()
            && !names.is_empty();
        let mentions = names
            .iter()
            .any(|&at| cells[at] != query.names[0] && fold(&cells[at]).ends_with(query.names[0]));
        // A title is often set off by a blank line. Under a header of several columns, a row of words is a bad row.
        let is_adjacent = lines.get(at + 1).is_none_or(|next| next.number == number + 1);
        is_header.then_some((
            names.len().min(width),
            mentions,
            is_adjacent,
            Reverse(if width > 1 { at } else { 0 }),
        ))
    };
    (0..start.unwrap_or(lines.len())).filter(|&at| rank(at).is_some()).max_by_key(|&at| rank(at))
}

fn columns(names: &[String], body: &[Line], width: usize, query: &Query<'_>) -> Vec<Column> {
    let mut counts = HashMap::<_, usize>::new();
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let column = |index: usize| {
        let alias = names.get(index).cloned().unwrap_or_default();
        let is_own = !alias.is_empty() && counts[&alias] == 1;
        let name = if is_own { alias.clone() } else { (index + 1).to_string() };
        let mut column = Column { name, alias, index: Some(index), ..Column::default() };
        let cells = body.iter().filter_map(|line| line.cells.get(index));
        cells.for_each(|cell| column.observe(cell.as_bytes(), query));
        column
    };
    (0..width).map(column).collect()
}
