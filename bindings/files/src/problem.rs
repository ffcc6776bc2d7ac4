//! What is wrong with a row or an input.

use std::collections::TryReserveError;
use std::fmt::{self, Display};
use std::sync::LazyLock;

use regex_lite::Regex;

/// A value, or why there is none.
pub type Result<T = ()> = std::result::Result<T, Problem>;

/// A choice of the user's. The command has a flag for each, and the inspector a control.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Setting {
    Column,
    Header,
    Quotes,
    Layout,
    Zone,
    Unit,
}

impl Setting {
    /// Its name in lower case.
    pub fn as_str(self) -> &'static str {
        ["column", "header", "quotes", "layout", "zone", "unit"][self as usize]
    }
}

/// A fault, or a judgement that the user should hear of.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The cause.
    pub message: String,
    /// The library's error code, or `id_too_small`, `public_id` or `out_of_memory`.
    pub code: Option<&'static str>,
    /// What settles it.
    pub setting: Option<Setting>,
}

impl Problem {
    /// A problem with no code or setting.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), code: None, setting: None }
    }

    pub(crate) fn coded(code: &'static str, message: impl Display) -> Self {
        Self { code: Some(code), ..Self::new(message) }
    }

    pub(crate) fn settled_by(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn at(self, line: u64) -> Self {
        Self { message: format!("line {line}: {}", self.message), ..self }
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::coded("out_of_memory", "there is not enough memory; split the input")
    }

    pub(crate) fn too_many(things: &str) -> Self {
        Self::coded("input_too_long", format!("there are more than 16,384 {things}"))
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code.iter().try_for_each(|code| write!(f, "{code}: "))?;
        f.write_str(&self.message)
    }
}

impl From<flakeline_core::Error> for Problem {
    fn from(error: flakeline_core::Error) -> Self {
        Self::coded(error.code().as_str(), error)
    }
}

impl From<TryReserveError> for Problem {
    fn from(_: TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

/// Text with `***` for the password of any URL or connection string in it.
pub fn hide_passwords(text: &str) -> String {
    static PASSWORD: LazyLock<Regex> = LazyLock::new(|| {
        crate::link::regex(r"(?is)(:/+[^:/\s]*:).*(@)|(\w:)[^\s/]\S*(@)|((?:password|pwd)\s*=).*")
    });
    if text.contains(['@', '=']) {
        PASSWORD.replace_all(text, "$1$3$5***$2$4").into()
    } else {
        text.into()
    }
}

/// The start of a user's text, in quotes and safe to show.
pub fn excerpt(text: &[u8]) -> String {
    const MAX_CHARS: usize = 48;
    let text = hide_passwords(&String::from_utf8_lossy(&text[..text.len().min(8 << 10)]));
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
