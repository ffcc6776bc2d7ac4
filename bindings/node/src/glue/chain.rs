//! Timing headers. They cross packed, names and values in turn, with a 0 in `present` for each null
//! value. Results cross as JSON arrays. A stage is begun again for each call, so nothing is held.

// Neither binder converts a struct that the other does, so a stage is its arguments.
#![allow(clippy::too_many_arguments)]

use std::fmt::{Display, from_fn};

use flakeline_core::chain::{self, Anomaly, Begun, ChainOptions, Timing};

use super::error::Result;
use super::json::{array, nullable, string};
use super::pack;
use crate::binder::*;

type Header<'a> = (&'a [u8], Option<&'a [u8]>);

fn headers<'a>(bytes: &'a [u8], offsets: &[u32], present: &[u8]) -> Vec<Header<'a>> {
    let pieces = pack::unpack(bytes, offsets);
    let pairs = pieces.as_chunks().0.iter().zip(present);
    pairs.map(|(&[name, value], &present)| (name, (present != 0).then_some(value))).collect()
}

fn options(max_value_ms: Option<f64>, tolerance_ms: Option<f64>) -> ChainOptions {
    let options = ChainOptions::default();
    let options = max_value_ms.map_or(options, |ms| options.with_max_value_ms(ms as u64));
    tolerance_ms.map_or(options, |ms| options.with_tolerance_ms(ms as u64))
}

fn begin(headers: &[Header<'_>], is_origin: bool, now: f64, options: ChainOptions) -> Begun {
    match is_origin {
        true => Begun::origin(now as i64, options),
        false => Begun::begin(headers, now as i64, options),
    }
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
    let begun = begin(&headers(bytes, offsets, present), is_origin, began, options);
    anomalies(begun.anomalies()).to_string()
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
    let headers = headers(bytes, offsets, present);
    let options = options(max_value_ms, tolerance_ms).with_mark(mark);
    let begun = begin(&headers, is_origin, began, options);
    let sent = begun.send(now as i64, to_u64(elapsed_ns));
    let own = pack::unpack(own_bytes, own_offsets);
    let names = headers.iter().map(|&(name, _)| name);
    let others = begun.others().select(names, own.iter().step_by(2).copied());
    let ours = sent
        .headers()
        .map(|(name, bytes)| from_fn(move |f| write!(f, "[{},{}]", string(name), value(bytes))));
    format!("[{},{},{}]", timing(&sent.timing), array(others), array(ours))
}
