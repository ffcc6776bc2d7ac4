//! Names for the output of `decode --keep`, in which no column hides another.

use std::collections::{HashMap, HashSet};

use flakeline::Layout;
use jiff::tz::TimeZone;

use crate::output::{Column, Format};
use crate::report::{Report, excerpt};

/// The columns that `decode` adds to the user's.
pub struct Added {
    pub columns: Vec<Column>,
    /// Their keys in JSON.
    pub keys: Vec<String>,
}

impl Added {
    /// Each name starts with `prefix`. One that the input has too, in any letter case, gets the name
    /// of the ID's column before that, so a file can be decoded once for each of its ID columns.
    pub fn beside(kept: &[Vec<u8>], id_name: &[u8], wanted: &Wanted<'_>, report: &Report) -> Self {
        let mut taken: HashSet<_> = kept.iter().map(|name| name.to_ascii_lowercase()).collect();
        let id_name = String::from_utf8_lossy(id_name);
        let mut renamed = Vec::new();
        let mut free = |name: &str| {
            let plain = format!("{}{name}", wanted.prefix);
            let mut name = plain.clone();
            while !taken.insert(name.to_ascii_lowercase().into_bytes()) {
                name = format!("{id_name}_{name}");
            }
            if name != plain {
                renamed.push(format!(
                    "{} as {}",
                    excerpt(plain.as_bytes()),
                    excerpt(name.as_bytes())
                ));
            }
            name
        };
        let plain = ["id", "unix_ms", "timestamp", "sequence"];
        let mut keys: Vec<_> =
            plain[usize::from(!wanted.id)..].iter().map(|name| free(name)).collect();
        let mut columns = Column::all(&keys);
        if wanted.format == Format::Json {
            let key = free("fields");
            columns.push(Column::new(&key));
            keys.push(key);
        } else {
            let names = wanted.layout.named_fields().map(|field| free(field.name()));
            columns.push(Column::spread("fields", names));
        }
        if wanted.zone.is_some() {
            let key = free("local_time");
            columns.push(Column::new(&key));
            keys.push(key);
        }
        if !renamed.is_empty() {
            report.note(format_args!(
                "added {}, to differ from the input's columns; --prefix sets other names",
                renamed.join(", ")
            ));
        }
        Self { columns, keys }
    }
}

/// What decides the added columns, other than the input.
pub struct Wanted<'a> {
    pub layout: &'a Layout,
    pub format: Format,
    pub prefix: &'a str,
    /// Whether the decimal ID is one of them, because the input's is a link or in another encoding.
    pub id: bool,
    pub zone: Option<&'a TimeZone>,
}

/// The names, with `_2`, `_3` and so on after one that is repeated.
pub fn distinct(names: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let given: HashSet<_> = names.iter().collect();
    let mut counts = HashMap::new();
    let distinct = |name: &Vec<u8>| loop {
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1u64);
        if *count == 1 {
            break name.clone();
        }
        let numbered = [name, format!("_{count}").as_bytes()].concat();
        if !given.contains(&numbered) {
            break numbered;
        }
    };
    names.iter().map(distinct).collect()
}
