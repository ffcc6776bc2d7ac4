//! The anomalies and percentiles of messages' timing headers.

use std::collections::BTreeMap;

use flakeline_core::chain::{ChainOptions, Timing, read_headers};
use hdrhistogram::Histogram;

use crate::{Message, Problem, Result};

pub const FIGURES: [&str; 3] = ["wait_ms", "processing_ms", "total_ms"];
pub const STATISTICS: [&str; 4] = ["p50", "p95", "p99", "max"];

#[derive(Default)]
pub struct Summary {
    pub messages: u64,
    pub anomalies: BTreeMap<&'static str, u64>,
    /// In the order of [`FIGURES`].
    pub figures: [Distribution; 3],
}

impl Summary {
    /// Checks a message, and counts what it holds.
    pub fn add(&mut self, message: &Message<'_>, options: ChainOptions) -> Result<Timing> {
        let timing = read_headers(&message.headers, options);
        self.messages += 1;
        for anomaly in &timing.anomalies {
            *self.anomalies.entry(anomaly.code.as_str()).or_default() += 1;
        }
        let values =
            [timing.figures.wait_ms, timing.figures.processing_ms, timing.figures.total_ms];
        let mut pairs = self.figures.iter_mut().zip(values);
        pairs.try_for_each(|(figure, ms)| ms.map_or(Ok(()), |ms| figure.add(ms)))?;
        Ok(timing)
    }
}

/// Percentiles to three significant digits, and the exact maximum, in under 400 KiB.
pub struct Distribution {
    histogram: Histogram<u64>,
    max: Option<u64>,
}

impl Default for Distribution {
    fn default() -> Self {
        Self { histogram: Histogram::new(3).expect("up to 5 digits are allowed"), max: None }
    }
}

impl Distribution {
    fn add(&mut self, ms: u64) -> Result {
        self.max = self.max.max(Some(ms));
        self.histogram.record(ms).map_err(Problem::new)
    }

    /// In the order of [`STATISTICS`]. A bucket's upper edge may lie above every real value.
    pub fn statistics(&self) -> [Option<u64>; 4] {
        [0.5, 0.95, 0.99, 1.0]
            .map(|quantile| Some(self.max?.min(self.histogram.value_at_quantile(quantile))))
    }

    /// How many messages had the figure.
    pub fn known(&self) -> u64 {
        self.histogram.len()
    }
}
