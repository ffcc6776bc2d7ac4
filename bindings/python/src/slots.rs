//! Looking at a pool's slots.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use flakeline::{ErrorCode, IdOptions, Timestamp};
use flakeline_bridge::generator::SLICE;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert;
use crate::error::Outcome;
use crate::generate::layout_or_text;

/// One record of a pool.
#[pyclass(module = "flakeline", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub struct SlotStatus {
    /// The slot.
    slot: u64,
    /// The `clock_sequence` value, or 0 if the layout has no such field. Each has its own record.
    clock_sequence: u64,
    /// The host and process that hold it, if any do.
    holder: Option<String>,
    /// When the lease runs out, in Unix milliseconds by the store's clock. A file's has no end.
    expires_at: Option<i64>,
    /// No ID of this slot has a later time, in Unix milliseconds.
    ceiling: Option<i64>,
    /// Why the record cannot be read, if it cannot. Generators leave such a slot alone.
    damage: Option<String>,
}

impl From<flakeline::SlotStatus> for SlotStatus {
    fn from(status: flakeline::SlotStatus) -> Self {
        Self {
            slot: status.slot,
            clock_sequence: status.clock_sequence,
            holder: status.holder,
            expires_at: status.expires_at.map(Timestamp::unix_ms),
            ceiling: status.ceiling.map(Timestamp::unix_ms),
            damage: status.damage.map(|error| error.to_string()),
        }
    }
}

#[pymethods]
impl SlotStatus {
    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let items = ["slot", "clock_sequence", "holder", "expires_at", "ceiling", "damage"]
            .map(|name| Ok(format!("{name}={:?}", slf.getattr(name)?)));
        Ok(format!("SlotStatus({})", items.into_iter().collect::<PyResult<Vec<_>>>()?.join(", ")))
    }
}

/// Every slot that has been used in a store's pool, as `flakeline slots` shows them.
#[pyfunction]
#[pyo3(signature = (layout, *, store=None, pool=None, timeout_ms=None))]
pub fn list_slots(
    layout: &Bound<'_, PyAny>,
    store: Option<&Bound<'_, PyString>>,
    pool: Option<&Bound<'_, PyString>>,
    timeout_ms: Option<&Bound<'_, PyAny>>,
) -> Outcome<Vec<SlotStatus>> {
    let (py, layout, mut options) = (layout.py(), layout_or_text(layout)?, IdOptions::new());
    if let Some(store) = store {
        options = options.store(convert::text(store)?);
    }
    if let Some(pool) = pool {
        options = options.pool(convert::text(pool)?);
    }
    if let Some(timeout_ms) = timeout_ms {
        options = options.timeout_ms(convert::amount(timeout_ms)?);
    }
    // On a thread, so that Ctrl-C need not wait for a silent store to time out.
    let (sender, mut receiver) = mpsc::channel();
    (thread::Builder::new()
        .spawn(move || _ = sender.send(flakeline::list_slots(&layout, &options))))
    .map_err(PyErr::from)?;
    loop {
        // A receiver may move between threads, and may not be shared.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SLICE)) {
            Ok(statuses) => return Ok(statuses?.into_iter().map(SlotStatus::from).collect()),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => return Err(ErrorCode::Internal.into()),
        }
    }
}
