//! Public IDs. The package holds the keys, and a ticket to the ciphers that were made from them.
//!
//! Only the latest ciphers are kept, so nothing needs freeing: edge runtimes may never run a
//! finalizer. A call with a ticket that is too old gives nothing, and the package gets a new one.

use std::cell::RefCell;
use std::collections::VecDeque;

use flakeline_core::{Id, PublicIds};

use crate::binder::*;
use crate::error::Result;
use crate::pack;

const KEPT: usize = 256;

struct Latest {
    ciphers: VecDeque<Box<PublicIds>>,
    /// The ticket of the oldest.
    first: u64,
}

thread_local! {
    static LATEST: RefCell<Latest> = const { RefCell::new(Latest { ciphers: VecDeque::new(), first: 0 }) };
}

fn with<T>(ticket: f64, call: impl FnOnce(&PublicIds) -> T) -> Option<T> {
    LATEST.with_borrow(|Latest { ciphers, first }| {
        Some(call(ciphers.get((ticket as u64).checked_sub(*first)? as usize)?))
    })
}

/// A ticket for a prefix and its packed keys.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = publicTicket))]
pub fn public_ticket(prefix: String, keys: &[u8], offsets: &[u32]) -> Result<f64> {
    let made = Box::new(PublicIds::new(&prefix, &pack::unpack(keys, offsets))?);
    LATEST.with_borrow_mut(|Latest { ciphers, first }| {
        if ciphers.len() == KEPT {
            ciphers.pop_front();
            *first += 1;
        }
        ciphers.push_back(made);
        Ok((*first + ciphers.len() as u64 - 1) as f64)
    })
}

/// An ID's public text.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = publicEncode))]
pub fn public_encode(ticket: f64, id: U64Argument) -> Option<String> {
    with(ticket, |ids| (*ids.encode(Id(to_u64(id)))).into())
}

/// A public text's ID.
#[cfg_attr(napi, napi(catch_unwind))]
#[cfg_attr(not(napi), wasm_bindgen(js_name = publicDecode))]
pub fn public_decode(ticket: f64, text: String) -> Result<Option<u64>> {
    Ok(with(ticket, |ids| ids.decode(text)).transpose()?.map(u64::from))
}
