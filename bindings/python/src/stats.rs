//! A generator's statistics.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::convert::Reduced;

/// Takes the stats that are numbers, and then those that are error codes.
macro_rules! stats {
    ($(#[$doc:meta] $number:ident: $type:ty,)*; $(#[$code_doc:meta] $code:ident,)*) => {
        /// What a generator had done when `stats()` was called, since it was opened or since a fork.
        #[pyclass(module = "flakeline", frozen, eq, hash, get_all)]
        #[derive(PartialEq, Hash)]
        pub struct Stats {
            $(#[$doc] pub $number: $type,)*
            $(#[$code_doc] pub $code: Option<String>,)*
            /// Failed calls, by code, as a new dict.
            pub failures: BTreeMap<String, u64>,
        }

        impl From<flakeline::Stats> for Stats {
            fn from(stats: flakeline::Stats) -> Self {
                let failures = stats.failures.iter().map(|(code, n)| (code.to_string(), *n));
                Self {
                    $($number: stats.$number,)*
                    $($code: stats.$code.map(|code| code.to_string()),)*
                    failures: failures.collect(),
                }
            }
        }

        impl Stats {
            fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
                let dict = self.to_dict(py)?;
                $(dict.set_item(stringify!($code), &self.$code)?;)*
                Ok(dict)
            }
        }

        #[pymethods]
        impl Stats {
            /// The figures by name, as a new dict: every attribute but `last_error`, which is text.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
                let dict = PyDict::new(py);
                $(dict.set_item(stringify!($number), self.$number)?;)*
                dict.set_item("failures", &self.failures)?;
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
                    $($number: dict.get_item(stringify!($number))?.extract()?,)*
                    $($code: dict.get_item(stringify!($code))?.extract()?,)*
                    failures: dict.get_item("failures")?.extract()?,
                })
            }
        }
    };
}

stats! {
    // generated: stats
    /// Values taken, the gaps of failed calls included.
    issued: u64,
    /// Times that the wall clock fell behind its highest reading.
    rollbacks: u64,
    /// The farthest that the clock fell behind.
    max_rollback_ms: u64,
    /// Time that calls spent waiting for the clock or the store.
    waited_ms: u64,
    /// The highest sequence issued.
    sequence_peak: u64,
    /// Ticks whose sequence ran out while more was wanted.
    sequence_exhaustions: u64,
    /// Renewals acknowledged; for segments, blocks reserved.
    lease_renewals: u64,
    /// Times that a wanted slot was another's.
    lease_conflicts: u64,
    /// Times that the store had given this generator's slot to another.
    lease_losses: u64,
    /// The slot held now.
    slot: Option<u64>,
    /// Requests for a lease or a block that the store failed, in the background too.
    renewal_failures: u64,
    /// Time left under the ceiling, for which IDs need no store: 0 with no slot, and absent for segments.
    headroom_ms: Option<u64>,
    ;
    /// The code with which the latest request to the store failed. It is absent once one succeeds.
    last_error,
    // end of generated
}
