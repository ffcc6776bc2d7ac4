//! The extension module under the Python package. It converts values and errors, nothing more.
//!
//! Doc comments on exported items become their Python docstrings.

mod chain;
mod claim;
mod clock;
mod column;
mod convert;
mod error;
mod generate;
mod headers;
mod id;
mod input;
mod job;
mod memory;
mod options;
mod order;
mod parts;
mod poll;
mod public_id;
mod slots;
mod stats;
mod thread_exit;
mod time;
mod timing;
mod vector;
mod wait;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `flakeline` command and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| flakeline_cli::run(args))
}

/// The compiled part of Flakeline. Import its names from `flakeline`.
#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        chain::{Stage, read_headers},
        claim::{RawClaim, RawClaims, RawLock},
        clock::{HybridClock, HybridStamp, LamportClock, LamportStamp},
        column::{Column, DecodedColumns},
        generate::{IdGenerator, SegmentGenerator},
        id::{Capacity, Layout, format_id, parse_id, presets, shard},
        job::{DoneQueue, Job},
        order::{Lifecycle, check_version, idempotency_key, partition},
        parts::{Guess, Parts, guess_layouts},
        poll::{PendingTake, poll_close},
        public_id::PublicIds,
        run_command,
        slots::{SlotStatus, list_slots},
        stats::Stats,
        time::{
            ManualClock, format_timestamp, format_timestamps, parse_timestamp, parse_timestamps,
        },
        timing::{Anomaly, Figures, Sent, Timing},
        vector::VectorClock,
        wait::close_all,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
