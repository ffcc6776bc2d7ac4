//! Results as JSON arrays. A general library is too large for the WebAssembly's size limit.

use std::fmt::{self, Display, Formatter, Write, from_fn};

/// An array of items that print as JSON.
pub fn array<I: Iterator<Item: Display> + Clone>(items: I) -> impl Display {
    from_fn(move |f| {
        f.write_char('[')?;
        for (index, item) in items.clone().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            item.fmt(f)?;
        }
        f.write_char(']')
    })
}

/// A value that prints as JSON, or `null`.
pub fn nullable(value: Option<impl Display>) -> impl Display {
    from_fn(move |f| match &value {
        Some(value) => value.fmt(f),
        None => f.write_str("null"),
    })
}

/// A string.
pub fn string(text: impl AsRef<str>) -> impl Display {
    from_fn(move |f| quote(text.as_ref(), f))
}

fn quote(text: &str, f: &mut Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' | ..' ' => write!(f, "\\u{:04x}", u32::from(character))?,
            _ => f.write_char(character)?,
        }
    }
    f.write_char('"')
}
