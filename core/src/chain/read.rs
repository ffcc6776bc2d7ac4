//! Reading and checking a message's timing headers.

use alloc::vec::Vec;

use super::AnomalyCode as Code;
use super::{
    Anomaly, CREATED, ChainOptions, Figures, MAX_DURATION_MS, NAMES, ORIGIN, TOTAL, timing_index,
};
use crate::id::plain_decimal;
use crate::time::{Syntax, Timestamp, parse_timestamp};

/// What a message's headers say, and what is wrong with them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The values that are present and valid.
    pub figures: Figures,
    /// In the order of the headers' table, then any about their sum.
    pub anomalies: Vec<Anomaly>,
}

/// Reads and checks a message's timing headers. It needs no clock and changes nothing.
///
/// ```
/// use flakeline_core::chain::{AnomalyCode, ChainOptions, read_headers};
///
/// let timing = read_headers(&[("chain-wait-ms", Some("9"))], ChainOptions::default());
/// assert_eq!((timing.figures.wait_ms, timing.figures.total_ms), (Some(9), None));
/// assert_eq!(timing.anomalies[0].code, AnomalyCode::HeaderMissing);
/// ```
pub fn read_headers<N: AsRef<[u8]>, V: AsRef<[u8]>>(
    headers: &[(N, Option<V>)],
    options: ChainOptions,
) -> Timing {
    Found::among(headers).check(options)
}

/// Each timing header's last value, and how often it appears. Other spellings of a name count only
/// where the lower-case one is absent.
#[derive(Default)]
pub(super) struct Found<'a> {
    values: [(Option<&'a [u8]>, usize); 6],
    pub lower_case: [bool; 6],
}

impl<'a> Found<'a> {
    #[inline]
    pub fn among<N: AsRef<[u8]>, V: AsRef<[u8]>>(headers: &'a [(N, Option<V>)]) -> Self {
        let mut found = Self::default();
        for (name, value) in headers {
            let Some((index, lower_case)) = timing_index(name.as_ref()) else { continue };
            let count = match (found.lower_case[index], lower_case) {
                (true, false) => continue,
                (false, true) => 1,
                _ => found.values[index].1 + 1,
            };
            found.values[index] = (value.as_ref().map(V::as_ref), count);
            found.lower_case[index] = lower_case;
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.values.iter().all(|(_, count)| *count == 0)
    }

    /// The origin's value, if it has the header at all.
    pub fn raw_origin(&self) -> Option<Option<&'a [u8]>> {
        let (raw, count) = self.values[0];
        (count > 0).then_some(raw)
    }

    pub fn origin(&self) -> Option<Timestamp> {
        instant(self.raw_origin()??)
    }

    #[inline(always)]
    fn value<T>(
        &self,
        index: usize,
        parse: impl Fn(&[u8]) -> Option<T>,
        anomalies: &mut Vec<Anomaly>,
    ) -> Option<T> {
        let (raw, count) = self.values[index];
        let parsed = raw.and_then(parse);
        if count != 1 || parsed.is_none() {
            self.report(index, parsed.is_some(), anomalies);
        }
        parsed
    }

    #[cold]
    fn report(&self, index: usize, valid: bool, anomalies: &mut Vec<Anomaly>) {
        let (header, (raw, count)) = (NAMES[index], self.values[index]);
        let anomaly = |code| Anomaly::of_header(code, header, raw);
        if count > 1 {
            anomalies.push(anomaly(Code::HeaderRepeated));
        }
        anomalies.extend((!valid).then(|| match raw {
            None if count == 0 => anomaly(Code::HeaderMissing),
            None => anomaly(Code::HeaderNull),
            Some([]) => anomaly(Code::HeaderEmpty),
            Some([b'"' | b'\'', ..]) => anomaly(Code::HeaderQuoted),
            Some(text) if [ORIGIN, CREATED].contains(&header) => Anomaly {
                cause: parse_timestamp(text, Syntax::Strict).err(),
                ..anomaly(Code::HeaderInvalid)
            },
            Some(_) => anomaly(Code::HeaderInvalid),
        }));
    }

    pub fn check(&self, options: ChainOptions) -> Timing {
        if self.is_empty() {
            return Timing {
                anomalies: [Anomaly::of_chain(Code::ChainMissing)].into(),
                ..Timing::default()
            };
        }
        let mut anomalies = Vec::new();
        let origin_created_at = self.value(0, instant, &mut anomalies);
        let created_at = self.value(1, instant, &mut anomalies);
        let mut measured = |index| {
            let ms = self.value(index, duration, &mut anomalies)?;
            if ms > options.max_value_ms {
                anomalies.push(
                    Anomaly::of_header(Code::ValueTooLarge, NAMES[index], self.values[index].0)
                        .by(ms as i64),
                );
            }
            Some(ms)
        };
        let (stage_duration_ms, processing_ms, wait_ms, total_ms) =
            (measured(2), measured(3), measured(4), measured(5));
        if let (Some(processing), Some(wait), Some(total)) = (processing_ms, wait_ms, total_ms)
            && total.abs_diff(processing + wait) > options.tolerance_ms
        {
            let excess_ms = total as i64 - (processing + wait) as i64;
            anomalies.push(
                Anomaly::of_header(Code::TotalMismatch, TOTAL, self.values[5].0).by(excess_ms),
            );
        }
        let figures = Figures {
            origin_created_at,
            created_at,
            stage_duration_ms,
            processing_ms,
            wait_ms,
            total_ms,
        };
        Timing { figures, anomalies }
    }
}

#[inline]
fn instant(text: &[u8]) -> Option<Timestamp> {
    parse_timestamp(text, Syntax::Strict).ok()
}

#[inline]
fn duration(text: &[u8]) -> Option<u64> {
    plain_decimal(text).filter(|&ms| ms <= MAX_DURATION_MS && !matches!(text, [b'0', _, ..]))
}
