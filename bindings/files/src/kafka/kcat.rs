//! The fast path reads a sound line of `kcat -J` in one pass, at over twice the general reader's speed.
//! Other input goes to that reader, which also reports errors.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::{Bytes, Header, Message};
use crate::MAX_COLUMNS;

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    topic: Text<'a>,
    partition: i64,
    offset: i64,
    key: Option<Text<'a>>,
    #[serde(deserialize_with = "headers")]
    headers: Vec<Header<'a>>,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow, with = "serde_bytes")] Bytes<'a>);

pub fn read(line: &[u8]) -> Option<Message<'_>> {
    // serde would fill a struct from an array too.
    let line: Line<'_> = line.starts_with(b"{").then(|| serde_json::from_slice(line).ok())??;
    Some(Message {
        topic: Some(line.topic.0),
        partition: Some(line.partition),
        offset: Some(line.offset),
        key: line.key.map(|key| key.0),
        headers: line.headers,
    })
}

fn headers<'a, D: Deserializer<'a>>(json: D) -> Result<Vec<Header<'a>>, D::Error> {
    json.deserialize_seq(Pairs)
}

struct Pairs;

impl<'a> Visitor<'a> for Pairs {
    type Value = Vec<Header<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("names and values in turn")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut flat: A) -> Result<Self::Value, A::Error> {
        let mut headers = Vec::with_capacity(8);
        while let Some(Text(name)) = flat.next_element()? {
            match flat.next_element::<Option<Text<'_>>>()? {
                Some(value) if headers.len() < MAX_COLUMNS => {
                    headers.push((name, value.map(|text| text.0)))
                }
                _ => return Err(Error::invalid_length(headers.len(), &self)),
            }
        }
        Ok(headers)
    }
}
