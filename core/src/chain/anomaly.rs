//! What can be wrong with timing headers.

use alloc::vec::Vec;
use core::fmt;

use crate::error::Error;

const MAX_RAW_BYTES: usize = 256;

macro_rules! anomaly_codes {
    ($($variant:ident $name:literal $sentence:literal,)*) => {
        /// The kind of an [`Anomaly`]. Names are stable and the same in every language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum AnomalyCode {
            $(#[doc = $sentence] $variant,)*
        }

        impl AnomalyCode {
            /// The stable snake_case name.
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            const fn sentence(self) -> &'static str {
                match self { $(Self::$variant => $sentence,)* }
            }
        }
    };
}

anomaly_codes! {
    ChainMissing "chain_missing" "the message has no timing header, so a chain starts here",
    HeaderMissing "header_missing" "is absent",
    HeaderNull "header_null" "is null",
    HeaderEmpty "header_empty" "is empty",
    HeaderQuoted "header_quoted" "is inside quotes; write the bare text, not its JSON",
    HeaderInvalid "header_invalid" "is invalid",
    HeaderRepeated "header_repeated" "appears more than once; the last was read",
    ValueNegative "value_negative" "came out negative and counts as 0; the hosts' clocks disagree",
    ValueTooLarge "value_too_large" "is implausibly large",
    TotalMismatch "total_mismatch" "differs from processing + wait",
    ClockInvalid "clock_invalid" "the wall clock is outside the years 0000 to 9999",
}

impl fmt::Display for AnomalyCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Something wrong with a message's timing. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Anomaly {
    /// Its kind.
    pub code: AnomalyCode,
    /// The header that it is about, if one.
    pub header: Option<&'static str>,
    /// That header's value as it arrived, up to its first 256 bytes, if the anomaly is about that.
    pub raw: Option<Vec<u8>>,
    /// The negative value before clamping, the large value, or the total less processing and wait.
    pub value_ms: Option<i64>,
    /// Why a timestamp is invalid.
    pub(super) cause: Option<Error>,
}

impl Anomaly {
    pub(super) fn of_chain(code: AnomalyCode) -> Self {
        Self { code, header: None, raw: None, value_ms: None, cause: None }
    }

    pub(super) fn of_header(code: AnomalyCode, header: &'static str, raw: Option<&[u8]>) -> Self {
        let raw = raw.map(|raw| raw[..raw.len().min(MAX_RAW_BYTES)].into());
        Self { header: Some(header), raw, ..Self::of_chain(code) }
    }

    /// Sums of the largest durations are capped, so that the value is exact in every language.
    pub(super) fn by(self, value_ms: i64) -> Self {
        let limit = super::MAX_DURATION_MS as i64;
        Self { value_ms: Some(value_ms.clamp(-limit, limit)), ..self }
    }
}

impl fmt::Display for Anomaly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(header) = self.header {
            write!(f, "{header} ")?;
        }
        f.write_str(self.code.sentence())?;
        match (self.code, self.cause, self.value_ms) {
            (_, Some(cause), _) => write!(f, ": {cause}"),
            (AnomalyCode::HeaderInvalid, ..) => f.write_str(
                ": a duration is ASCII digits, with no sign or leading zero, up to 2^53-1",
            ),
            (.., Some(value_ms)) => write!(f, " ({value_ms} ms)"),
            _ => Ok(()),
        }
    }
}
