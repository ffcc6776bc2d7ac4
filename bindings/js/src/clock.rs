//! Lamport and hybrid clocks. A stamp crosses as its text.

use flakeline_bridge::clock;
use flakeline_core::clock::{HybridLimits, HybridStamp, LamportStamp};

use crate::binder::*;
use crate::error::Result;

/// A Lamport stamp's counter.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lamportCounter))]
pub fn lamport_counter(stamp: String) -> Result<f64> {
    Ok(LamportStamp::parse(stamp)?.counter() as f64)
}

/// A Lamport stamp's node.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lamportNode))]
pub fn lamport_node(stamp: String) -> Result<String> {
    Ok(LamportStamp::parse(stamp)?.node().into())
}

/// -1, 0 or 1.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lamportCompare))]
pub fn lamport_compare(a: String, b: String) -> Result<i32> {
    Ok(LamportStamp::parse(a)?.cmp(&LamportStamp::parse(b)?) as i32)
}

/// A new Lamport clock's state.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lamportInitial))]
pub fn lamport_initial(node: String, start: Option<String>) -> Result<String> {
    Ok(clock::start::<LamportStamp>(&node, start.as_deref())?.to_string())
}

/// The stamp of a receipt, or with no `remote` of a local event.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = lamportStep))]
pub fn lamport_step(last: String, remote: Option<String>, max_jump: Option<f64>) -> Result<String> {
    let max_jump = max_jump.map(|jump| jump as u64);
    Ok(clock::next::<LamportStamp>(&last, remote.as_deref(), 0, max_jump)?.to_string())
}

/// A hybrid stamp's time.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = hybridUnixMs))]
pub fn hybrid_unix_ms(stamp: String) -> Result<f64> {
    Ok(HybridStamp::parse(stamp)?.timestamp().unix_ms() as f64)
}

/// A hybrid stamp's counter.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = hybridCounter))]
pub fn hybrid_counter(stamp: String) -> Result<u32> {
    Ok(HybridStamp::parse(stamp)?.counter().into())
}

/// A hybrid stamp's node.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = hybridNode))]
pub fn hybrid_node(stamp: String) -> Result<String> {
    Ok(HybridStamp::parse(stamp)?.node().into())
}

/// -1, 0 or 1.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = hybridCompare))]
pub fn hybrid_compare(a: String, b: String) -> Result<i32> {
    Ok(HybridStamp::parse(a)?.cmp(&HybridStamp::parse(b)?) as i32)
}

/// A new hybrid clock's state.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = hybridInitial))]
pub fn hybrid_initial(node: String, start: Option<String>) -> Result<String> {
    Ok(clock::start::<HybridStamp>(&node, start.as_deref())?.to_string())
}

/// The stamp of a receipt, or with no `remote` of a local event.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = hybridStep))]
pub fn hybrid_step(
    last: String,
    remote: Option<String>,
    now: f64,
    max_offset_ms: Option<f64>,
    max_lead_ms: Option<f64>,
) -> Result<String> {
    let limits = HybridLimits {
        max_offset_ms: max_offset_ms.map(|ms| ms as u64),
        max_lead_ms: max_lead_ms.map(|ms| ms as u64),
    };
    Ok(clock::next::<HybridStamp>(&last, remote.as_deref(), now as i64, limits)?.to_string())
}
