//! Kafka messages, as kcat, rpk, kafka-console-consumer and Kafka UI print them, or as a table with
//! a column for each header.

use std::borrow::Cow;
use std::io::Read;

use serde_json::json;

use crate::cell::{bare, is_blank};
use crate::input::{Format, Sink};
use crate::json::{Paths, deliver};
use crate::text::Text;
use crate::{
    Cells, Column, Entry, Event, Heading, Input, MAX_COLUMNS, Options, Problem, Query, Result, Row,
    Whole, entries, excerpt, text_of,
};

/// A payload grows up to sixfold when it is escaped, and brokers are often set to take 10 MB.
const MAX_MESSAGE_BYTES: usize = 64 << 20;
const ADVICE: &str = "give the output of kcat -J, rpk, kafka-console-consumer or Kafka UI, or a table with a column for each header, such as created-at";

type Bytes<'a> = Cow<'a, [u8]>;

/// One message. Each tool leaves out some of its parts.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Message<'a> {
    pub topic: Option<Bytes<'a>>,
    pub partition: Option<i64>,
    pub offset: Option<i64>,
    pub key: Option<Bytes<'a>>,
    /// In order, and with repeated names.
    pub headers: Vec<(Bytes<'a>, Option<Bytes<'a>>)>,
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
        Format::Table(_) => {
            _ = input
                .chosen()
                .map_err(|_| Problem::new(format!("these are not messages; {ADVICE}")))?
        }
        _ => input.query.names.clear(),
    }
    let read = input.read(&mut |event| match event {
        Event::Row(line, Row { whole, .. }) | Event::Null(line, Row { whole, .. }) => {
            let message = match whole {
                Whole::Record(heading, cells) => from_record(heading, cells),
                Whole::Object(object, _) => from_object(object),
                Whole::Lone => from_object(&[]),
            };
            visit(message.map_or_else(
                |problem| Event::Bad(line, b"", problem),
                |message| Event::Row(line, message),
            ))
        }
        Event::Bad(line, text, problem) => visit(Event::Bad(line, text, problem)),
        Event::Note(note) => visit(Event::Note(note)),
    });
    read.map(drop)
}

impl<'a> Message<'a> {
    /// Sets the part that has this name in lower case. It gives the value back if there is none.
    fn set(&mut self, name: &[u8], value: Bytes<'a>) -> Result<Option<Bytes<'a>>> {
        let number = || {
            let number = str::from_utf8(&value).ok().and_then(|text| text.parse().ok());
            number.ok_or_else(|| {
                Problem::new(format!(
                    "{}: {} is not a whole number",
                    name.escape_ascii(),
                    excerpt(&value)
                ))
            })
        };
        match name {
            b"partition" => self.partition = Some(number()?),
            b"offset" => self.offset = Some(number()?),
            b"topic" => self.topic = Some(value),
            b"key" => self.key = Some(value),
            _ => return Ok(Some(value)),
        }
        Ok(None)
    }
}

/// An empty cell is a header that the message lacks.
fn from_record<'a>(heading: &Heading, cells: &'a Cells) -> Result<Message<'a>> {
    let mut message = Message::default();
    for (name, cell) in
        heading.names.iter().zip(cells.iter().map(bare)).filter(|(_, cell)| !cell.is_empty())
    {
        let name = name.to_ascii_lowercase();
        if let Some(value) = message.set(&name, cell.into())? {
            message.headers.push((name.into(), Some(value)));
        }
    }
    Ok(message)
}

fn from_object<'a>(object: &[Entry<'a>]) -> Result<Message<'a>> {
    let (mut message, mut has_headers) = (Message::default(), false);
    for (name, json) in object.iter().filter(|(_, json)| json != b"null") {
        match &name.to_ascii_lowercase()[..] {
            b"headers" if has_headers => {
                return Err(Problem::new("the key \"headers\" is repeated"));
            }
            b"headers" => (message.headers, has_headers) = (headers(json)?, true),
            name @ (b"topic" | b"partition" | b"offset" | b"key") => {
                _ = message.set(name, text_of(json))?
            }
            _ => {}
        }
    }
    match has_headers || message.offset.is_some() {
        true => Ok(message),
        false => Err(Problem::new(format!("the row has neither headers nor an offset; {ADVICE}"))),
    }
}

/// From kcat's flat array of names and values, rpk's array of pairs, or an object.
fn headers(json: &[u8]) -> Result<Vec<(Bytes<'_>, Option<Bytes<'_>>)>> {
    let (mut items, mut headers) = (entries(json), Vec::new());
    while let Some((key, item)) = items.next() {
        let member =
            |name: &[u8]| entries(item).find(|(key, _)| **key == *name).map(|(_, json)| json);
        let (name, value) = match (json[0], item[0]) {
            (b'{', _) => (key, Some(item)),
            (_, b'{') => {
                (text_of(member(b"key").unwrap_or_default()), member(b"value").or(Some(b"null")))
            }
            _ => (text_of(item), items.next().map(|(_, json)| json)),
        };
        let value = value.ok_or_else(|| Problem::new("the last header has a name and no value"))?;
        if headers.len() == MAX_COLUMNS {
            return Err(Problem::too_many("headers"));
        }
        headers.push((name, (value != b"null").then(|| text_of(value))));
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

pub fn is_console(sample: &[(u64, &[u8])]) -> bool {
    let lines = || sample.iter().filter(|(_, line)| !is_log(line));
    let count = lines().filter(|(_, line)| console_json(line).is_some()).count();
    count > 0 && 2 * count >= lines().count()
}

pub fn console_columns(sample: &[(u64, &[u8])], query: &Query<'_>) -> Vec<Column> {
    let mut paths = Paths::new(query);
    sample
        .iter()
        .filter_map(|(_, line)| console_json(line))
        .for_each(|json| paths.add(json.as_bytes(), "", 0, true, 0));
    paths.finish()
}

pub fn read_console(mut text: Text<'_>, chosen: &[Column], sink: &mut Sink<'_>) -> Result {
    while let Some(end) = text.line_end(0)? {
        let line = &text.rest()[..end];
        match console_json(line) {
            Some(json) => deliver(text.line, json.as_bytes(), chosen, sink)?,
            None if is_blank(line) => {}
            None if is_log(line) => sink.skip(text.line, line, "a remark", None)?,
            None => sink.bad(
                text.line,
                line,
                Problem::new(format!("{} is not a whole message", excerpt(line))),
            )?,
        }
        text.advance_line(end);
    }
    Ok(())
}

/// A line of kafka-console-consumer, whose parts are each optional, in the form that kcat has.
fn console_json(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let (mut rest, mut message) = (line.trim_end_matches('\n'), json!({}));
    let labels = [
        ("CreateTime:", "timestamp"),
        ("LogAppendTime:", "timestamp"),
        ("NO_TIMESTAMP", "timestamp"),
        ("Partition:", "partition"),
        ("Offset:", "offset"),
        ("Delivery:", "delivery"),
        ("Epoch:", "epoch"),
    ];
    for (label, name) in labels {
        if let Some((value, after)) =
            rest.strip_prefix(label).and_then(|part| part.split_once('\t'))
        {
            (message[name], rest) = (value.into(), after);
        }
    }
    let (first, after) = rest.split_once('\t').unwrap_or_default();
    let is_ours = !first.starts_with(['{', '['])
        && first.split(',').any(|pair| pair.starts_with("created-at:"));
    if first == "NO_HEADERS"
        || is_ours
        || rest.len() + 1 < line.len() && first.contains(':') && after.contains('\t')
    {
        // Nothing is escaped, so a piece with no colon is the rest of another header's value.
        let pairs = first.split(',').filter_map(|pair| pair.split_once(':')).take(MAX_COLUMNS + 1);
        message["headers"] = pairs
            .flat_map(|(name, value)| [Some(name), (value != "null").then_some(value)])
            .collect();
        rest = after;
    } else if rest.len() + 1 >= line.len() || rest.starts_with("Offset:") {
        return None;
    }
    let (key, payload) = rest.split_once('\t').unwrap_or(("null", rest));
    (message["key"], message["payload"]) = ((key != "null").then_some(key).into(), payload.into());
    Some(message.to_string())
}
