//! Timing headers. They cross packed, names and values in turn, with a 0 in `present` for each null
//! value. Results cross as JSON arrays. A stage is begun again for each call, so nothing is held.

// Neither binder converts a struct that the other does, so a stage is its arguments.
#![allow(clippy::too_many_arguments)]

use std::fmt::{Display, from_fn};

use flakeline_bridge::stage::{self, Header, Reading, Stage};
use flakeline_core::chain::{self, Anomaly, Begun, ChainOptions, Timing};

use crate::binder::*;
use crate::error::Result;
use crate::json::{array, nullable, string};
use crate::pack;

fn headers<'a>(bytes: &'a [u8], offsets: &[u32], present: &[u8]) -> Vec<Header<'a>> {
    let items = pack::unpack(bytes, offsets);
    let pairs = items.as_chunks().0.iter().zip(present);
    pairs.map(|(&[name, value], &present)| (name, (present != 0).then_some(value))).collect()
}

fn options(max_value_ms: Option<f64>, tolerance_ms: Option<f64>) -> ChainOptions {
    stage::options(max_value_ms.map(|ms| ms as u64), tolerance_ms.map(|ms| ms as u64), false)
}

fn begin(headers: Vec<Header<'_>>, is_origin: bool, now: f64, options: ChainOptions) -> Stage<'_> {
    let began = Reading { unix_ms: now as i64, monotonic_ns: 0 };
    Stage { headers: (!is_origin).then_some(headers), options, began }
}

/// Bytes as text, with one character for each.
fn value(value: Option<&[u8]>) -> impl Display {
    nullable(value.map(|bytes| string(bytes.iter().copied().map(char::from).collect::<String>())))
}

fn anomalies(all: &[Anomaly]) -> impl Display {
    array(all.iter().map(|anomaly| {
        from_fn(move |f| {
            let (code, header) =
                (string(anomaly.code.as_str()), nullable(anomaly.header.map(string)));
            let (raw, value_ms) = (value(anomaly.raw.as_deref()), nullable(anomaly.value_ms));
            write!(f, "[{code},{header},{raw},{value_ms},{}]", string(anomaly.to_string()))
        })
    }))
}

fn timing(timing: &Timing) -> String {
    let f = timing.figures;
    let instants = [f.origin_created_at, f.created_at].map(|time| time.map(i64::from));
    let [origin, created] = instants.map(nullable);
    let [stage, processing, wait, total] =
        [f.stage_duration_ms, f.processing_ms, f.wait_ms, f.total_ms].map(nullable);
    let anomalies = anomalies(&timing.anomalies);
    format!("[[{origin},{created},{stage},{processing},{wait},{total}],{anomalies}]")
}

/// `[figures, anomalies]` of a message.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = readHeaders))]
pub fn read_headers(
    bytes: &[u8],
    offsets: &[u32],
    present: &[u8],
    max_value_ms: Option<f64>,
    tolerance_ms: Option<f64>,
) -> String {
    let options = options(max_value_ms, tolerance_ms);
    timing(&chain::read_headers(&headers(bytes, offsets, present), options))
}

/// Which parent a join inherits from. Each has the next `counts[i]` of the headers.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = stageEldest))]
pub fn stage_eldest(bytes: &[u8], offsets: &[u32], present: &[u8], counts: &[f64]) -> Result<u32> {
    Ok(Begun::eldest(pack::runs(&headers(bytes, offsets, present), counts))? as u32)
}

/// What was wrong when a stage began.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = stageAnomalies))]
pub fn stage_anomalies(
    bytes: &[u8],
    offsets: &[u32],
    present: &[u8],
    max_value_ms: Option<f64>,
    tolerance_ms: Option<f64>,
    is_origin: bool,
    began: f64,
) -> String {
    let options = options(max_value_ms, tolerance_ms);
    anomalies(&begin(headers(bytes, offsets, present), is_origin, began, options).anomalies())
        .to_string()
}

/// `[[figures, anomalies], indexes into the incoming and then the own headers, timing headers]`.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = stageSend))]
pub fn stage_send(
    bytes: &[u8],
    offsets: &[u32],
    present: &[u8],
    max_value_ms: Option<f64>,
    tolerance_ms: Option<f64>,
    is_origin: bool,
    began: f64,
    mark: bool,
    now: f64,
    elapsed_ns: U64Argument,
    own_bytes: &[u8],
    own_offsets: &[u32],
) -> String {
    let options = options(max_value_ms, tolerance_ms).with_mark(mark);
    let stage = begin(headers(bytes, offsets, present), is_origin, began, options);
    let own_names: Vec<_> = pack::unpack(own_bytes, own_offsets).into_iter().step_by(2).collect();
    let now = Reading { unix_ms: now as i64, monotonic_ns: to_u64(elapsed_ns) };
    let stage::Sent { others, outgoing } = stage.send(&own_names, now);
    let ours = outgoing
        .headers()
        .map(|(name, bytes)| from_fn(move |f| write!(f, "[{},{}]", string(name), value(bytes))));
    format!("[{},{},{}]", timing(&outgoing.timing), array(others.iter()), array(ours))
}
