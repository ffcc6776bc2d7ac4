//! The JSON in which files, MySQL and etcd keep pools and counters.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{FORMAT, check_format};
use crate::GenerateError;
use crate::error::Result;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: i64,
    #[serde(flatten)]
    value: T,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PoolState {
    pub key: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CounterState {
    pub last: u64,
}

/// One line, with the format's version.
pub(super) fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { format: FORMAT, value }).expect("a struct of plain fields")
}

pub(super) fn decode<T: DeserializeOwned>(
    json: &[u8],
    corrupt: impl Fn() -> GenerateError,
) -> Result<T> {
    let Versioned { format, value } = serde_json::from_slice(json).map_err(|_| corrupt())?;
    check_format(format)?;
    serde_json::from_value(value).map_err(|_| corrupt())
}
