//! Repeats and order. A lifecycle crosses as its table.

use flakeline_core::order::{self, KeyPart, Lifecycle};

use crate::binder::*;
use crate::error::Result;
use crate::pack;

/// A lifecycle's table. Each state has the next `counts[i]` of `successors`.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lifecycleTable))]
pub fn lifecycle_table(
    states: Vec<String>,
    counts: &[f64],
    successors: Vec<String>,
) -> Result<Vec<u8>> {
    Ok(Lifecycle::new(states.iter().zip(pack::runs(&successors, counts)))?.table().into())
}

/// The verdict on a state.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lifecycleCheck))]
pub fn lifecycle_check(table: &[u8], current: Option<String>, incoming: String) -> Result<String> {
    Ok(Lifecycle::check_in(table, current.as_deref(), &incoming)?.as_str().into())
}

/// The verdict on a version.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = checkVersion))]
pub fn check_version(
    current: Option<U64Argument>,
    incoming: U64Argument,
    first: U64Argument,
) -> String {
    order::check_version(current.map(to_u64), to_u64(incoming), to_u64(first)).as_str().into()
}

/// The UUID of these packed parts.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = idempotencyKey))]
pub fn idempotency_key(bytes: &[u8], offsets: &[u32]) -> Result<String> {
    let parts = pack::unpack(bytes, offsets).into_iter().map(KeyPart::Bytes);
    Ok((*order::idempotency_key(parts)?).into())
}

/// A key's partition.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen)]
pub fn partition(key: &[u8], count: f64, partitioner: String) -> Result<u32> {
    Ok(order::partition(key, count as u32, partitioner.parse()?)?)
}
