//! JSON values as the bytes that were written, so that numbers keep all their digits.
//!
//! Strings need not be UTF-8, since kcat copies a payload's bytes into them.

use std::borrow::Cow;

use memchr::memchr;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use crate::{Problem, Result, excerpt};

/// A key, or a position from 1, and its value's JSON.
pub type Entry<'a> = (Cow<'a, [u8]>, &'a [u8]);

/// The length of the value that `json` starts with.
pub fn length(json: &[u8]) -> serde_json::Result<usize> {
    let mut values = Deserializer::from_slice(json).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

/// The JSON of an array's items, or of an object's keys and values in turn. One that is cut or broken is the last.
pub fn items(json: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = if let [b'{' | b'[', rest @ ..] = json { rest } else { &[] };
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(|byte| !matches!(byte, b',' | b':' | ..=b' '))?..];
        let end = (!matches!(rest[0], b'}' | b']')).then(|| length(rest).unwrap_or(rest.len()))?;
        rest.split_off(..end)
    })
}

/// The entries of an object or array, in order and with repeats.
pub fn entries(json: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let (is_object, mut items) = (json.starts_with(b"{"), items(json));
    (1u64..).map_while(move |position| match is_object {
        true => Some((text_of(items.next()?), items.next()?)),
        false => Some((position.to_string().into_bytes().into(), items.next()?)),
    })
}

/// A string's text, nothing for null, and any other value as it was written.
#[inline]
pub fn text_of(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        b"null" => Cow::default(),
        [b'"', inner @ .., b'"'] if memchr(b'\\', inner).is_none() => inner.into(),
        [b'"', ..] => {
            serde_bytes::deserialize(&mut Deserializer::from_slice(json)).unwrap_or(json.into())
        }
        other => other.into(),
    }
}

/// The text at a path such as `author.id`, which may lead into a string that holds JSON.
pub fn find<'j>(object: &[Entry<'j>], path: &[u8]) -> Result<Option<Cow<'j, [u8]>>> {
    // A key may have dots of its own, so the longest wins, then the one in the same letter case.
    let rank = |(key, _): &Entry<'_>| match path.split_at_checked(key.len())? {
        (head, [] | [b'.', ..]) if head.eq_ignore_ascii_case(key) => {
            Some((key.len(), head == &**key))
        }
        _ => None,
    };
    let Some(best) = object.iter().filter_map(rank).max() else { return Ok(None) };
    let mut found = object.iter().filter(|entry| rank(entry) == Some(best));
    let (Some((_, value)), None) = (found.next(), found.next()) else {
        return Err(Problem::new(format!("the key {} is repeated", excerpt(&path[..best.0]))));
    };
    let text = text_of(value);
    let Some(rest) = path.get(best.0 + 1..) else { return Ok(Some(text)) };
    if value.starts_with(b"\"") && text.starts_with(b"{") && length(&text).is_err() {
        return Err(Problem::new(format!("{} holds invalid JSON", excerpt(&path[..best.0]))));
    }
    let inner: Vec<_> = entries(&text).take(crate::MAX_COLUMNS).collect();
    Ok(find(&inner, rest)?.map(|cell| cell.into_owned().into()))
}
