//! Looking at a pool.

use flakeline::{IdOptions, Layout, Timestamp};
use flakeline_js::error::{Failure, Result};
use napi_derive::napi;

use crate::options::{Pairs, from_pairs};

/// See [`flakeline::SlotStatus`].
#[napi(object, object_from_js = false, use_nullable = true)]
#[allow(missing_docs)]
pub struct SlotStatus {
    pub slot: u64,
    pub clock_sequence: f64,
    pub holder: Option<String>,
    pub expires_at: Option<i64>,
    pub ceiling: Option<i64>,
    pub damage: Option<String>,
}

/// Every slot that has been used in a pool.
#[napi(catch_unwind)]
pub fn list_slots(
    layout: String,
    options: Pairs,
    store_variable: Option<String>,
) -> Result<Vec<SlotStatus>> {
    let options = from_pairs::<IdOptions>(&options)?.store_variable(store_variable.as_deref());
    let statuses = flakeline::list_slots(&Layout::parse(layout)?, &options)?.into_iter();
    let statuses = statuses.map(|status| SlotStatus {
        slot: status.slot,
        clock_sequence: status.clock_sequence as f64,
        holder: status.holder,
        expires_at: status.expires_at.map(Timestamp::unix_ms),
        ceiling: status.ceiling.map(Timestamp::unix_ms),
        damage: status.damage.map(|error| Failure::from(error).to_string()),
    });
    Ok(statuses.collect())
}
