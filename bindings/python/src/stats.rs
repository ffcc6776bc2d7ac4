//! A generator's statistics.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::convert::Reduced;

macro_rules! stats {
    ($($(#[$doc:meta])* $counter:ident,)*) => {
        /// What a generator had done when `stats()` was called, since it was opened or since a fork.
        #[pyclass(module = "flakeline", frozen, eq, hash, get_all)]
        #[derive(PartialEq, Hash)]
        pub struct Stats {
            $($(#[$doc])* pub $counter: u64,)*
            /// Failed calls, by code, as a new dict.
            pub failures: BTreeMap<String, u64>,
            /// The slot held, if any.
            pub slot: Option<u64>,
            /// The code of the store's latest failure, or `None` once it answers again.
            pub last_error: Option<String>,
            /// How long IDs can still be issued without the store. `None` for segments.
            pub headroom_ms: Option<u64>,
        }

        impl From<flakeline::Stats> for Stats {
            fn from(stats: flakeline::Stats) -> Self {
                let failures = stats.failures.iter().map(|(code, n)| (code.to_string(), *n));
                Self {
                    $($counter: stats.$counter,)*
                    failures: failures.collect(),
                    slot: stats.slot,
                    last_error: stats.last_error.map(|code| code.to_string()),
                    headroom_ms: stats.headroom_ms,
                }
            }
        }

        impl Stats {
            fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
                let dict = self.to_dict(py)?;
                dict.set_item("last_error", &self.last_error)?;
                Ok(dict)
            }
        }

        #[pymethods]
        impl Stats {
            /// The figures by name, as a new dict: every attribute but `last_error`, which is text.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
                let dict = PyDict::new(py);
                $(dict.set_item(stringify!($counter), self.$counter)?;)*
                dict.set_item("failures", &self.failures)?;
                dict.set_item("slot", self.slot)?;
                dict.set_item("headroom_ms", self.headroom_ms)?;
                Ok(dict)
            }

            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                let items = self.attributes(py)?.into_iter();
                let items: Vec<_> = items.map(|(name, value)| format!("{name}={value:?}")).collect();
                Ok(format!("Stats({})", items.join(", ")))
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyDict>,)> {
                Ok((py.get_type::<Self>().getattr("_restore")?, (self.attributes(py)?,)))
            }

            #[classmethod]
            fn _restore(_class: &Bound<'_, PyType>, dict: &Bound<'_, PyAny>) -> PyResult<Self> {
                Ok(Self {
                    $($counter: dict.get_item(stringify!($counter))?.extract()?,)*
                    failures: dict.get_item("failures")?.extract()?,
                    slot: dict.get_item("slot")?.extract()?,
                    last_error: dict.get_item("last_error")?.extract()?,
                    headroom_ms: dict.get_item("headroom_ms")?.extract()?,
                })
            }
        }
    };
}

stats! {
    /// Values taken, the gaps of failed calls included.
    issued,
    /// Times that the wall clock fell behind its highest reading.
    rollbacks,
    /// The farthest that it fell behind.
    max_rollback_ms,
    /// Time that calls spent waiting for the clock or the store.
    waited_ms,
    /// The highest sequence issued.
    sequence_peak,
    /// Ticks whose sequence ran out while more was wanted.
    sequence_exhaustions,
    /// Renewals acknowledged; for segments, blocks reserved.
    lease_renewals,
    /// Times that a wanted slot was another's.
    lease_conflicts,
    /// Times that the store had given this generator's slot to another.
    lease_losses,
    /// Requests for a lease or a block that the store failed, in the background too.
    renewal_failures,
}
