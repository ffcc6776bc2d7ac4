//! The columns of an input, and the choice among them.

use crate::{Problem, Query, Result, Setting, excerpt};

/// A column of a table, or a path into JSON.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// The name that chooses it. A column with no name of its own has its position, from 1.
    pub name: String,
    /// The start of its first cell that is not null.
    pub example: String,
    /// Another name, which it may share: `id` for `messages.id`.
    pub(crate) alias: String,
    /// In a table, its index.
    pub(crate) index: Option<usize>,
    /// In JSON, the length of the path to the array that holds its rows.
    pub(crate) rows_at: usize,
    /// How many of its sampled cells are what the query is after, up to 3.
    pub(crate) values: usize,
}

impl Column {
    pub(crate) fn observe(&mut self, cell: &[u8], query: &Query<'_>) {
        self.values += usize::from(self.values < 3 && query.is_value(cell));
        if self.example.is_empty() && !crate::cell::is_null(cell) {
            self.example = String::from_utf8_lossy(cell).chars().take(200).collect();
        }
    }
}

/// Names that differ only in letter case or in the marks between their words are the same.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// Finds a column by position, by exact name, by name in any letter case, then by alias.
/// For a default name, the only column will do, or the only one that holds values.
pub fn choose<'c>(columns: &'c [Column], wanted: &str, is_default: bool) -> Result<&'c Column> {
    let (folded, position) = (fold(wanted), wanted.parse::<usize>().ok());
    // Each Kafka tool has its own name for the payload.
    let payload = folded
        .strip_prefix("payload.")
        .map(|path| [format!("value.{path}"), format!("content.{path}")]);
    // One damaged row must not make a second column of values.
    let stray = usize::from(columns.iter().any(|column| column.values > 2));
    let tests: [&dyn Fn(&Column) -> bool; 7] = [
        &|column| position.is_some() && column.index.map(|index| index + 1) == position,
        &|column| column.name == wanted,
        &|column| fold(&column.name) == folded,
        &|column| fold(&column.alias) == folded,
        &|column| payload.as_ref().is_some_and(|names| names.contains(&fold(&column.name))),
        &|_| is_default && columns.len() == 1,
        &|column| is_default && column.values > stray,
    ];
    let mut cause = format!("no column is named {}", excerpt(wanted.as_bytes()));
    for (rank, test) in tests.iter().enumerate() {
        match columns.iter().filter(|column| test(column)).collect::<Vec<_>>()[..] {
            [] => continue,
            [only] => return Ok(only),
            _ if rank < 5 => cause = cause.replacen("no column is", "several columns are", 1),
            _ => {}
        }
        break;
    }
    const MAX_LISTED: usize = 64;
    let mut listed: Vec<_> =
        columns.iter().take(MAX_LISTED).map(|c| excerpt(c.name.as_bytes())).collect();
    listed.extend(
        (columns.len() > MAX_LISTED).then(|| format!("and {} more", columns.len() - MAX_LISTED)),
    );
    Err(Problem::new(format!("{cause}; the columns are {}", listed.join(", ")))
        .settled_by(Setting::Column))
}
