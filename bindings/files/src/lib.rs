//! Reads the files that people and their tools save, and audits what is in them.
//!
//! This crate serves the `flakeline` command and the inspector, so that one file gets one answer in
//! both. It takes any [`Read`](std::io::Read), uses no clock or file system, and has no stable API.
//!
//! Every line of an [`Input`] is a row, a bad row, a blank, the header, or is named in a note.

pub mod audit;
mod cell;
mod column;
mod foreign;
mod id;
mod input;
mod json;
mod kafka;
mod lifecycle;
mod link;
mod problem;
mod source;
mod table;
mod text;
mod time;

pub use cell::{DELIMITERS, bare};
pub use column::Column;
pub use id::{IdReader, Value, looks_rounded, read_value, scan};
pub use input::{Event, Input, Options, Query, Row, Visit, Whole, read_lines};
pub use json::value::{Entry, entries, text_of};
pub use kafka::{Message, read_messages};
pub use lifecycle::read_lifecycle;
pub use link::Link;
pub use problem::{Problem, Result, Setting, excerpt, hide_passwords};
pub use table::{Cells, Heading};
pub use time::{TimeReader, Unit};

/// The most columns in a table, keys in an object and headers in a message. Excel has this many.
const MAX_COLUMNS: usize = 16_384;
