//! Kafka messages, as kcat, rpk, kafka-console-consumer and Kafka UI print them, or as a table with
//! a column for each header.

pub mod console;
mod kcat;

use std::borrow::Cow;
use std::io::Read;

use crate::cell::bare;
use crate::input::{Format, Sink};
use crate::json::{read_next, value::items};
use crate::{
    Cells, Entry, Event, Heading, Input, MAX_COLUMNS, Options, Problem, Query, Result, Row, Whole,
    entries, excerpt, text_of,
};

/// A payload grows up to sixfold when it is escaped, and brokers are often set to take 10 MB.
const MAX_MESSAGE_BYTES: usize = 64 << 20;
const ADVICE: &str = "give the output of kcat -J, rpk, kafka-console-consumer or Kafka UI, or a table with a column for each header, such as created-at";

type Bytes<'a> = Cow<'a, [u8]>;
type Header<'a> = (Bytes<'a>, Option<Bytes<'a>>);

/// One message. Each tool leaves out some of its parts.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Message<'a> {
    pub topic: Option<Bytes<'a>>,
    pub partition: Option<i64>,
    pub offset: Option<i64>,
    pub key: Option<Bytes<'a>>,
    /// In order, and with repeated names.
    pub headers: Vec<Header<'a>>,
}

/// Streams the messages of a dump.
pub fn read_messages(
    source: impl Read,
    options: Options,
    visit: &mut dyn FnMut(Event<'_, Message<'_>>) -> Result,
) -> Result {
    let query = Query { names: vec!["created-at"], verbatim: true, ..Query::default() };
    let mut input = Input::with_limit(source, options, query, MAX_MESSAGE_BYTES)?;
    match input.format {
        Format::Json(shape) => loop {
            while let Some(end) = memchr::memchr(b'\n', input.text.rest()) {
                match kcat::read(&input.text.rest()[..end]) {
                    Some(message) => visit(Event::Row(input.text.line, message))?,
                    None if end > 0 => break,
                    None => {}
                }
                input.text.advance_line(end + 1);
            }
            let mut sink =
                Sink { query: &Query::default(), visit: &mut |event| visit(convert(event)) };
            if !read_next(&mut input.text, shape, Some(&[]), &mut sink)? {
                return Ok(());
            }
        },
        Format::Console => input.query.names.clear(),
        Format::Table(_) if input.chosen().is_ok() => {}
        Format::Table(_) => return Err(Problem::new(format!("these are not messages; {ADVICE}"))),
    }
    input.read(&mut |event| visit(convert(event))).map(drop)
}

fn convert<'a>(event: Event<'a, Row<'a>>) -> Event<'a, Message<'a>> {
    let (line, row) = match event {
        Event::Row(line, row) | Event::Null(line, row) => (line, row),
        Event::Bad(line, text, problem) => return Event::Bad(line, text, problem),
        Event::Note(note) => return Event::Note(note),
    };
    let message = match row.whole {
        Whole::Record(heading, cells) => from_record(heading, cells),
        Whole::Object(object, _) => from_object(object),
        Whole::Lone => from_object(&[]),
    };
    match message {
        Ok(message) => Event::Row(line, message),
        Err(problem) => Event::Bad(line, row.text.trim_ascii(), problem),
    }
}

impl<'a> Message<'a> {
    /// Sets the part that has this name in any letter case. It is false if there is none.
    #[inline]
    fn set(&mut self, name: &[u8], value: impl Fn() -> Bytes<'a>) -> Result<bool> {
        let number = || {
            let value = value();
            str::from_utf8(&value).ok().and_then(|text| text.parse().ok()).ok_or_else(|| {
                Problem::new(format!(
                    "{}: {} is not a whole number",
                    name.escape_ascii(),
                    excerpt(&value)
                ))
            })
        };
        match name {
            _ if name.eq_ignore_ascii_case(b"partition") => self.partition = Some(number()?),
            _ if name.eq_ignore_ascii_case(b"offset") => self.offset = Some(number()?),
            _ if name.eq_ignore_ascii_case(b"topic") => self.topic = Some(value()),
            _ if name.eq_ignore_ascii_case(b"key") => self.key = Some(value()),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// An empty cell is a header that the message lacks.
fn from_record<'a>(heading: &Heading, cells: &'a Cells) -> Result<Message<'a>> {
    let mut message = Message::default();
    for (name, cell) in
        heading.names.iter().zip(cells.iter().map(bare)).filter(|(_, cell)| !cell.is_empty())
    {
        if !message.set(name, || cell.into())? {
            message.headers.push((name.to_ascii_lowercase().into(), Some(cell.into())));
        }
    }
    Ok(message)
}

fn from_object<'a>(object: &[Entry<'a>]) -> Result<Message<'a>> {
    let (mut message, mut has_headers) = (Message::default(), false);
    for (name, json) in object.iter().filter(|(_, json)| json != b"null") {
        if !name.eq_ignore_ascii_case(b"headers") {
            message.set(name, || text_of(json))?;
        } else if std::mem::replace(&mut has_headers, true) {
            return Err(Problem::new("the key \"headers\" is repeated"));
        } else {
            message.headers = headers(json)?;
        }
    }
    match has_headers || message.offset.is_some() {
        true => Ok(message),
        false => Err(Problem::new(format!("the row has neither headers nor an offset; {ADVICE}"))),
    }
}

/// From kcat's flat array of names and values, rpk's array of pairs, or an object.
fn headers(json: &[u8]) -> Result<Vec<Header<'_>>> {
    let (mut items, mut headers) = (items(json), Vec::with_capacity(8));
    while let Some(item) = items.next() {
        let member =
            |name: &[u8]| entries(item).find(|(key, _)| **key == *name).map(|(_, json)| json);
        let (name, value) = match item[0] {
            b'{' => (member(b"key").unwrap_or_default(), member(b"value").or(Some(b"null"))),
            _ => (item, items.next()),
        };
        let value = value.ok_or_else(|| Problem::new("the last header has a name and no value"))?;
        if headers.len() == MAX_COLUMNS {
            return Err(Problem::too_many("headers"));
        }
        headers.push((text_of(name), (value != b"null").then(|| text_of(value))));
    }
    match json[0] {
        b'{' | b'[' => Ok(headers),
        _ => Err(Problem::new("the headers are neither a list nor an object")),
    }
}

/// The remarks of kcat, librdkafka and the console consumer, where standard error went to the same file.
pub fn is_log(line: &[u8]) -> bool {
    matches!(line, [b'%', b' ' | b'0'..=b'7', ..]) || line.starts_with(b"Processed a total of ")
}
