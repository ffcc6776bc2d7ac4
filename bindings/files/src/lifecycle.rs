//! A lifecycle, as a JSON object of each state's direct successors.

use std::io::Read;

use flakeline_core::order::Lifecycle;
use serde::de::IgnoredAny;

use crate::source::Source;
use crate::text::{MAX_ROW_BYTES, Text};
use crate::{Entry, Problem, Result, entries, excerpt};

/// Reads a lifecycle. A repeated state is refused.
pub fn read_lifecycle(source: impl Read) -> Result<Lifecycle> {
    let mut text = Text::new(Source::Stream(Box::new(source)), MAX_ROW_BYTES);
    while text.more()? {
        if text.rest().len() > MAX_ROW_BYTES {
            return Err(text.too_long());
        }
    }
    let json = text.rest().trim_ascii();
    serde_json::from_slice::<std::collections::BTreeMap<String, IgnoredAny>>(json)
        .map_err(|error| Problem::new(format!("invalid JSON: {error}")))?;
    let edge = |(state, next): Entry<'_>| match serde_json::from_slice::<Vec<String>>(next) {
        Ok(next) => Ok((String::from_utf8_lossy(&state).into_owned(), next)),
        Err(_) => Err(Problem::new(format!(
            "the value of {} is not a list of names, such as [\"paid\"]",
            excerpt(&state)
        ))),
    };
    Ok(Lifecycle::new(entries(json).map(edge).collect::<Result<Vec<_>>>()?)?)
}
