//! The output of kafka-console-consumer.

use serde_json::json;

use super::is_log;
use crate::cell::is_blank;
use crate::input::Sink;
use crate::json::{Paths, deliver};
use crate::text::Text;
use crate::{Column, MAX_COLUMNS, Problem, Query, Result};

pub fn fits(sample: &[(u64, &[u8])]) -> bool {
    let lines = || sample.iter().filter(|(_, line)| !is_log(line));
    let count = lines().filter(|(_, line)| to_json(line).is_some()).count();
    count > 0 && 2 * count >= lines().count()
}

pub fn columns(sample: &[(u64, &[u8])], query: &Query<'_>) -> Vec<Column> {
    let mut paths = Paths::new(query);
    sample
        .iter()
        .filter_map(|(_, line)| to_json(line))
        .for_each(|json| paths.add(json.as_bytes(), "", 0, true, 0));
    paths.finish()
}

pub fn read(mut text: Text<'_>, chosen: &[Column], sink: &mut Sink<'_>) -> Result {
    while let Some(end) = text.line_end(0)? {
        let line = &text.rest()[..end];
        match to_json(line) {
            Some(json) => deliver(text.line, line, json.as_bytes(), chosen, sink)?,
            None if is_blank(line) => {}
            None if is_log(line) => sink.skip(text.line, line, "a remark", None)?,
            None => sink.bad(text.line, line, Problem::new("the line is not a whole message"))?,
        }
        text.advance_line(end);
    }
    Ok(())
}

/// A line of kafka-console-consumer, whose parts are each optional, in the form that kcat has.
fn to_json(line: &[u8]) -> Option<String> {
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
