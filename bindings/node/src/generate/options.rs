//! The generators' options, as the package passes them. An absent one keeps the host's default.

use flakeline::{IdOptions, ManualClock, Result, SegmentOptions};
use napi::bindgen_prelude::BigInt;
use napi_derive::napi;

use super::saturate;
use crate::glue::id::field_value;

/// Passes each of these settings that is present to the setter of the same name.
macro_rules! apply {
    ($settings:ident => $options:ident, $convert:path: $($name:ident),+) => {$(
        if let Some(value) = &$settings.$name {
            $options = $options.$name($convert(value));
        }
    )+};
}

/// See [`IdOptions`].
#[napi(object, object_to_js = false)]
#[allow(missing_docs)]
pub struct IdSettings {
    pub slot: Option<BigInt>,
    pub slots: Option<(BigInt, BigInt)>,
    pub fields: Option<Vec<(String, f64)>>,
    pub store: Option<String>,
    pub store_variable: Option<String>,
    pub pool: Option<String>,
    pub on_rollback: Option<String>,
    pub max_wait_ms: Option<BigInt>,
    pub max_lead_ms: Option<BigInt>,
    pub max_skew_ms: Option<BigInt>,
    pub window_ms: Option<BigInt>,
    pub lease_ms: Option<BigInt>,
    pub timeout_ms: Option<BigInt>,
    pub open_timeout_ms: Option<BigInt>,
}

impl IdSettings {
    pub(super) fn into_options(self, clock: Option<&ManualClock>) -> Result<IdOptions> {
        let mut options = IdOptions::new().store_variable(self.store_variable.as_deref());
        apply!(self => options, String::as_str: store, pool);
        apply!(self => options, saturate: slot, max_wait_ms, max_lead_ms, max_skew_ms);
        apply!(self => options, saturate: window_ms, lease_ms, timeout_ms, open_timeout_ms);
        if let Some((first, last)) = &self.slots {
            options = options.slots(saturate(first)..=saturate(last));
        }
        for (name, value) in self.fields.iter().flatten() {
            options = options.field(name, field_value(*value));
        }
        if let Some(policy) = &self.on_rollback {
            options = options.on_rollback(policy.parse()?);
        }
        if let Some(clock) = clock {
            options = options.clock(clock.clone());
        }
        Ok(options)
    }
}

/// See [`SegmentOptions`].
#[napi(object, object_to_js = false)]
#[allow(missing_docs)]
pub struct SegmentSettings {
    pub store: Option<String>,
    pub store_variable: Option<String>,
    pub start: Option<BigInt>,
    pub step: Option<BigInt>,
    pub max_step: Option<BigInt>,
    pub timeout_ms: Option<BigInt>,
}

impl SegmentSettings {
    pub(super) fn into_options(self) -> SegmentOptions {
        let mut options = SegmentOptions::new().store_variable(self.store_variable.as_deref());
        apply!(self => options, String::as_str: store);
        apply!(self => options, saturate: start, step, max_step, timeout_ms);
        options
    }
}
