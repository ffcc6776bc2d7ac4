//! Vector clocks. The package holds each as its JSON, and with a ticket to its parsed form.
//!
//! Only the latest clocks are kept parsed, so nothing needs freeing. Tickets count up from 1 and
//! are never reused. A call with one that is too old answers [`MISS`].

use std::cell::RefCell;
use std::collections::VecDeque;

use flakeline_core::ErrorCode;
use flakeline_core::clock::{Causality, VectorClock};

use crate::binder::*;
use crate::error::Result;

const MISS: f64 = -1.0;
const KEPT_CLOCKS: usize = 1024;
/// A limit on the entries of all kept clocks, which a call's two operands may pass.
const KEPT_ENTRIES: usize = 16_384;

struct Latest {
    clocks: VecDeque<VectorClock>,
    /// The ticket of the oldest.
    first: u64,
    entries: usize,
}

thread_local! {
    static LATEST: RefCell<Latest> =
        const { RefCell::new(Latest { clocks: VecDeque::new(), first: 1, entries: 0 }) };
}

impl Latest {
    fn get(&self, ticket: f64) -> Option<&VectorClock> {
        self.clocks.get((ticket as u64).checked_sub(self.first)? as usize)
    }

    fn keep(&mut self, clock: VectorClock) -> f64 {
        self.entries += clock.iter().len();
        while self.clocks.len() > 1
            && (self.clocks.len() >= KEPT_CLOCKS || self.entries > KEPT_ENTRIES)
            && let Some(oldest) = self.clocks.pop_front()
        {
            self.entries -= oldest.iter().len();
            self.first += 1;
        }
        self.clocks.push_back(clock);
        (self.first + self.clocks.len() as u64 - 1) as f64
    }
}

/// Keeps what `make` makes of the kept clocks, and gives its ticket.
fn derive(
    make: impl FnOnce(&Latest) -> Option<flakeline_core::Result<VectorClock>>,
) -> Result<f64> {
    LATEST.with_borrow_mut(|latest| make(latest).map_or(Ok(MISS), |clock| Ok(latest.keep(clock?))))
}

/// A ticket for the clock in any JSON.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorParse))]
pub fn vector_parse(json: String) -> Result<f64> {
    derive(|_| Some(VectorClock::from_json(json)))
}

/// A ticket for the clock of these entries.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorFromEntries))]
pub fn vector_from_entries(nodes: Vec<String>, counters: &[f64]) -> Result<f64> {
    let counters = counters.iter().map(|&counter| counter as u64);
    derive(|_| Some(VectorClock::from_entries(nodes.iter().map(String::as_str).zip(counters))))
}

/// A ticket for the clock after one more event at `node`.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorIncrement))]
pub fn vector_increment(ticket: f64, node: String) -> Result<f64> {
    derive(|latest| Some(latest.get(ticket)?.increment(&node)))
}

/// A ticket for the clock that has seen everything either has.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorMerge))]
pub fn vector_merge(a: f64, b: f64) -> Result<f64> {
    derive(|latest| Some(latest.get(a)?.merge(latest.get(b)?)))
}

/// How one clock stands to another: 0 before, 1 after, 2 equal, 3 concurrent.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorCompare))]
pub fn vector_compare(a: f64, b: f64) -> f64 {
    match LATEST.with_borrow(|latest| Some(latest.get(a)?.compare(latest.get(b)?))) {
        Some(Causality::Before) => 0.0,
        Some(Causality::After) => 1.0,
        Some(Causality::Equal) => 2.0,
        Some(Causality::Concurrent) => 3.0,
        None => MISS,
    }
}

/// The canonical JSON of the clock that was just given a ticket.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorJson))]
pub fn vector_json(ticket: f64) -> Result<String> {
    let json = LATEST.with_borrow(|latest| latest.get(ticket).map(VectorClock::to_json));
    Ok(json.ok_or(flakeline_core::Error::new(ErrorCode::Internal))?)
}

/// The nodes of a clock's JSON, in canonical order.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = vectorNodes))]
pub fn vector_nodes(json: String) -> Result<Vec<String>> {
    Ok(VectorClock::from_json(json)?.iter().map(|(node, _)| node.into()).collect())
}
