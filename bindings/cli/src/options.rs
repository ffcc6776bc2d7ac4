//! Options and kinds of value that several commands take.

use std::env;
use std::num::IntErrorKind;

use flakeline::{Encoding, IdOptions, Layout};

use crate::report::{At, Failure, Result, excerpt};

const LAYOUT_VARIABLE: &str = "FLAKELINE_LAYOUT";

#[derive(clap::Args)]
pub struct LayoutOption {
    /// The IDs' layout: a preset such as twitter, or your own; `flakeline layout` lists the presets
    #[arg(short, long, env = LAYOUT_VARIABLE, hide_env_values = true)]
    layout: Option<String>,
}

impl LayoutOption {
    pub fn optional(&self) -> Result<Option<Layout>> {
        match self.layout.as_deref() {
            None => Ok(None),
            // `FLAKELINE_LAYOUT= flakeline ...` is how a shell unsets it for one command.
            Some("") if env::var_os(LAYOUT_VARIABLE).is_some() => Ok(None),
            Some(text) => {
                text.parse().map(Some).at(&format!("layout {}", excerpt(text.as_bytes())))
            }
        }
    }

    pub fn required(&self) -> Result<Layout> {
        self.or(None)
    }

    /// `linked` is the layout that the input's links have.
    pub fn or(&self, linked: Option<Layout>) -> Result<Layout> {
        self.optional()?.or(linked).ok_or_else(|| {
            Failure::new(format!(
                "there is no default layout; give --layout or set {LAYOUT_VARIABLE} (`flakeline layout` lists the presets)"
            ))
        })
    }
}

#[derive(clap::Args)]
pub struct EncodingOption {
    /// How IDs are written: decimal, hex, crockford32, base62 or shortcode
    #[arg(short, long, default_value = "decimal")]
    encoding: String,
}

impl EncodingOption {
    pub fn get(&self) -> Result<Encoding> {
        self.encoding.parse().at("--encoding")
    }
}

#[derive(clap::Args)]
pub struct PoolOptions {
    /// Where slots and counters are kept: a postgres://, mysql://, redis://, etcd:// or file:///folder URL; file: alone is a folder for this user on this machine [env: FLAKELINE_STORE]
    #[arg(long, value_name = "URL")]
    pub store: Option<String>,

    /// The name of the set of slots in the store; separate pools can issue the same ID [default: one pool for all layouts whose IDs could collide]
    #[arg(long, value_name = "NAME")]
    pub pool: Option<String>,

    /// How long to wait for the store to connect or answer [default: 3000]
    #[arg(long, value_name = "MS")]
    pub timeout_ms: Option<u64>,
}

impl PoolOptions {
    pub fn get(&self) -> IdOptions {
        let options = given(IdOptions::new(), self.store.as_deref(), IdOptions::store);
        let options = given(options, self.pool.as_deref(), IdOptions::pool);
        given(options, self.timeout_ms, IdOptions::timeout_ms)
    }
}

/// Sets an option only if the user gave it, so that the library's default stands otherwise.
pub fn given<O, T>(options: O, value: Option<T>, set: impl FnOnce(O, T) -> O) -> O {
    match value {
        Some(value) => set(options, value),
        None => options,
    }
}

/// Reads a field's value. One that no field can hold becomes one that the core refuses.
pub fn field_value(text: &str) -> std::result::Result<u64, &'static str> {
    let value = integer(text.as_bytes()).ok_or("expected a whole number")?;
    Ok(value.try_into().unwrap_or(u64::MAX))
}

/// Reads `NAME=VALUE`.
pub fn field(text: &str) -> std::result::Result<(String, u64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as worker=7")?;
    Ok((name.to_owned(), field_value(value)?))
}

/// Saturates, so that the core gives the error for a number of any size.
fn integer(text: &[u8]) -> Option<i128> {
    match str::from_utf8(text).ok()?.parse() {
        Ok(value) => Some(value),
        Err(error) => matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
            .then_some(i128::MAX),
    }
}
