//! One service's part in a chain, as pure steps. The host reads the clocks, and each binding keeps the
//! headers that pass through in its language's own types.

use alloc::vec::Vec;

use super::AnomalyCode as Code;
use super::read::{Found, Timing};
use super::{
    Anomaly, CREATED, ChainOptions, FLAGS, Figures, MAX_DURATION_MS, ORIGIN, Others, PROCESSING,
    STAGE, TOTAL, WAIT, is_flags,
};
use crate::error::{Error, ErrorCode, Result};
use crate::id::{Encoding, Id, IdText, format_id};
use crate::time::{Timestamp, TimestampText, format_timestamp};

/// A stage that has begun.
#[derive(Clone, Debug)]
pub struct Begun {
    options: ChainOptions,
    /// Which timing headers arrived with lower-case names.
    arrived: [bool; 6],
    origin: Option<Timestamp>,
    /// An origin header that is invalid, and so goes on as it came.
    invalid_origin: Option<Option<Vec<u8>>>,
    /// Before this stage.
    processing_ms: Option<u64>,
    /// Up to this stage's beginning.
    wait_ms: Option<u64>,
    /// The incoming `chain-flags`, if marking.
    flags: Vec<u8>,
    anomalies: Vec<Anomaly>,
}

fn wall_clock(unix_ms: i64, anomalies: &mut Vec<Anomaly>) -> Option<Timestamp> {
    Timestamp::from_unix_ms(unix_ms)
        .map_err(|_| anomalies.push(Anomaly::of_chain(Code::ClockInvalid)))
        .ok()
}

/// The time from `start` to `end`, and never less than zero.
#[inline]
fn span(
    header: &'static str,
    start: Option<Timestamp>,
    end: Option<Timestamp>,
    anomalies: &mut Vec<Anomaly>,
) -> Option<u64> {
    let ms = end?.unix_ms() - start?.unix_ms();
    if ms < 0 {
        anomalies.push(Anomaly::of_header(Code::ValueNegative, header, None).by(ms));
    }
    Some(ms.max(0) as u64)
}

fn add_flag(flags: &mut Vec<u8>, flag: &[u8]) {
    if !flags.is_empty() && !flag.is_empty() {
        flags.push(b',');
    }
    flags.extend(flag);
}

impl Begun {
    /// The first stage of a chain, begun when the wall clock read `now_ms`.
    pub fn origin(now_ms: i64, options: ChainOptions) -> Self {
        Self::first(Vec::new(), now_ms, options)
    }

    fn first(mut anomalies: Vec<Anomaly>, now_ms: i64, options: ChainOptions) -> Self {
        let origin = wall_clock(now_ms, &mut anomalies);
        Self {
            options,
            arrived: [false; 6],
            origin,
            invalid_origin: None,
            processing_ms: Some(0),
            wait_ms: Some(0),
            flags: Vec::new(),
            anomalies,
        }
    }

    /// The stage that a message with these headers begins.
    #[inline]
    pub fn begin<N: AsRef<[u8]>, V: AsRef<[u8]>>(
        headers: &[(N, Option<V>)],
        now_ms: i64,
        options: ChainOptions,
    ) -> Self {
        let mut begun = Self::after(&Found::among(headers), now_ms, options);
        for (_, value) in headers.iter().filter(|(name, _)| options.mark && is_flags(name.as_ref()))
        {
            add_flag(&mut begun.flags, value.as_ref().map_or(&[], V::as_ref));
        }
        begun
    }

    fn after(found: &Found<'_>, now_ms: i64, options: ChainOptions) -> Self {
        let Timing { figures, mut anomalies } = found.check(options);
        if found.is_empty() {
            return Self::first(anomalies, now_ms, options);
        }
        let now = wall_clock(now_ms, &mut anomalies);
        let hop_ms = span(WAIT, figures.created_at, now, &mut anomalies);
        let invalid_origin = found.raw_origin().filter(|_| figures.origin_created_at.is_none());
        Self {
            options,
            arrived: found.lower_case,
            origin: figures.origin_created_at,
            invalid_origin: invalid_origin.map(|raw| raw.map(Vec::from)),
            processing_ms: figures.processing_ms,
            wait_ms: figures.wait_ms.zip(hop_ms).map(|(before, hop)| before + hop),
            flags: Vec::new(),
            anomalies,
        }
    }

    /// Which parent a join inherits from: the one with the oldest valid origin; the first on a tie,
    /// or if none has one.
    pub fn eldest<'a, N: AsRef<[u8]> + 'a, V: AsRef<[u8]> + 'a>(
        parents: impl IntoIterator<Item = &'a [(N, Option<V>)]>,
    ) -> Result<usize> {
        let origins = parents
            .into_iter()
            .map(|headers| Found::among(headers).origin().map_or(i64::MAX, i64::from));
        let eldest = origins.enumerate().min_by_key(|&(_, origin)| origin).map(|(index, _)| index);
        eldest
            .ok_or(Error::new(ErrorCode::ArgumentInvalid).note("a join needs at least one parent"))
    }

    /// What was wrong on arrival.
    pub fn anomalies(&self) -> &[Anomaly] {
        &self.anomalies
    }

    /// Chooses the headers that go out before those of [`Self::send`].
    #[inline]
    pub fn others(&self) -> Others {
        let (origin, processing, wait) =
            (self.origin.is_some(), self.processing_ms.is_some(), self.wait_ms.is_some());
        let written =
            [origin || self.invalid_origin.is_some(), true, true, processing, wait, origin];
        Others { mark: self.options.mark, arrived: self.arrived, written }
    }

    /// The headers of a message sent at `now_ms`, `elapsed_ns` after the beginning on the monotonic clock.
    pub fn send(&self, now_ms: i64, elapsed_ns: u64) -> Outgoing {
        let mut anomalies = self.anomalies.clone();
        let created_at = wall_clock(now_ms, &mut anomalies);
        let stage_ms = elapsed_ns.saturating_add(500_000) / 1_000_000;
        let total_ms = span(TOTAL, self.origin, created_at, &mut anomalies);
        let mut plausible = |header, ms: Option<u64>| {
            if ms? > self.options.max_value_ms.min(MAX_DURATION_MS) {
                anomalies
                    .push(Anomaly::of_header(Code::ValueTooLarge, header, None).by(ms? as i64));
            }
            ms.filter(|&ms| ms <= MAX_DURATION_MS)
        };
        let figures = Figures {
            origin_created_at: self.origin,
            created_at,
            stage_duration_ms: plausible(STAGE, Some(stage_ms)),
            processing_ms: plausible(
                PROCESSING,
                self.processing_ms.map(|before| before + stage_ms),
            ),
            wait_ms: plausible(WAIT, self.wait_ms),
            total_ms: plausible(TOTAL, total_ms),
        };
        let mut flags = self.flags.clone();
        for code in anomalies
            .iter()
            .filter(|_| self.options.mark)
            .map(|anomaly| anomaly.code.as_str().as_bytes())
        {
            if !flags.split(|&byte| byte == b',').any(|flag| flag == code) {
                add_flag(&mut flags, code);
            }
        }
        let digits = |ms: Option<u64>| ms.map(|ms| format_id(Id(ms), Encoding::Decimal));
        Outgoing {
            instants: [
                figures.origin_created_at.map(format_timestamp),
                created_at.map(format_timestamp),
            ],
            durations: [
                digits(figures.stage_duration_ms),
                digits(figures.processing_ms),
                digits(figures.wait_ms),
                digits(figures.total_ms),
            ],
            invalid_origin: self.invalid_origin.clone(),
            flags,
            timing: Timing { figures, anomalies },
        }
    }
}

/// What a stage adds to a message.
#[derive(Clone, Debug)]
pub struct Outgoing {
    /// The figures that were written, and the anomalies of both the beginning and the send.
    pub timing: Timing,
    instants: [Option<TimestampText>; 2],
    durations: [Option<IdText>; 4],
    invalid_origin: Option<Option<Vec<u8>>>,
    flags: Vec<u8>,
}

impl Outgoing {
    /// The headers that follow those that [`Others::select`] chooses.
    #[inline]
    pub fn headers(&self) -> impl Iterator<Item = (&'static str, Option<&[u8]>)> + Clone {
        let instant = |index: usize| self.instants[index].as_ref().map(|text| Some(text.as_ref()));
        let duration =
            |index: usize| self.durations[index].as_ref().map(|text| Some(text.as_ref()));
        let all = [
            (ORIGIN, self.invalid_origin.as_ref().map(Option::as_deref).or(instant(0))),
            (CREATED, instant(1)),
            (STAGE, duration(0)),
            (PROCESSING, duration(1)),
            (WAIT, duration(2)),
            (TOTAL, duration(3)),
            (FLAGS, (!self.flags.is_empty()).then_some(Some(&*self.flags))),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}
