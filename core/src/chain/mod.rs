//! Timing headers that follow a message along a chain of Kafka services.
//!
//! Headers are pairs of a name and an optional value. Bad ones never fail a call: they become
//! [`Anomaly`]s, and what cannot be computed without them is left out, because unknown is not zero.

mod anomaly;
mod others;
mod read;
mod stage;

pub use anomaly::{Anomaly, AnomalyCode};
#[doc(hidden)]
pub use others::Others;
pub use read::{Timing, read_headers};
#[doc(hidden)]
pub use stage::{Begun, Outgoing};

use crate::time::Timestamp;

const ORIGIN: &str = "origin-created-at";
const CREATED: &str = "created-at";
const STAGE: &str = "stage-duration-ms";
const PROCESSING: &str = "chain-processing-ms";
const WAIT: &str = "chain-wait-ms";
const TOTAL: &str = "chain-total-ms";
const FLAGS: &str = "chain-flags";

/// The timing headers, in the order in which they are written.
const NAMES: [&str; 6] = [ORIGIN, CREATED, STAGE, PROCESSING, WAIT, TOTAL];

/// The largest duration: 2^53−1, so that it is exact in every language.
const MAX_DURATION_MS: u64 = (1 << 53) - 1;

/// Which of [`NAMES`] a header is, in any letter case, and whether it is in lower case.
#[inline]
fn timing_index(name: &[u8]) -> Option<(usize, bool)> {
    let position = |same: fn(&[u8], &[u8]) -> bool| {
        NAMES.iter().position(|known| same(known.as_bytes(), name))
    };
    (position(<[u8]>::eq).map(|index| (index, true)))
        .or_else(|| position(<[u8]>::eq_ignore_ascii_case).map(|index| (index, false)))
}

fn is_flags(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(FLAGS.as_bytes())
}

/// The values of the timing headers. `None` is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Figures {
    /// When the first stage began.
    pub origin_created_at: Option<Timestamp>,
    /// When this message was sent.
    pub created_at: Option<Timestamp>,
    /// How long the stage that sent it took.
    pub stage_duration_ms: Option<u64>,
    /// The time spent inside all stages so far.
    pub processing_ms: Option<u64>,
    /// The time spent between them.
    pub wait_ms: Option<u64>,
    /// From the origin to this message.
    pub total_ms: Option<u64>,
}

/// What is reported, and whether it is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ChainOptions {
    /// A duration over this is reported. The default is 7 days.
    pub max_value_ms: u64,
    /// An incoming total that differs from processing + wait by more is reported. The default is 5.
    pub tolerance_ms: u64,
    /// Whether the anomalies' codes are added to a `chain-flags` header. The default is no.
    pub mark: bool,
}

impl Default for ChainOptions {
    fn default() -> Self {
        Self { max_value_ms: 7 * 86_400_000, tolerance_ms: 5, mark: false }
    }
}

impl ChainOptions {
    /// Sets [`Self::max_value_ms`].
    #[must_use]
    pub const fn with_max_value_ms(self, max_value_ms: u64) -> Self {
        Self { max_value_ms, ..self }
    }

    /// Sets [`Self::tolerance_ms`].
    #[must_use]
    pub const fn with_tolerance_ms(self, tolerance_ms: u64) -> Self {
        Self { tolerance_ms, ..self }
    }

    /// Sets [`Self::mark`].
    #[must_use]
    pub const fn with_mark(self, mark: bool) -> Self {
        Self { mark, ..self }
    }
}
