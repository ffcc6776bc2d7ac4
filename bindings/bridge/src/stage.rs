//! A stage with its own copy of the headers, for a language that keeps it as bytes.

use flakeline_core::chain::{Anomaly, Begun, ChainOptions, Outgoing};
use flakeline_core::{Error, ErrorCode, Result};

use crate::bytes::{put_part, put_word, take_part, take_word};

const MAGIC: &[u8] = b"stage";

/// A name and a value, which may be null.
pub type Header<'a> = (&'a [u8], Option<&'a [u8]>);

/// One reading of both clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The wall clock.
    pub unix_ms: i64,
    /// The monotonic clock.
    pub monotonic_ns: u64,
}

#[cfg(feature = "host")]
impl Reading {
    /// Reads a clock.
    #[inline]
    pub fn of(clock: &dyn flakeline::TimeSource) -> Self {
        Self { monotonic_ns: clock.monotonic().as_nanos() as u64, unix_ms: clock.unix_ms() }
    }
}

/// All that a stage is begun from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage<'a> {
    /// `None` at the origin of a chain.
    pub headers: Option<Vec<Header<'a>>>,
    /// Its options.
    pub options: ChainOptions,
    /// When it began.
    pub began: Reading,
}

/// What goes on an outgoing message.
#[derive(Clone, Debug)]
pub struct Sent {
    /// The headers that come first, as indexes into the incoming ones followed by the sender's own.
    pub others: Vec<usize>,
    /// The timing headers, which follow them, with their figures and anomalies.
    pub outgoing: Outgoing,
}

impl<'a> Stage<'a> {
    /// The stage of several messages, and the index of the one that it inherits from.
    pub fn join(
        mut parents: Vec<Vec<Header<'a>>>,
        options: ChainOptions,
        began: Reading,
    ) -> Result<(Self, usize)> {
        let eldest = Begun::eldest(parents.iter().map(Vec::as_slice))?;
        Ok((Self { headers: Some(parents.swap_remove(eldest)), options, began }, eldest))
    }

    /// The incoming headers.
    pub fn incoming(&self) -> &[Header<'a>] {
        self.headers.as_deref().unwrap_or_default()
    }

    #[inline]
    fn begin(&self) -> Begun {
        match &self.headers {
            Some(headers) => Begun::begin(headers, self.began.unix_ms, self.options),
            None => Begun::origin(self.began.unix_ms, self.options),
        }
    }

    /// What was wrong on arrival.
    pub fn anomalies(&self) -> Vec<Anomaly> {
        self.begin().anomalies().into()
    }

    /// A message sent at `now`, whose own headers have these names.
    #[inline]
    pub fn send(&self, own: &[&[u8]], now: Reading) -> Sent {
        let (begun, incoming) = (self.begin(), self.incoming().iter().map(|&(name, _)| name));
        Sent {
            others: begun.others().select(incoming, own.iter().copied()).collect(),
            outgoing: begun
                .send(now.unix_ms, now.monotonic_ns.saturating_sub(self.began.monotonic_ns)),
        }
    }

    /// Bytes for [`Self::from_bytes`], in this process.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Self { options, began, .. }, mut bytes) = (self, Vec::with_capacity(512));
        bytes.extend(MAGIC);
        bytes.extend([options.mark, self.headers.is_some()].map(u8::from));
        let (unix_ms, count) = (began.unix_ms.cast_unsigned(), self.incoming().len() as u64);
        for word in [options.max_value_ms, options.tolerance_ms, unix_ms, began.monotonic_ns, count]
        {
            put_word(&mut bytes, word);
        }
        for &(name, value) in self.incoming() {
            put_part(&mut bytes, Some(name));
            put_part(&mut bytes, value);
        }
        bytes
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        let read = || {
            let (&[mark, has_headers], mut rest) =
                bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
            let rest = &mut rest;
            let options = ChainOptions::default()
                .with_max_value_ms(take_word(rest)?)
                .with_tolerance_ms(take_word(rest)?)
                .with_mark(mark != 0);
            let began =
                Reading { unix_ms: take_word(rest)?.cast_signed(), monotonic_ns: take_word(rest)? };
            let headers =
                (0..take_word(rest)?).map(|_| Some((take_part(rest)??, take_part(rest)?)));
            Some(Self {
                headers: (has_headers != 0).then_some(headers.collect::<Option<_>>()?),
                options,
                began,
            })
        };
        read().ok_or(Error::new(ErrorCode::ArgumentInvalid).note("these bytes are not a stage"))
    }
}

/// The options that were given, and the defaults of the rest.
#[inline]
pub fn options(max_value_ms: Option<u64>, tolerance_ms: Option<u64>, mark: bool) -> ChainOptions {
    let defaults = ChainOptions::default();
    defaults
        .with_max_value_ms(max_value_ms.unwrap_or(defaults.max_value_ms))
        .with_tolerance_ms(tolerance_ms.unwrap_or(defaults.tolerance_ms))
        .with_mark(mark)
}
