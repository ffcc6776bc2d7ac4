//! Options, as the package passes them. An absent one keeps the host's default.

use flakeline_bridge::generator::{Options, Value};
use napi::Either;
use napi::bindgen_prelude::BigInt;

/// Options by their names in bindings/bridge/tables.toml.
pub type Pairs = Vec<(String, Either<BigInt, String>)>;

/// A value that does not fit becomes one that the core refuses.
pub fn saturate(value: &BigInt) -> u64 {
    let (_, value, fits) = value.get_u64();
    if fits { value } else { u64::MAX }
}

pub fn from_pairs<T: Options>(pairs: &Pairs) -> flakeline::Result<T> {
    T::from_pairs(pairs.iter().map(|(name, value)| match value {
        Either::A(number) => (name.as_str(), Value::Number(saturate(number))),
        Either::B(text) => (name.as_str(), Value::Text(text)),
    }))
}
